"""Writes records as CSV, JSON Lines or a workbook."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, BinaryIO, NamedTuple, Protocol

from advisor.batch.formulas import guarded
from advisor.batch.records import Record
from advisor.batch.rows import Row, cell_text

# What XML cannot hold, and what would be taken for its stand-in.
_NEEDS_ESCAPE = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


class Columns(NamedTuple):
    carried: Sequence[str]
    answers: Sequence[str]

    @property
    def names(self) -> list[str]:
        return [*self.carried, *self.answers]

    def values(self, row: Row, record: Record) -> list[Any]:
        return [*(cell_text(row.cells.get(name)) for name in self.carried), *map(record.get, self.answers)]


class Writer(Protocol):
    def write(self, row: Row, records: Sequence[Record]) -> None: ...
    def close(self) -> None: ...


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(
        [guarded(value) if isinstance(value, str) else cell_text(value) for value in row] for row in rows
    )
    return text.getvalue()


def encoded(text: str) -> bytes:
    return text.encode("utf-8", "backslashreplace")


class LineWriter:
    """CSV if it has columns, else JSON Lines. Each row is out of our hands as soon as it is written."""

    def __init__(self, stream: BinaryIO, columns: Columns | None) -> None:
        self._stream, self._columns = stream, columns

    def write(self, row: Row, records: Sequence[Record]) -> None:
        if self._columns:
            text = csv_text(self._columns.values(row, record) for record in records)
        else:
            text = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)
        self._stream.write(encoded(text))
        self._stream.flush()

    def close(self) -> None:
        self._stream.flush()


class WorkbookWriter:
    """Goes on to a new sheet when one is full."""

    def __init__(self, stream: BinaryIO, columns: Columns) -> None:
        from openpyxl import Workbook
        from openpyxl.cell import WriteOnlyCell

        from advisor.batch.readers.workbook import MAX_ROWS

        self._stream, self._columns, self._book = stream, columns, Workbook(write_only=True)
        self._new_cell: Callable[..., Any] = WriteOnlyCell
        self._sheet_rows = MAX_ROWS
        self._new_sheet()

    def _new_sheet(self) -> None:
        self._sheet, self._room = self._book.create_sheet("advice"), self._sheet_rows
        self._sheet.freeze_panes = "A2"
        self._append(self._columns.names)

    def _cell(self, value: object) -> object:
        if not isinstance(value, str) or not value:
            return None if value == "" else value
        cell = self._new_cell(self._sheet, _NEEDS_ESCAPE.sub(lambda sign: f"_x{ord(sign[0]):04X}_", value))
        cell.data_type, cell.number_format = "s", "@"
        return cell

    def _append(self, values: Sequence[object]) -> None:
        self._sheet.append([self._cell(value) for value in values])
        self._room -= 1

    def write(self, row: Row, records: Sequence[Record]) -> None:
        for record in records:
            if not self._room:
                self._new_sheet()
            self._append(self._columns.values(row, record))

    def close(self) -> None:
        self._book.save(self._stream)
        self._stream.flush()
