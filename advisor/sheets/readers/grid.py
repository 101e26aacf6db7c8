"""Finds the header, the columns and the rows in a grid of cells."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, pairwise, takewhile
from typing import NamedTuple

from advisor.errors import InputError
from advisor.language import Message, _
from advisor.sheets.cells import count_calls, count_cards, is_hand
from advisor.sheets.chat import hand_in, is_chat_heading
from advisor.sheets.columns import Wanted
from advisor.sheets.headings import column_name, column_names, header_rank, meaning, names_both_sides, suit_places
from advisor.sheets.rows import Row, Sheet, check_cells

# How far down a header is looked for.
TITLE_LINES = 50

_CARD = re.compile(r"(?<![^\W\d])(10|[2-9TJQKA])[SHDC](?![^\W\d])|[♠-♧]|(\.[-\dTJQKA]*){3}[TJQKA]", re.IGNORECASE)


class GridRow(NamedTuple):
    """Cells by position, before a header names them."""

    line: int
    cells: Sequence[str]
    problem: Message | None = None
    merged: frozenset[int] = frozenset()  # the places of the cells that it shares with the row above


def _filled(grid_row: GridRow) -> list[str]:
    return [cell for cell in grid_row.cells if cell.strip()]


def _is_comment(grid_row: GridRow) -> bool:
    filled = _filled(grid_row)
    mark = "#" if len(grid_row.cells) == 1 else "# "  # a cell such as #2 is a row's number
    return not filled or (len(filled) == 1 and filled[0].lstrip().startswith(mark))


def _holds_cards(grid_row: GridRow) -> bool:
    text = " ".join(grid_row.cells)
    if text.lstrip().startswith("#"):
        return False
    has_many = len(_CARD.findall(text)) >= 5 and not suit_places(
        grid_row.cells
    )  # two lists side by side have eight suits
    return has_many or any(map(is_hand, [text, *_filled(grid_row)]))


def find_header(top: Sequence[GridRow], wanted: Wanted) -> GridRow | None:
    """The row with the headings of `--columns`, the likeliest above the first cards, or one with our name `hand`."""
    named = max(top, key=lambda grid_row: wanted.headings_in(grid_row.cells), default=None)
    if named and wanted.headings_in(named.cells):
        return named
    first = next(filter(_holds_cards, top), None)

    def rank(grid_row: GridRow) -> int:
        places = [place for place, cell in enumerate(grid_row.cells) if meaning(cell).role == "hand"]
        # A title such as "Friday, cards" has no cards under its word.
        if first and places and not any(count_cards(hand_in(cell)) for cell in first.cells[places[0] :]):
            return int("hand" in map(column_name, grid_row.cells)) and header_rank(grid_row.cells)
        return header_rank(grid_row.cells, wanted.needs_hand)

    best = max(takewhile(lambda grid_row: grid_row is not first, top), key=rank, default=None)
    if best and rank(best):
        return best
    return next((grid_row for grid_row in top if "hand" in map(column_name, grid_row.cells)), None)


def unknown_header(top: Sequence[GridRow]) -> GridRow:
    """For `--columns` where no heading is known: the last row above any cards or calls, or else an empty header."""

    def is_data(grid_row: GridRow) -> bool:
        cells = (cell for cell in _filled(grid_row) if len(cell.strip()) > 1)
        return _holds_cards(grid_row) or any(count_calls(cell) or count_cards(cell) > 1 for cell in cells)

    rows = [grid_row for grid_row in top if not _is_comment(grid_row)]
    above = list(takewhile(lambda grid_row: not is_data(grid_row), rows))
    header = above[-1] if 0 < len(above) < len(rows) else GridRow(0, [])
    width = max((len(grid_row.cells) for grid_row in rows), default=1)
    return header._replace(cells=[*header.cells, *[""] * (width - len(header.cells))])


def _with_order(header: GridRow, other: GridRow | None) -> GridRow:
    """Whose score comes first may be said in the row above its heading, or the row below."""
    cells = list(header.cells)
    for place, cell in enumerate(other.cells[: len(cells)] if other else ()):
        if names_both_sides(cell) and meaning(cells[place]).role == "match_score" and cell != cells[place]:
            cells[place] += f" ({cell.strip()})"
    return header._replace(cells=cells)


def _with_row_above(header: GridRow, above: GridRow | None) -> GridRow:
    """In a header of two rows, a column may be named in the upper one alone."""
    cells = list(header.cells)
    named = {None, "hand", *(meaning(cell).role for cell in header.cells)}
    for place, cell in enumerate(above.cells[: len(cells)] if above else ()):
        if not cells[place].strip() and meaning(cell).role not in named:
            cells[place] = cell
    return header._replace(cells=cells)


def _with_row_below(header: GridRow, below: GridRow | None, needs_hand: bool) -> GridRow:
    """A header may go on in a row that names the suits under "hand", or the seats under "auction"."""
    if below is None or len(below.cells) > len(header.cells) or _holds_cards(below):
        return header
    own = {place: cell for place, cell in enumerate(below.cells) if cell.strip() and place not in below.merged}
    if own and all(map(names_both_sides, own.values())):
        return header._replace(line=below.line)
    cells = list(header.cells)
    spread = {place for place in own if not cells[place].strip()}
    is_under_spans = spread and all(place in spread or place + 1 in spread for place in own)
    if not is_under_spans or any(map(count_calls, own.values())) or all(map(count_cards, own.values())):
        return header
    for place, cell in own.items():
        # A number keeps a player's name from ending the auction's run of columns.
        heading = meaning(cell)
        is_known = heading.suit is not None or heading.role not in (None, "player")
        cells[place] = (
            cell if is_known else f"{cells[place]} {cell}".strip() if heading.numbered else f"{cell} ({place + 1})"
        )
    return GridRow(below.line, cells) if header_rank(cells, needs_hand) else header


def _with_gaps_in_auction(headings: Sequence[str], used: set[int]) -> set[int]:
    """An empty column without a heading is dropped, unless it may be a call that was left out."""
    gaps = set[int]()
    in_auction = False
    for place, following in pairwise(sorted(used)):
        heading = meaning(headings[place])
        in_auction = heading.role in ("auction", "call") or (in_auction and heading.unnamed)
        if in_auction and meaning(headings[following]).unnamed:
            gaps.update(range(place, following))
    return used | gaps


def sheet_with_header(grid: Callable[[], Iterator[GridRow]], first_row: GridRow, wanted: Wanted) -> Sheet:
    for title in filter(_holds_cards, takewhile(lambda grid_row: grid_row.line < first_row.line, grid())):
        problem = _(
            "Line {line} holds cards, but the header is on line {header}.", line=title.line, header=first_row.line
        )
        raise InputError(_("{problem} {hint}", problem=problem, hint=_("Move the header to the top.")))
    top = {grid_row.line: grid_row for grid_row in islice(grid(), TITLE_LINES + 1)}
    above = top.get(first_row.line - 1)
    below = top.get(first_row.line + 1) if first_row.line else None
    header = _with_order(_with_order(_with_row_above(first_row, above), above), below)
    header = _with_row_below(header, below, wanted.needs_hand)

    def body() -> Iterator[GridRow]:
        for grid_row in grid():
            if grid_row.line > header.line and not _is_comment(grid_row) and grid_row.cells != first_row.cells:
                yield grid_row

    size = 0
    used = {place for place, heading in enumerate(header.cells) if heading.strip()}
    for grid_row in body():
        check_cells(grid_row.line, grid_row.cells)
        size += 1
        used.update(place for place, cell in enumerate(grid_row.cells) if cell.strip())
    names = column_names([*header.cells, *[""] * (max(used, default=0) + 1 - len(header.cells))])
    kept = {place: names[place] for place in sorted(_with_gaps_in_auction(names, used))}

    def rows() -> Iterator[Row]:
        for line, cells, problem, merged in body():
            if not problem and "".join(cells[len(header.cells) :]).strip():
                problem = _(
                    "The row has more cells than the header. Put quotes around a cell that holds the separator."
                )
            named = {name: cells[place] if place < len(cells) else "" for place, name in kept.items()}
            yield Row(line, named, problem, merged=frozenset(kept[place] for place in merged if place in kept))

    return Sheet(list(kept.values()), size, rows, places=names)


def sheet_of_hands(grid: Callable[[], Iterator[GridRow]]) -> Sheet:
    """Without a header, the whole of each row is a hand, up to any comment."""

    def rows() -> Iterator[Row]:
        for grid_row in grid():
            hand, _mark, comment = " ".join(_filled(grid_row)).partition("#")
            if hand.strip(' \t,;"\r\n') and not is_chat_heading(hand.strip()):
                check_cells(grid_row.line, [hand, comment])
                yield Row(grid_row.line, {"hand": hand.strip(), "comment": comment.strip()})

    size = comments = 0
    for row in rows():
        size = size + 1
        comments = comments + bool(row.cells["comment"])
    columns = ["hand", "comment"] if comments else ["hand"]

    def checked() -> Iterator[Row]:
        for row in rows():
            hand = hand_in(row.cells["hand"])
            parts = re.split(r"[,;\t]", hand)
            has_columns = len(parts) > 1 and not is_hand(hand) and any(map(is_hand, parts))
            problem = _('There is more here than a hand. Add a header that names the columns, one of them "hand".')
            yield Row(row.line, {name: row.cells[name] for name in columns}, problem if has_columns else None)

    return Sheet(columns, size, checked)
