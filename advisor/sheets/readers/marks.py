"""What calamine does not tell of a sheet, read from its XML: formats, errors, uncomputed formulas and some merges."""

import datetime
import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from typing import TypeAlias
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from openpyxl.styles.numbers import BUILTIN_FORMATS
from openpyxl.utils.cell import coordinate_to_tuple

Place: TypeAlias = tuple[int, int]  # a row and a column, from 0

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
_DURATION = re.compile(r"PT(\d+)H(\d+)M([\d.]+)S")


@dataclass
class Marks:
    formats: dict[Place, str] = field(default_factory=dict)
    values: dict[int, dict[int, object]] = field(default_factory=dict)  # by row and column, in place of calamine's
    merged: list[tuple[Place, Place]] = field(default_factory=list)
    height: int = 0  # of the filled cells of an .xlsx sheet
    width: int = 0


def _xlsx_parts(archive: ZipFile, owner: str) -> dict[str, tuple[str, str]]:
    """The kind and the path of each part that `owner` refers to, by its id."""
    folder, name = posixpath.split(owner)
    links = ElementTree.fromstring(archive.read(posixpath.join(folder, "_rels", f"{name}.rels")))
    return {
        link.attrib["Id"]: (
            posixpath.basename(link.attrib["Type"]),
            posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/"),
        )
        for link in links
    }


def _xlsx_formats(styles: Element) -> dict[str, str]:
    """The number format of each style that has one."""
    codes = {str(number): code for number, code in BUILTIN_FORMATS.items() if number}
    codes |= {each.attrib["numFmtId"]: each.attrib["formatCode"] for each in styles.iterfind("{*}numFmts/*")}
    used = (codes.get(style.get("numFmtId", ""), "General") for style in styles.iterfind("{*}cellXfs/*"))
    return {str(number): code for number, code in enumerate(used) if code != "General"}


def _xlsx_cells(archive: ZipFile, path: str) -> Iterator[tuple[Place, Element]]:
    """Those with a value or a formula."""
    line = 0
    with archive.open(path) as part:
        for _event, row in ElementTree.iterparse(part):
            if row.tag.endswith("}row"):
                line, column = int(row.get("r", line + 1)), 0
                for cell in row:
                    column = coordinate_to_tuple(cell.attrib["r"])[1] if "r" in cell.attrib else column + 1
                    if len(cell):
                        yield (line - 1, column - 1), cell
                row.clear()


def _xlsx_marks(archive: ZipFile, name: str, book: str) -> Marks:
    parts, marks = _xlsx_parts(archive, book), Marks()
    sheets = ElementTree.fromstring(archive.read(book)).iterfind("{*}sheets/*")
    (link,) = (link for each in sheets if each.get("name") == name for key, link in each.items() if key.endswith("}id"))
    styles = dict(parts.values()).get("styles")
    formats = _xlsx_formats(ElementTree.fromstring(archive.read(styles))) if styles else {}
    for (row, column), cell in _xlsx_cells(archive, parts[link][1]):
        marks.height, marks.width = max(marks.height, row + 1), max(marks.width, column + 1)
        kind = cell.get("t", "n")
        if kind == "e":
            marks.values.setdefault(row, {})[column] = cell.findtext("{*}v") or "#N/A"
        elif kind != "str" and cell[0].tag.endswith("}f") and not cell.findtext("{*}v"):
            marks.values.setdefault(row, {})[column] = f"={cell[0].text or ''}"  # it was never computed
        elif kind in ("n", "d") and (code := formats.get(cell.get("s", "0"))):
            marks.formats[row, column] = code
    return marks


def _ods_blocks(archive: ZipFile) -> Iterator[tuple[str, range, range, Element]]:
    """Each cell with a value, after its sheet and the rows and columns that it is repeated in."""
    line, name = 0, ""
    with archive.open("content.xml") as part:
        for event, row in ElementTree.iterparse(part, ("start", "end")):
            if event == "start" and row.tag == _TABLE + "table":
                line, name = 0, row.get(_TABLE + "name", "")
            elif event == "end" and row.tag == _TABLE + "table-row":
                down, column = int(row.get(_TABLE + "number-rows-repeated", 1)), 0
                for cell in row:
                    across = int(cell.get(_TABLE + "number-columns-repeated", 1))
                    if len(cell) or any(key.startswith(_OFFICE) or key == _TABLE + "formula" for key in cell.attrib):
                        yield name, range(line, line + down), range(column, column + across), cell
                    column += across
                line += down
                row.clear()


def ods_sizes(archive: ZipFile) -> tuple[dict[str, tuple[int, int]], int]:
    """The height and the width of each sheet, and the length of all text with its repeats written out."""
    sizes, length = dict[str, tuple[int, int]](), 0
    for name, rows, columns, cell in _ods_blocks(archive) if "content.xml" in archive.namelist() else ():
        sizes[name] = rows.stop, max(columns.stop, sizes.get(name, (0, 0))[1])
        length += len(rows) * len(columns) * sum(map(len, cell.itertext()))
    return sizes, length


def _ods_cells(archive: ZipFile, name: str) -> Iterator[tuple[Place, Element]]:
    for sheet, rows, columns, cell in _ods_blocks(archive):
        if sheet == name and len(cell):
            yield from ((place, cell) for place in product(rows, columns))


def _ods_marks(archive: ZipFile, name: str) -> Marks:
    marks = Marks()
    for (row, column), cell in _ods_cells(archive, name):
        down, across = (int(cell.get(f"{_TABLE}number-{way}-spanned", 1)) for way in ("rows", "columns"))
        if down * across > 1:
            marks.merged.append(((row, column), (row + down - 1, column + across - 1)))
        shown = "".join(cell[-1].itertext())
        if cell.get(_CALC + "value-type") == "error":
            marks.values.setdefault(row, {})[column] = shown
        elif time := _DURATION.fullmatch(cell.get(_OFFICE + "time-value", "")):
            hours, minutes, seconds = map(float, time.groups())
            marks.values.setdefault(row, {})[column] = datetime.timedelta(0, seconds, hours=hours, minutes=minutes)
        elif cell.get(_OFFICE + "value-type") == "percentage":
            decimals = re.search(r"[.,](\d+)\s*%", shown)
            marks.formats[row, column] = f"0.{'0' * len(decimals[1])}%" if decimals else "0%"
    return marks


def read_marks(archive: ZipFile, sheet: str) -> Marks:
    if "content.xml" in archive.namelist():
        return _ods_marks(archive, sheet)
    book = dict(_xlsx_parts(archive, "").values())["officeDocument"]
    return _xlsx_marks(archive, sheet, book) if book.endswith(".xml") else Marks()
