"""Decides which columns hold what, and puts each row's question together from them."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile
from typing import Any, Self, TypeAlias

from advisor.batch import cells as looks
from advisor.batch.cells import count_calls, count_cards, is_blank
from advisor.batch.chat import hand_in
from advisor.batch.headings import COLUMNS, meaning, suit_places
from advisor.batch.records import LATER_COLUMNS
from advisor.batch.rows import Row, Table
from advisor.errors import InputError
from advisor.game.auction import SEATS
from advisor.game.cards import HAND_SIZE, SUITS
from advisor.language import Message, _, quoted
from advisor.notation.tokens import as_text

# The first few filled cells of each column, in the order of the columns.
_Samples: TypeAlias = Mapping[str, Sequence[str]]
_SAMPLE_SIZE, _LONGEST_RUN = 30, 300

_FITS: dict[str, Callable[[str], object]] = {
    "hand": lambda text: count_cards(hand_in(text)),
    "seat": looks.is_seat,
    "auction": count_calls,
    "match_score": looks.is_score,
    "call": count_calls,
    "partner": looks.is_holding,
    "left": looks.is_holding,
    "right": looks.is_holding,
    "player": bool,
}

# Such as "10Z". To leave out a column for a slip would cut the auction short.
_NEARLY_A_CALL = re.compile(r"\s*\d\d?\s?[^\s\d.,:%]{1,8}\s*")

# A table with all of these is our own output, fed back in. They and what follows them are answers.
_ANSWERS = ("cards", "deals", "warnings", "problem")


def own_answers(columns: Sequence[str]) -> set[str]:
    """The columns that an earlier batch added, if this is its output."""
    if not set(columns) >= set(_ANSWERS):
        return set()
    first, last = columns.index("cards"), columns.index("problem")
    return {*columns[first : last + 1], *set(columns[last:]) & set(LATER_COLUMNS)} - set(COLUMNS)


def _samples(columns: Sequence[str], rows: Iterable[Mapping[str, Any]]) -> _Samples:
    samples: dict[str, list[str]] = {name: [] for name in columns}
    wanted = set(columns)
    for cells in rows:
        for name in wanted & cells.keys():
            if not is_blank(cell := cells[name]):
                samples[name].append(", ".join(map(str, cell)) if isinstance(cell, list) else str(cell))
                if len(samples[name]) == _SAMPLE_SIZE:
                    wanted.remove(name)
        if not wanted:
            break
    return samples


def _fits(role: str, sample: Sequence[str]) -> bool:
    """Whether at least half of the cells do, so that a slip fails its row and not its column."""
    if role == "seat" and len(set(sample)) == len(sample) > SEATS:
        return False  # the rows are numbered
    if role == "match_score":
        sample = [text for text in sample if not looks.may_have_been_a_score(text)]
    return 2 * sum(bool(_FITS[role](text)) for text in sample) >= len(sample) > 0


def _number(heading: str) -> int:
    return int(["0", *re.findall(r"\d{1,9}", heading)][-1])


def _run_from(first: str, role: str, samples: _Samples) -> list[str]:
    """The column, and those after it that go on with it under no heading, a numbered one or the same one."""

    def goes_on(name: str) -> bool:
        heading = meaning(name)
        if not (heading.unnamed or heading.numbered or heading.role == meaning(first).role == role):
            return False
        if not samples[name] or (heading.numbered and heading.role == meaning(first).role is not None):
            return True
        return any(_FITS[role](text) or _NEARLY_A_CALL.fullmatch(text) for text in samples[name])

    names = list(samples)
    start = names.index(first) + 1
    return [first, *takewhile(goes_on, names[start : start + _LONGEST_RUN])]


def _named(role: str, samples: _Samples) -> list[str]:
    """The column with our own name for the role, or else the first with another word for it and cells to match."""
    if role in samples:
        return [role]
    named = (name for name in samples if meaning(name).role == role and not meaning(name).numbered)
    return [name for name in named if _fits(role, samples[name])][:1]


def _hand_columns(samples: _Samples) -> list[str]:
    names = list(samples)
    if not samples.get("hand") and (places := suit_places(names)):
        return [names[place] for place in places]
    worded = [name for name in names if meaning(name).role == "hand"]
    numbered = [name for name in names if meaning(name).numbered and _fits("hand", samples[name])]
    for first in _named("hand", samples) or [name for name in numbered if name in worded] or numbered or worded:
        is_whole = any(looks.is_hand(hand_in(text)) for text in samples[first])
        return [first] if is_whole else _run_from(first, "hand", samples)[:HAND_SIZE]
    return []


def _auction_columns(samples: _Samples) -> list[str]:
    for first in _named("auction", samples):
        return _run_from(first, "auction", samples)
    calls = [name for name in samples if meaning(name).role == "call" and meaning(name).numbered]
    if len(calls) > 1 and min(map(_number, calls)) <= 1 and _fits("auction", samples[min(calls, key=_number)]):
        return sorted(calls, key=_number)  # wherever they stand, since JSON keeps no order
    tried: set[str] = set()
    for first in samples:
        heading = meaning(first)
        # One column is enough only as "call 1": a lone "call" is the call to grade.
        if first not in tried and (heading.numbered or heading.role in ("call", "auction")):
            run = _run_from(first, "auction", samples)
            if (
                heading.role == "call"
                and not heading.numbered
                and len(run) > 1
                and meaning(run[1]).numbered
                and _number(run[1]) == 1
            ):
                continue
            filled = [name for name in run if samples[name]]
            is_enough = len(filled) > 1 or (heading.numbered and (len(run) > 1 or heading.role in ("call", "auction")))
            if is_enough and filled and _fits("auction", samples[filled[0]]):
                return run
            tried.update(takewhile(lambda name: not samples[name], run))
    return []


def _hand(cells: Mapping[str, Any]) -> str:
    texts = {name: as_text(cell) for name, cell in cells.items() if not is_blank(cell)}
    if not suit_places(list(cells)):
        return ", ".join(texts.values())
    holdings = zip(SUITS, (texts.get(name, "-") for name in cells), strict=True)
    return "; ".join(text if count_cards(text) else f"{suit.name} {text}" for suit, text in holdings)


def _auction(cells: Mapping[str, Any]) -> str:
    texts = [as_text(cell) for cell in cells.values() if not is_blank(cell)]
    for name in list(cells)[: len(texts)]:
        if is_blank(cells[name]):
            raise InputError(_("The auction has a gap in the column {name}. Write pass for a pass.", name=quoted(name)))
    counts = [count_calls(text) for text in texts]
    # With a column for each player, the order of the cells is not that of the calls.
    if all(counts) and max(counts) > 1 and set(counts[:-1]) - {SEATS}:
        raise InputError(_("The order of the calls is unclear. Give each a cell of its own, or put all in one."))
    return ", ".join(texts)


@dataclass(frozen=True)
class Layout:
    columns: Sequence[str]
    taken: Mapping[str, Sequence[str]]  # the columns for each of `COLUMNS`, `player` and `turn` that has any
    left_over: _Samples

    @classmethod
    def of(cls, columns: Sequence[str], rows: Iterable[Mapping[str, Any]], no_auction: bool = False) -> Self:
        answers = own_answers(columns)
        free = dict(_samples([name for name in columns if name not in answers], rows))
        taken = {"turn": ["turn"]} if "turn" in answers else {}
        for role in ("hand", "auction", *(role for role in _FITS if role not in ("hand", "auction"))):
            if no_auction and role in ("auction", "match_score"):
                names = [role] * (role in free)
            elif role == "auction":
                names = _auction_columns(free)
            else:
                names = _hand_columns(free) if role == "hand" else _named(role, free)
            if names:
                taken[role] = names
                free = {name: sample for name, sample in free.items() if name not in names}
        return cls(columns, taken, {} if no_auction else free)

    def given(self, cells: Mapping[str, Any]) -> dict[str, Any]:
        """What a row says, by our names for it. What it leaves blank is left out."""
        given: dict[str, Any] = {}
        for role, names in self.taken.items():
            parts = {name: cells.get(name) for name in names}
            if not all(map(is_blank, parts.values())):
                given[role] = parts[names[0]] if len(names) == 1 else (_hand if role == "hand" else _auction)(parts)
        if isinstance(given.get("hand"), str):
            given["hand"] = hand_in(given["hand"])
        return given

    def notices(self) -> Iterator[Message]:
        for taken_as, names in sorted(self.taken.items(), key=lambda pair: self.columns.index(pair[1][0])):
            if len(names) > 1:
                span = {"first": quoted(names[0]), "last": quoted(names[-1])}
                yield _("The columns {first} to {last} are read together as {role}.", role=taken_as, **span)
            elif names[0] != taken_as and taken_as in COLUMNS:
                yield _("The column {name} is read as {role}.", name=quoted(names[0]), role=taken_as)
        for before, name in pairwise(["", *self.columns]):
            if not (sample := self.left_over.get(name)):
                continue
            ends_auction = meaning(name).unnamed and before in self.taken.get("auction", ())
            role = "auction" if ends_auction else meaning(name).role
            terms = {"name": quoted(name), "cell": quoted(sample[0])}
            if role != "hand" and max(map(len, sample)) > 1 and _fits("auction", sample):  # a lone x is a tick
                yield _('The column {name} looks like calls, but is not read. Name it "auction" or "call".', **terms)
            elif role != "time" and "match_score" not in self.taken and _fits("match_score", sample):
                yield _('The column {name} looks like scores, but is not read. Name it "match_score".', **terms)
            elif ends_auction or (role in COLUMNS and role not in self.taken):
                yield _(
                    "The column {name} holds cells such as {cell}, so it is not read as {role}.", role=role, **terms
                )


def laid_out(table: Table, no_auction: bool = False) -> Table:
    """The table with `given` in each row, and with notices of what was taken for what."""
    layout = Layout.of(table.columns, (row.cells for row in table.rows()), no_auction)
    hand, auction = layout.taken.get("hand", ()), layout.taken.get("auction", ())
    # An answer replaces a column of its own name, which must not cost a row its hand or its first call.
    renamed = {name: "hand" for name in hand if name.casefold() == "cards" and "hand" not in table.columns}
    renamed |= {name: "auction" for name in auction if name == "call"}

    def read(row: Row) -> Row:
        cells = {renamed.get(name, name): cell for name, cell in row.cells.items()} if renamed else row.cells
        try:
            if len(auction) == SEATS and row.merged >= set(hand) and not row.merged & set(auction):
                raise InputError(_("The auction may go on from the row above. Write each auction in one row."))
            return replace(row, cells=cells, given=layout.given(row.cells) | row.given)
        except InputError as error:
            return replace(row, cells=cells, problem=row.problem or error.message)

    columns = [renamed.get(name, name) for name in table.columns]
    return Table(columns, table.size, lambda: map(read, table.rows()), [*table.notices, *layout.notices()])
