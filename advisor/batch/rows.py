"""The rows of an input, whatever its format."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

from advisor.errors import InputError
from advisor.game.cards import DECK, HAND_SIZE, Hand
from advisor.language import Message, _, quoted

COLUMNS = ("hand", "seat", "auction", "match_score", "call", "partner", "left", "right")

# The most that a spreadsheet's cell holds.
MAX_CELL = 32_767

_OTHER_NAMES = {"рука": "hand", "ձեռք": "hand"}


class Row(NamedTuple):
    line: int
    cells: dict[str, Any]  # text, except from JSON Lines
    problem: Message | None = None


class Table(NamedTuple):
    columns: Sequence[str]
    size: int
    rows: Callable[[], Iterator[Row]]  # each call reads them afresh, so that none is held in memory
    notices: Sequence[Message] = ()


def column_name(heading: str) -> str:
    """One of `COLUMNS`, however it is spelled, or else the heading as it is."""
    plain = re.sub(r"[\s_-]+", "_", heading.strip().strip("\ufeff\u200b").casefold())
    return plain if plain in COLUMNS else _OTHER_NAMES.get(plain, heading.strip())


def column_names(headings: Iterable[str]) -> list[str]:
    names: dict[str, None] = {}
    for place, heading in enumerate(headings, 1):
        name = column_name(heading) or f"column {place}"
        if name in names and name in COLUMNS:
            raise InputError(_("There are two columns named {name}. Rename one of them.", name=quoted(name)))
        while name in names:
            name += f" ({place})"
        names[name] = None
    return list(names)


def cell_text(value: object) -> str:
    return "" if value is None else value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def check_cells(line: int, cells: Iterable[str]) -> None:
    if any(len(cell) > MAX_CELL for cell in cells):
        raise InputError(_("Line {line} has a cell of over {limit} characters. Shorten it.", line=line, limit=MAX_CELL))


def random_table(size: int, seed: int) -> Table:
    def rows() -> Iterator[Row]:
        random = Random(seed)
        for line in range(1, size + 1):
            # Only `random()` is promised to stay the same from one Python to the next.
            deck = sorted(DECK, key=lambda _card: random.random())
            yield Row(line, {"hand": str(Hand.of(deck[:HAND_SIZE]))})

    return Table(["hand"], size, rows)
