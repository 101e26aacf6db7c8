"""Puts each row's question together from its cells."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from advisor.errors import InputError
from advisor.game.cards import SUITS
from advisor.game.rules import Rules
from advisor.game.seats import SEATS
from advisor.language import _, quoted
from advisor.notation.tokens import as_text
from advisor.question.reading import read_match_score
from advisor.sheets.cells import count_calls, count_cards, is_blank, match_score_in
from advisor.sheets.chat import hand_in
from advisor.sheets.columns import PASS, Taken, Wanted, read_columns
from advisor.sheets.headings import (
    CARD_TURN,
    COLUMNS,
    LATER_COLUMNS,
    LOG_COLUMNS,
    REVERSED_SCORE,
    column_name,
    suit_places,
    unrepeated,
)
from advisor.sheets.layout import check_lone_cards, layout_of
from advisor.sheets.layout_notices import notices
from advisor.sheets.rows import Row, Sheet
from advisor.sheets.samples import samples_of

# A sheet with all of these is our own output, fed back in. They and what follows them are answers.
_ANSWERS = ("cards", "deals", "warnings", "problem")


def own_answers(columns: Sequence[str]) -> set[str]:
    """The columns that an earlier batch added, if this is its output."""
    if not set(columns) >= set(_ANSWERS):
        return set()
    first = columns.index("cards")
    last = columns.index("problem")
    return {*columns[first : last + 1], *set(columns[last:]) & set(LATER_COLUMNS)} - {*COLUMNS, CARD_TURN, *LOG_COLUMNS}


def _with_our_own(taken: Taken, columns: Sequence[str]) -> Taken:
    """The columns taken, and also a log's own, and those by which a row that we wrote stands for one call or card."""
    ours = ({"turn"} & own_answers(columns)) | ({CARD_TURN, *LOG_COLUMNS} & set(columns))
    return {**taken, **{name: [name] for name in ours}}


def _hand(names: Sequence[str], cells: Sequence[Any]) -> str:
    if not (places := suit_places(list(map(unrepeated, names)))):
        return ", ".join(as_text(cell) for cell in cells if not is_blank(cell))
    holdings = zip(SUITS, ("-" if is_blank(cells[place]) else as_text(cells[place]) for place in places), strict=True)
    return "; ".join(text if count_cards(text) else f"{suit.name} {text}" for suit, text in holdings)


def _auction(names: Sequence[str], cells: Sequence[Any]) -> str:
    texts = [as_text(cell) for cell in cells if not is_blank(cell)]
    for name, cell in zip(names[: len(texts)], cells, strict=False):
        if is_blank(cell):
            raise InputError(_("The auction has a gap in the column {name}. Write pass for a pass.", name=quoted(name)))
    counts = [count_calls(text) for text in texts]
    # With a column for each player, the order of the cells is not that of the calls.
    if all(counts) and max(counts) > 1 and set(counts[:-1]) - {SEATS}:
        raise InputError(_("The order of the calls is unclear. Give each a cell of its own, or put all in one."))
    return ", ".join(texts)


def _played(names: Sequence[str], cells: Sequence[Any]) -> str:
    texts = {as_text(cell).strip(): name for name, cell in zip(names, cells, strict=True) if not is_blank(cell)}
    if len(texts) > 1:
        first, second, *_rest = map(quoted, texts.values())
        raise InputError(
            _("The columns {first} and {second} differ. Keep the cards played in one.", first=first, second=second)
        )
    return next(iter(texts))


_JOINED = {"hand": _hand, "auction": _auction, "played": _played}


def _given(taken: Taken, row: Mapping[str, Any]) -> dict[str, Any]:
    """What a row says, by our names for it. What it leaves blank is left out."""
    given: dict[str, Any] = {}
    for role, names in taken.items():
        if not all(is_blank(row.get(name)) for name in names):
            cells = ["pass" if name == PASS else row.get(name) for name in names]
            given[role] = cells[0] if len(names) == 1 else _JOINED[role](names, cells)
    if isinstance(given.get("hand"), str):
        given["hand"] = hand_in(given["hand"])
    return given


def laid_out(sheet: Sheet, wanted: Wanted) -> Sheet:
    """The sheet with `given` in each row, and with notices of what was taken for what."""
    answers = own_answers(sheet.columns)
    places = sheet.places or sheet.columns
    samples = samples_of([name for name in sheet.columns if name not in answers], (row.cells for row in sheet.rows()))
    layout = layout_of(samples, places, wanted)
    check_lone_cards(layout, samples, places, wanted, sheet.rows())
    taken = _with_our_own(layout, sheet.columns)
    hand = taken.get("hand", ())
    auction = taken.get("auction", ())
    # An answer replaces a column of its own name, which must not cost a row its hand or its first call.
    renamed = {name: "hand" for name in hand if name.casefold() == "cards" and "hand" not in sheet.columns}
    renamed |= {name: "auction" for name in auction if name == "call" and "auction" not in sheet.columns}

    def read(row: Row) -> Row:
        cells = {renamed.get(name, name): cell for name, cell in row.cells.items()} if renamed else row.cells
        try:
            if hand and len(auction) == SEATS and row.merged >= set(hand) and not row.merged & set(auction):
                raise InputError(_("The auction may go on from the row above. Write each auction in one row."))
            return replace(row, cells=cells, given=_given(taken, row.cells) | row.given)
        except InputError as error:
            return replace(row, cells=cells, problem=row.problem or error.message)

    columns = [renamed.get(name, name) for name in sheet.columns]
    said = [*sheet.notices, *notices(layout, samples, places, wanted)]
    return Sheet(columns, sheet.size, lambda: map(read, sheet.rows()), said)


def given_by(cells: Mapping[str, Any], wanted: Wanted) -> dict[str, Any]:
    """What a row says that is in no sheet."""
    answers = own_answers(list(cells))
    taken = layout_of(samples_of([name for name in cells if name not in answers], [cells]), list(cells), wanted)
    return _given(_with_our_own(taken, list(cells)), cells)


def given_in(
    item: object, no_auction: bool = False, *, columns: object = None, needs_hand: bool = True
) -> dict[str, Any]:
    """What a hand, or a mapping with a batch file's columns, says: as a row's `given`."""
    if not isinstance(item, Mapping):
        return {} if is_blank(item) else {"hand": item}
    cells = {column_name(str(name)): cell for name, cell in item.items()}
    return given_by(cells, Wanted(read_columns(columns), no_auction, needs_hand))


def score_in(said: Mapping[str, Any], rules: Rules) -> tuple[int, int] | None:
    """The match score in a row's `given`, with ours first."""
    for name, order in ((REVERSED_SCORE, -1), ("match_score", 1)):
        if name in said and (score := read_match_score(match_score_in(said[name], rules.target), rules)):
            ours, theirs = score[::order]
            return ours, theirs
    return None
