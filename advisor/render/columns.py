"""The printed columns that all kinds of answer share."""

from collections.abc import Iterator, Sequence
from typing import Any

from rich import box
from rich.console import RenderableType
from rich.table import Table

from advisor.answer.cards import CardRow
from advisor.answer.rows import BEST_ROWS, CallRow
from advisor.language import Phrase, say
from advisor.render.terminal import coloured
from advisor.wording.figures import decimals_for, with_error


class Columns(Table):
    """A table whose cells may be phrases."""

    def add_row(self, *cells: Phrase | RenderableType | None, **looks: Any) -> None:
        super().add_row(*(coloured(cell) if isinstance(cell, Phrase | str) else cell for cell in cells), **looks)


def new_table(first: str, *figures: str) -> Columns:
    table = Columns(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True, header_style="dim")
    table.add_column(first, overflow="fold")
    for heading in figures:
        table.add_column(heading, justify="right", overflow="fold")
    return table


def worth_headings(rows: Sequence[CallRow | CardRow]) -> list[str]:
    return [*[say("Match won")] * (rows[0].win_chance is not None), say("Worth"), say("Cost")]


def worth_cells(rows: Sequence[CallRow | CardRow]) -> Iterator[list[str]]:
    """The figures of each row, of which the best is first. All have as many decimals as the errors allow."""
    decimals = decimals_for(max(row.net_error for row in rows[:BEST_ROWS]))
    win_decimals = decimals_for(100 * max(row.win_chance_error or 0 for row in rows))
    for row in rows:
        cells = [with_error(row.net, row.net_error, decimals)]
        cost = f"{row.cost:.{decimals}f}"
        if row.win_chance is not None:
            chance, error, loss = (100 * (each or 0) for each in (row.win_chance, row.win_chance_error, row.win_cost))
            cells.insert(0, with_error(chance, error, win_decimals, plus=False) + "%")
            cost = f"{loss:.{win_decimals}f}%"
        yield [*cells, "" if row is rows[0] else cost]
