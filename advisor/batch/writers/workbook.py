"""Writes records as an .xlsx workbook."""

import atexit
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, BinaryIO

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell

from advisor.batch.records import Record
from advisor.batch.writers.formats import Columns
from advisor.errors import InputError
from advisor.language import _
from advisor.sheets.rows import Row, Typed, cell_text

MAX_ROWS = 1_048_576
MAX_COLUMNS = 16_384

# A spreadsheet keeps 15 digits of a number.
_MOST_EXACT = 10**15

# What XML cannot hold, and what would be taken for its stand-in.
_NEEDS_ESCAPE = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def _let_go(sheet: Any) -> None:
    """Openpyxl keeps unsaved rows in a file that it removes at exit, which Windows allows only once it is closed."""
    with suppress(Exception):
        sheet.close()


class WorkbookWriter:
    """Goes on to a new sheet when one is full."""

    def __init__(self, stream: BinaryIO, columns: Columns) -> None:
        if (count := len(columns.names)) > MAX_COLUMNS:
            raise InputError(
                _("A workbook holds {limit} columns, not {count}. Write CSV instead.", limit=MAX_COLUMNS, count=count)
            )
        self._stream = stream
        self._columns = columns
        self._book = Workbook(write_only=True)
        self._new_sheet()

    def _new_sheet(self) -> None:
        self._sheet = self._book.create_sheet("advice")
        self._room = MAX_ROWS
        self._sheet.freeze_panes = "A2"
        self._append(self._columns.names)
        atexit.register(_let_go, self._sheet)

    def _cell(self, value: Any) -> object:
        if value is None or value == "":
            return None
        if isinstance(value, float) or (isinstance(value, int) and abs(value) < _MOST_EXACT):
            return value
        if isinstance(value, Typed):
            cell = WriteOnlyCell(self._sheet, value.value)
            cell.number_format = value.number_format or cell.number_format
            return cell
        cell = WriteOnlyCell(self._sheet, _NEEDS_ESCAPE.sub(lambda sign: f"_x{ord(sign[0]):04X}_", cell_text(value)))
        cell.data_type = "s"
        cell.number_format = "@"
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
