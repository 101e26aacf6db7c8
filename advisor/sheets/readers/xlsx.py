"""The marks of an .xlsx worksheet, as openpyxl reads them."""

import warnings
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from openpyxl import load_workbook
from openpyxl.cell.read_only import EMPTY_CELL

from advisor.sheets.readers.marks import Marks, Place


def _cells(path: Path, name: str, *, computed: bool) -> Iterator[tuple[Place, Any]]:
    """Openpyxl gives either the formulas or what they came to."""
    with path.open("rb") as file, closing(load_workbook(file, True, data_only=computed, keep_links=False)) as book:
        worksheet: Any = book[name]
        worksheet.reset_dimensions()  # some programs state a wrong size
        for row in worksheet.iter_rows():
            yield from (((cell.row - 1, cell.column - 1), cell) for cell in row if cell is not EMPTY_CELL)


def _marks(path: Path, name: str) -> Marks:
    marks = Marks()
    formulas = {place: cell.value for place, cell in _cells(path, name, computed=False) if cell.data_type == "f"}
    for (row, column), cell in _cells(path, name, computed=True):
        if cell.value is None and (row, column) not in formulas:
            continue
        marks.height, marks.width = max(marks.height, row + 1), max(marks.width, column + 1)
        if cell.data_type == "e":
            marks.values.setdefault(row, {})[column] = cell.value or "#N/A"
        elif cell.value is None and cell.data_type != "str":
            never_computed = formulas[row, column]
            marks.values.setdefault(row, {})[column] = getattr(never_computed, "text", str(never_computed))
        elif cell.data_type in ("n", "d") and cell.number_format != "General":
            marks.formats[row, column] = cell.number_format
    return marks


def xlsx_marks(path: Path, name: str) -> Marks:
    """A workbook that only calamine can open, such as one saved as Strict Open XML, has none."""
    try:
        with warnings.catch_warnings(action="ignore"):  # of parts that openpyxl could not save again
            return _marks(path, name)
    except Exception:
        return Marks()
