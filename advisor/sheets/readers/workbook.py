"""Reads a sheet of an .xlsx, .ods or .xls workbook."""

import datetime
import math
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain, islice, repeat
from pathlib import Path

from openpyxl.utils import get_column_letter
from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from advisor.errors import InputError
from advisor.language import _, quoted
from advisor.sheets.columns import Wanted
from advisor.sheets.readers.grid import (
    TITLE_LINES,
    GridRow,
    find_header,
    sheet_of_hands,
    sheet_with_header,
    unknown_header,
)
from advisor.sheets.readers.marks import Marks
from advisor.sheets.readers.ods import is_locked_ods, ods_marks, ods_sizes
from advisor.sheets.readers.xls import is_locked_xls
from advisor.sheets.readers.xlsx import xlsx_marks
from advisor.sheets.rows import Sheet, Typed

MAX_UNPACKED_MB = 256

# Calamine holds every cell up to the last filled row and column, in 32 bytes each.
_MAX_CELLS = 20_000_000


@contextmanager
def _failing_in_one_line() -> Iterator[None]:
    try:
        yield
    except (InputError, KeyboardInterrupt):
        raise
    except BaseException as error:  # the readers of zip and XML raise many kinds, and Rust's panic is no Exception
        raise InputError(_("This is no readable workbook ({cause}). Save it again.", cause=quoted(error))) from None


def _text(value: object) -> str:
    if isinstance(value, datetime.time):
        value = datetime.timedelta(hours=value.hour, minutes=value.minute, seconds=value.second)
    if isinstance(value, datetime.timedelta):
        minutes, seconds = divmod(round(abs(value).total_seconds()), 60)
        sign = "-" * (value.days < 0)
        return f"{sign}{minutes // 60:02}:{minutes % 60:02}" + (f":{seconds:02}" if seconds else "")
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value).removesuffix(" 00:00:00")


def _check_cells(sizes: Mapping[str, tuple[int, int]]) -> None:
    """Refuse sheets that are too large to hold at once. `sizes` has the height and the width of each."""
    if sum(map(math.prod, sizes.values())) > _MAX_CELLS:
        name, (height, width) = max(sizes.items(), key=lambda pair: math.prod(pair[1]))
        terms = {"name": quoted(name), "cell": f"{get_column_letter(width)}{height}"}
        raise InputError(_("The sheet {name} reaches to {cell}. Clear the stray cells far from the table.", **terms))


def _is_xls(path: Path) -> bool:
    """By its start, since an .xls may hold a theme that looks like a zip file."""
    with path.open("rb") as file:
        return file.read(2) != b"PK"


def _marks_of(path: Path, name: str) -> Marks:
    if _is_xls(path):
        return Marks()
    with zipfile.ZipFile(path) as archive:
        if "content.xml" in archive.namelist():
            return ods_marks(archive, name)
        return Marks() if "xl/workbook.bin" in archive.namelist() else xlsx_marks(path, name)


