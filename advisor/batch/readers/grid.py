"""Finds the table in a grid of cells: its header, its columns and its rows."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from advisor.batch.rows import Row, Table, check_cells, column_name, column_names
from advisor.errors import InputError
from advisor.language import Message, _
from advisor.notation import parse_hand

# How far down a header is looked for.
TITLE_LINES = 50

_CARD = re.compile(r"(?<![^\W\d])(10|[2-9TJQKA])[SHDC](?![^\W\d])|[♠-♧]|(\.[-\dTJQKA]*){3}[TJQKA]", re.IGNORECASE)


class GridRow(NamedTuple):
    """Cells by position, before a header names them."""

    line: int
    cells: Sequence[str]
    problem: Message | None = None


def is_header(cells: Iterable[str]) -> bool:
    return "hand" in map(column_name, cells)


def is_hand(text: str) -> bool:
    try:
        return bool(parse_hand(text))
    except InputError:
        return False


def _filled(grid_row: GridRow) -> list[str]:
    return [cell for cell in grid_row.cells if cell.strip()]


def _is_comment(grid_row: GridRow) -> bool:
    filled = _filled(grid_row)
    mark = "#" if len(grid_row.cells) == 1 else "# "  # a cell such as #2 is a row's number
    return not filled or (len(filled) == 1 and filled[0].lstrip().startswith(mark))


def table_with_header(grid: Callable[[], Iterator[GridRow]], header: GridRow) -> Table:
    for line, cells, _problem in islice(grid(), header.line):
        text = " ".join(cells)
        is_title = line < header.line and not text.lstrip().startswith("#")
        if is_title and (any(map(is_hand, [text, *cells])) or len(_CARD.findall(text)) >= 5):
            problem = _("Line {line} holds cards, but the header is on line {header}.", line=line, header=header.line)
            raise InputError(_("{problem} {hint}", problem=problem, hint=_("Move the header to the top.")))

    def body() -> Iterator[GridRow]:
        return (grid_row for grid_row in grid() if grid_row.line > header.line and not _is_comment(grid_row))

    size, used = 0, {place for place, heading in enumerate(header.cells) if heading.strip()}
    for grid_row in body():
        check_cells(grid_row.line, grid_row.cells)
        size += 1
        used.update(place for place, cell in enumerate(grid_row.cells) if cell.strip())
    names = column_names([*header.cells, *[""] * (max(used) + 1 - len(header.cells))])
    kept = {place: names[place] for place in sorted(used)}

    def rows() -> Iterator[Row]:
        for line, cells, problem in body():
            if not problem and "".join(cells[len(header.cells) :]).strip():
                problem = _(
                    "The row has more cells than the header. Put quotes around a cell that holds the separator."
                )
            yield Row(line, {name: cells[place] if place < len(cells) else "" for place, name in kept.items()}, problem)

    return Table(list(kept.values()), size, rows)


def table_of_hands(grid: Callable[[], Iterator[GridRow]]) -> Table:
    """Without a header, the whole of each row is a hand, up to any comment."""

    def rows() -> Iterator[Row]:
        for grid_row in grid():
            hand, _mark, comment = " ".join(_filled(grid_row)).partition("#")
            if hand.strip(' \t,;"\r\n'):
                check_cells(grid_row.line, [hand, comment])
                yield Row(grid_row.line, {"hand": hand.strip(), "comment": comment.strip()})

    size = comments = 0
    for row in rows():
        size, comments = size + 1, comments + bool(row.cells["comment"])
    columns = ["hand", "comment"] if comments else ["hand"]

    def checked() -> Iterator[Row]:
        for line, cells, _problem in rows():
            parts = re.split(r"[,;\t]", cells["hand"])
            has_columns = len(parts) > 1 and not is_hand(cells["hand"]) and any(map(is_hand, parts))
            problem = _('There is more here than a hand. Add a header that names the columns, one of them "hand".')
            yield Row(line, {name: cells[name] for name in columns}, problem if has_columns else None)

    return Table(columns, size, checked)
