"""Reads an .xlsx workbook."""

import datetime
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.utils.escape import unescape

from advisor.batch.readers.grid import TITLE_LINES, GridRow, is_header, table_of_hands, table_with_header
from advisor.batch.rows import Table
from advisor.errors import InputError
from advisor.language import _, quoted

MAX_UNPACKED_MB = 256
MAX_ROWS = 1_048_576


@contextmanager
def _opened(path: Path, values: bool) -> Iterator[Any]:
    try:
        with path.open("rb") as file:
            if sum(part.file_size for part in zipfile.ZipFile(file).infolist()) > MAX_UNPACKED_MB << 20:
                raise InputError(_("The workbook unpacks to over {limit} MB. Save it as CSV.", limit=MAX_UNPACKED_MB))
            warnings.filterwarnings("ignore", module="openpyxl")
            yield openpyxl.load_workbook(file, read_only=True, data_only=values, keep_links=False)
    except InputError:
        raise
    except Exception as error:  # openpyxl lets through whatever its zip and XML readers raise
        raise InputError(
            _("This is no readable .xlsx workbook ({cause}). Save it again.", cause=quoted(error))
        ) from None


def _text(value: object) -> str:
    if isinstance(value, datetime.time):
        value = datetime.timedelta(hours=value.hour, minutes=value.minute, seconds=value.second)
    if isinstance(value, datetime.timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}" + (f":{seconds:02}" if seconds else "")
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else unescape(value) if isinstance(value, str) else str(value)


def _grid_rows(path: Path, sheet: str) -> Iterator[GridRow]:
    with _opened(path, values=True) as computed, _opened(path, values=False) as written:
        sheets = computed[sheet], written[sheet]
        for each in sheets:
            each.reset_dimensions()  # some programs state them wrongly
        rows = zip(*(each.iter_rows(values_only=True) for each in sheets), strict=True)
        for line, (values, formulas) in enumerate(islice(rows, MAX_ROWS), 1):
            # A formula that was never computed is kept as its text.
            cells = [_text(text if value is None else value) for value, text in zip(values, formulas, strict=True)]
            yield GridRow(line, cells)


def read_workbook(path: Path) -> Table:
    with _opened(path, values=True) as book:
        names = [sheet.title for sheet in book.worksheets]
    tops = {name: list(islice(_grid_rows(path, name), TITLE_LINES)) for name in names}
    filled = [name for name in names if any("".join(grid_row.cells) for grid_row in tops[name])] or names
    headers = [(name, grid_row) for name in filled for grid_row in tops[name] if is_header(grid_row.cells)]
    sheet, header = headers[0] if headers else (filled[0], None)
    if header:
        # No cell of a sheet can slip out of its column, so none is beyond the header.
        width = max(len(grid_row.cells) for grid_row in _grid_rows(path, sheet))
        padded = header._replace(cells=[*header.cells, *[""] * (width - len(header.cells))])
        table = table_with_header(partial(_grid_rows, path, sheet), padded)
    else:
        table = table_of_hands(partial(_grid_rows, path, sheet))
    notice = _("Only the sheet {name} is read. Save each of the others as a file of its own.", name=quoted(sheet))
    return table._replace(notices=[notice] * (len(filled) > 1))