class _Worksheet:
    def __init__(self, path: Path, book: CalamineWorkbook, name: str) -> None:
        self.name = name
        self._marks = _marks_of(path, name)
        _check_cells({name: (self._marks.height, self._marks.width)})
        merged = self._marks.merged
        self._values = book.get_sheet_by_name(name, load_merged_cells=merged is None)
        last_row, last_column = self._values.end or (-1, -1)
        self._height, self._width = max(last_row + 1, self._marks.height), max(last_column + 1, self._marks.width)
        self._merged_down: dict[int, list[tuple[int, int]]] = {}
        for (top, left), (bottom, _right) in self._values.merged_cell_ranges if merged is None else merged:
            self._merged_down.setdefault(top, []).append((left, bottom))

    def _value_rows(self) -> Iterator[Sequence[object]]:
        filled = self._values.iter_rows(preserve_errors=True) if self._values.start else ()
        return islice(chain(filled, repeat(())), self._height)

    def _cells(self, row: int, values: Sequence[object]) -> list[str]:
        # No cell of a sheet can slip out of its column, so every row is as wide as the header.
        cells = [""] * self._width
        left = self._values.start[1] if self._values.start else 0
        for column, value in chain(enumerate(values, left), self._marks.values.get(row, {}).items()):
            if isinstance(value, str):
                cells[column] = value
            elif isinstance(value, CellError):
                cells[column] = value.value or "#N/A"
            else:
                cells[column] = Typed.of(_text(value), value, self._marks.formats.get((row, column)))
        return cells

    def rows(self) -> Iterator[GridRow]:
        """The rows that have a cell of their own."""
        above: dict[int, tuple[str, int]] = {}  # by column: a merged cell, and its last row
        for row, values in enumerate(self._value_rows()):
            if values.count("") == len(values) and row not in self._marks.values:
                continue
            cells = self._cells(row, values)
            above = {column: merge for column, merge in above.items() if merge[1] >= row}
            for column, (cell, _bottom) in above.items():
                cells[column] = cell
            yield GridRow(row + 1, cells, merged=frozenset(above))
            above |= {
                left: (cells[left], bottom) for left, bottom in self._merged_down.get(row, ()) if left < len(cells)
            }

    def top(self) -> list[GridRow]:
        return list(islice(self.rows(), TITLE_LINES))


def _check_before_opening(path: Path) -> None:
    locked = InputError(_("This workbook is locked. Save it without a password."))
    if _is_xls(path):
        if is_locked_xls(path):
            raise locked
        return
    with zipfile.ZipFile(path) as archive:
        length = sum(part.file_size for part in archive.infolist())
        if length <= MAX_UNPACKED_MB << 20:
            if is_locked_ods(archive):
                raise locked
            sizes, length = ods_sizes(archive)  # calamine unpacks every sheet of an .ods as it opens it
            _check_cells(sizes)
        if length > MAX_UNPACKED_MB << 20:
            raise InputError(_("The workbook unpacks to over {limit} MB. Save it as CSV.", limit=MAX_UNPACKED_MB))


def _asked_for(worksheet: str, names: Sequence[str]) -> str:
    known = {str(number): name for number, name in enumerate(names, 1)}
    known |= {name.strip().casefold(): name for name in names}
    if (name := known.get(worksheet.strip().casefold())) is None:
        terms = {"name": quoted(worksheet), "names": ", ".join(map(quoted, names))}
        raise InputError(_("There is no sheet {name}. Use one of {names}.", **terms))
    return name


def _first_with_hands(sheets: Iterator[_Worksheet], wanted: Wanted) -> _Worksheet | None:
    """The first with a header, or else the first that is not empty."""
    filled = None
    for worksheet in sheets:
        top = worksheet.top()
        if find_header(top, wanted):
            return worksheet
        filled = filled or (worksheet if top else None)
    return filled


def read_workbook(path: Path, asked: str | None, wanted: Wanted) -> Sheet:
    with _failing_in_one_line(), path.open("rb") as file:
        _check_before_opening(path)
        book = CalamineWorkbook.from_object(file)
        listed = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
        visible = [each.name for each in listed if each.visible == SheetVisibleEnum.Visible]
        names = visible if asked is None else [_asked_for(asked, [each.name for each in listed])]
        worksheet = _first_with_hands((_Worksheet(path, book, name) for name in names), wanted)
        if worksheet is None:
            sheet = sheet_of_hands(lambda: iter(()))
        elif header := find_header(worksheet.top(), wanted):
            sheet = sheet_with_header(worksheet.rows, header, wanted)
        elif wanted.columns is not None:
            sheet = sheet_with_header(worksheet.rows, unknown_header(worksheet.top()), wanted)
        else:
            sheet = sheet_of_hands(worksheet.rows)
    if asked is None and len(listed) > 1:
        name = quoted(worksheet.name if worksheet else (visible or [""])[0])
        return sheet._replace(notices=[_("Only the sheet {name} is read. Choose another with --sheet.", name=name)])
    return sheet
