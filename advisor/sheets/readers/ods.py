"""The size and the marks of an .ods workbook, from its XML.

Calamine unpacks every repeated cell as it opens one, and the other libraries load the whole document.
"""

import datetime
import re
from collections.abc import Iterator
from itertools import product
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from advisor.sheets.readers.marks import Marks, Place

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_VALUES = {f"{_OFFICE}{kind}value" for kind in ("", "string-", "date-", "time-", "boolean-")}
_MANIFEST = "META-INF/manifest.xml"

# Only LibreOffice has a type for errors. Other programs store an empty text or a zero, and show the error.
_ERROR = re.compile(r"#[^\W\d][\w/]*[!?]|#N/A|Err:\d+")
_DURATION = re.compile(r"PT(\d+)H(\d+)M([\d.]+)S")


def _blocks(archive: ZipFile) -> Iterator[tuple[str, range, range, Element]]:
    """Each cell with a value, after its sheet and the rows and columns that it is repeated in."""
    line = 0
    name = ""
    with archive.open("content.xml") as part:
        for event, row in ElementTree.iterparse(part, ("start", "end")):
            if event == "start" and row.tag == _TABLE + "table":
                line = 0
                name = row.get(_TABLE + "name", "")
            elif event == "end" and row.tag == _TABLE + "table-row":
                down = int(row.get(_TABLE + "number-rows-repeated", 1))
                column = 0
                for cell in row:
                    across = int(cell.get(_TABLE + "number-columns-repeated", 1))
                    if len(cell) or any(key.startswith(_OFFICE) or key == _TABLE + "formula" for key in cell.attrib):
                        yield name, range(line, line + down), range(column, column + across), cell
                    column += across
                line += down
                row.clear()


def is_locked_ods(archive: ZipFile) -> bool:
    return _MANIFEST in archive.namelist() and b"encryption-data" in archive.read(_MANIFEST)


def ods_sizes(archive: ZipFile) -> tuple[dict[str, tuple[int, int]], int]:
    """The height and the width of each sheet, and the length of all text with its repeats written out."""
    sizes = dict[str, tuple[int, int]]()
    length = 0
    for name, rows, columns, cell in _blocks(archive) if "content.xml" in archive.namelist() else ():
        sizes[name] = rows.stop, max(columns.stop, sizes.get(name, (0, 0))[1])
        length += len(rows) * len(columns) * sum(map(len, cell.itertext()))
    return sizes, length


def _cells(archive: ZipFile, name: str) -> Iterator[tuple[Place, Element]]:
    for sheet, rows, columns, cell in _blocks(archive):
        if sheet == name:
            yield from ((place, cell) for place in product(rows, columns))


def ods_marks(archive: ZipFile, name: str) -> Marks:
    merged: list[tuple[Place, Place]] = []
    marks = Marks(merged=merged)
    for (row, column), cell in _cells(archive, name):
        down, across = (int(cell.get(f"{_TABLE}number-{way}-spanned", 1)) for way in ("rows", "columns"))
        if down * across > 1:
            merged.append(((row, column), (row + down - 1, column + across - 1)))
        shown = "".join(cell[-1].itertext()) if len(cell) else ""
        formula = cell.get(_TABLE + "formula")
        if cell.get(_CALC + "value-type") == "error" or (formula and _ERROR.fullmatch(shown)):
            marks.put(row, column, shown or "#N/A")
        elif formula and cell.find(_TEXT + "p") is None and _VALUES.isdisjoint(cell.attrib):
            marks.put(row, column, formula.removeprefix("of:"))
        elif time := _DURATION.fullmatch(cell.get(_OFFICE + "time-value", "")):
            hours, minutes, seconds = map(float, time.groups())
            marks.put(row, column, datetime.timedelta(0, seconds, hours=hours, minutes=minutes))
        elif cell.get(_OFFICE + "value-type") == "percentage":
            decimals = re.search(r"[.,](\d+)\s*%", shown)
            marks.formats[row, column] = f"0.{'0' * len(decimals[1])}%" if decimals else "0%"
    return marks
