"""Reads CSV, TSV and plain text."""

import csv
import re
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice

from advisor.language import _
from advisor.sheets.cells import is_hand
from advisor.sheets.columns import Wanted
from advisor.sheets.formulas import unguarded
from advisor.sheets.headings import header_rank
from advisor.sheets.readers.grid import (
    TITLE_LINES,
    GridRow,
    find_header,
    sheet_of_hands,
    sheet_with_header,
    unknown_header,
)
from advisor.sheets.rows import Sheet, check_cells

_SEPARATORS = ",;\t|"
_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t]*\s*', re.IGNORECASE)

# For a sheet of one column, where a comma is part of the hand.
_NO_SEPARATOR = "\x1f"


def split_rows(fresh: Iterator[str], separator: str, spaced: bool = False, number: int = 1) -> Iterator[GridRow]:
    """The cells as they are written, each row with the number of its first line."""
    again = deque[str]()
    taken = list[str]()

    def feed() -> Iterator[str]:
        while (line := again.popleft() if again else next(fresh, None)) is not None:
            taken.append(line)
            yield line

    def new_reader() -> Iterator[list[str]]:
        return csv.reader(feed(), delimiter=separator, skipinitialspace=spaced, strict=True)

    def split(line: str) -> list[str]:
        return line.rstrip("\r\n").split(separator)

    def swallowed_a_row() -> bool:
        width = len(split(taken[0]))
        return any(width == len(cells) > 1 and any(map(is_hand, cells)) for cells in map(split, taken[1:]))

    reader = new_reader()
    while True:
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            cells = None
        if cells is not None and not (len(taken) > 1 and swallowed_a_row()):
            yield GridRow(number, cells)
        else:
            # A stray quote must not swallow the lines after it. Between tabs it is often just text.
            again.extendleft(reversed(taken[1:]))
            del taken[1:]
            cells = split(taken[0])
            reader = new_reader()
            check_cells(number, cells)
            problem = _("A quote is not closed, or text follows it. Write a quote inside a cell twice.")
            yield GridRow(number, cells, None if separator == "\t" else problem)
        number += len(taken)
        taken.clear()


def _grid_rows(lines: Callable[[], Iterator[str]], separator: str, spaced: bool, number: int = 1) -> Iterator[GridRow]:
    for line, cells, problem, _merged in split_rows(lines(), separator, spaced, number):
        yield GridRow(line, [unguarded(cell) for cell in cells], problem)


def _is_spaced(line: str, separator: str) -> bool:
    return separator != "\t" and line.count(separator) == line.count(separator + " ") > 0


def _top_rows(top: Sequence[str], separator: str) -> list[GridRow]:
    def alone(number: int, line: str) -> GridRow:
        return next(_grid_rows(partial(iter, [line]), separator, _is_spaced(line, separator), number))

    return [alone(number, line) for number, line in enumerate(top, 1) if not line.startswith("# ")]


def _header(top: Sequence[str], separators: str, wanted: Wanted) -> tuple[str, GridRow] | None:
    """The header, with the separator that it shows."""
    grids = {separator: _top_rows(top, separator) for separator in separators}
    if headers := [(separator, header) for separator, rows in grids.items() if (header := find_header(rows, wanted))]:
        return max(
            headers, key=lambda pair: (wanted.headings_in(pair[1].cells), header_rank(pair[1].cells, wanted.needs_hand))
        )
    if wanted.columns is None:
        return None

    def fit(separator: str) -> tuple[int, int]:
        rows = [row.cells for row in grids[separator] if len(row.cells) > 1]
        return sum(any(map(is_hand, cells)) for cells in rows), sum(map(len, rows))

    separator = max(separators, key=fit)
    return separator, unknown_header(grids[separator])


def read_delimited(lines: Callable[[], Iterator[str]], wanted: Wanted) -> Sheet:
    top = list(islice(lines(), TITLE_LINES))
    declared = _SEP_LINE.fullmatch(top[0]) if top else None
    if found := _header(top, declared[1] if declared else _SEPARATORS, wanted):
        separator, header = found
        if declared and header.line == 1:
            header = header._replace(cells=[""] * len(header.cells))
        used = separator if len(header.cells) > 1 else _NO_SEPARATOR
        spaced = bool(top) and _is_spaced(top[max(header.line - 1, 0)], separator)
        return sheet_with_header(partial(_grid_rows, lines, used, spaced), header, wanted)

    def whole_lines() -> Iterator[GridRow]:
        return islice(
            (GridRow(number, [unguarded(line)]) for number, line in enumerate(lines(), 1)), bool(declared), None
        )

    return sheet_of_hands(whole_lines)
