"""Writes records as CSV or JSON Lines."""

import json
import re
from collections.abc import Sequence
from typing import Any, BinaryIO, NamedTuple, Protocol

from advisor.batch.records import Record
from advisor.language import printable
from advisor.sheets.formulas import guarded
from advisor.sheets.rows import Row, cell_text

# Spreadsheets may part cells at a semicolon or a tab as well.
_NEEDS_QUOTES = re.compile('[,;\t"\r\n]')


class Columns(NamedTuple):
    carried: Sequence[str]
    answers: Sequence[str]

    def heading(self, carried: str) -> str:
        """A carried column gives way to an answer of its name."""
        heading = carried
        while heading.casefold() in self.answers or (heading != carried and heading in self.carried):
            heading = f"input_{heading}"
        return heading

    @property
    def names(self) -> list[str]:
        return [*map(self.heading, self.carried), *self.answers]

    def values(self, row: Row, record: Record) -> list[Any]:
        return [*(row.cells.get(name) for name in self.carried), *map(record.get, self.answers)]


class Writer(Protocol):
    def write(self, row: Row, records: Sequence[Record]) -> None: ...
    def close(self) -> None: ...


def _csv_cell(value: object, on_terminal: bool) -> str:
    text = cell_text(value) if isinstance(value, int | float) else guarded(cell_text(value))
    text = printable(text) if on_terminal else text
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def csv_line(values: Sequence[object], on_terminal: bool = False) -> bytes:
    return _encoded(",".join(_csv_cell(value, on_terminal) for value in values) + "\r\n")


def _json_line(record: Record, on_terminal: bool) -> bytes:
    text = json.dumps(record, ensure_ascii=False)
    if on_terminal:
        text = "".join(sign if sign.isprintable() else json.dumps(sign)[1:-1] for sign in text)
    return _encoded(text + "\n")


def _encoded(text: str) -> bytes:
    return text.encode("utf-8", "backslashreplace")


class LineWriter:
    """CSV if it has columns, else JSON Lines. Each row is out of our hands as soon as it is written."""

    def __init__(self, stream: BinaryIO, columns: Columns | None, on_terminal: bool = False) -> None:
        self._stream = stream
        self._columns = columns
        self._on_terminal = on_terminal

    def write(self, row: Row, records: Sequence[Record]) -> None:
        if self._columns:
            lines = (csv_line(self._columns.values(row, record), self._on_terminal) for record in records)
        else:
            lines = (_json_line(record, self._on_terminal) for record in records)
        self._stream.write(b"".join(lines))
        self._stream.flush()

    def close(self) -> None:
        self._stream.flush()
