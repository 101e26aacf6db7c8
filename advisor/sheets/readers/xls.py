"""The errors in an .xls worksheet, as xlrd reads them."""

import io
from pathlib import Path

import xlrd

from advisor.sheets.readers.marks import Marks

# Excel saves a locked .xlsx in the container of an .xls, as a stream of this name.
_LOCKED_XLSX = "EncryptedPackage".encode("utf-16-le")


def _opened(path: Path) -> xlrd.Book:
    return xlrd.open_workbook(
        str(path), logfile=io.StringIO(), on_demand=True, ragged_rows=True, ignore_workbook_corruption=True
    )


def is_locked_xls(path: Path) -> bool:
    try:
        with _opened(path):
            return False
    except xlrd.XLRDError as error:
        return "encrypted" in str(error) or _LOCKED_XLSX in path.read_bytes()


def xls_marks(path: Path, name: str) -> Marks:
    marks = Marks()
    with _opened(path) as book:
        for row, cells in enumerate(book.sheet_by_name(name).get_rows()):
            for column, cell in enumerate(cells):
                if cell.ctype == xlrd.XL_CELL_ERROR:
                    marks.put(row, column, xlrd.error_text_from_code.get(cell.value, "#N/A"))
    return marks
