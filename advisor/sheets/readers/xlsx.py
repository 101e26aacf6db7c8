"""The marks of an .xlsx worksheet, as openpyxl reads them."""

import warnings
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.cell.read_only import EMPTY_CELL

from advisor.sheets.readers.marks import Marks, Place

# Strict Open XML has its cells under other namespaces.
_USUAL_NAMESPACES = {
    b"purl.oclc.org/ooxml/spreadsheetml/main": b"schemas.openxmlformats.org/spreadsheetml/2006/main",
    b"purl.oclc.org/ooxml/officeDocument/": b"schemas.openxmlformats.org/officeDocument/2006/",
}
_NOT_CELLS = ("xl/styles.xml", "docProps/")


def _cells(path: Path, name: str, *, computed: bool) -> Iterator[tuple[Place, Any]]:
    """Openpyxl gives either the formulas or what they came to."""
    with path.open("rb") as file, closing(load_workbook(file, True, data_only=computed, keep_links=False)) as book:
        worksheet: Any = book[name]
        worksheet.reset_dimensions()  # some programs state a wrong size
        for row in worksheet.iter_rows():
            yield from (((cell.row - 1, cell.column - 1), cell) for cell in row if cell is not EMPTY_CELL)


def _marks(path: Path, name: str, *, has_styles: bool) -> Marks:
    marks = Marks()
    formulas = {place: cell.value for place, cell in _cells(path, name, computed=False) if cell.data_type == "f"}
    for (row, column), cell in _cells(path, name, computed=True):
        if cell.value is None and (row, column) not in formulas:
            continue
        marks.reach(row, column)
        if cell.value is None and cell.data_type != "str":
            never_computed = formulas[row, column]
            marks.put(row, column, getattr(never_computed, "text", str(never_computed)))
        elif has_styles and cell.data_type in ("n", "d") and cell.number_format != "General":
            marks.formats[row, column] = cell.number_format
    return marks


def _save_plainly(path: Path, copy: Path) -> None:
    with ZipFile(path) as source, ZipFile(copy, "w") as target:
        for name in source.namelist():
            if not name.startswith(_NOT_CELLS):
                part = source.read(name)
                for strict, usual in _USUAL_NAMESPACES.items():
                    part = part.replace(strict, usual)
                target.writestr(name, part)


def xlsx_marks(path: Path, name: str) -> Marks:
    """Openpyxl opens neither Strict Open XML nor every program's styles, so for those it gets a plain copy."""
    with warnings.catch_warnings(action="ignore"):  # of parts that openpyxl could not save again
        with suppress(Exception):
            return _marks(path, name, has_styles=True)
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            _save_plainly(path, Path(folder, "plain.xlsx"))
            return _marks(Path(folder, "plain.xlsx"), name, has_styles=False)
