"""The first cells of each column, and what they could be."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeAlias

from advisor.game.seats import SEATS
from advisor.notation import parse_hand
from advisor.sheets.cells import (
    count_calls,
    count_cards,
    is_blank,
    is_hand,
    is_holding,
    is_like_a_deals_score,
    is_play,
    is_score,
    is_seat,
)
from advisor.sheets.cells import may_have_been_a_score as was_a_score
from advisor.sheets.chat import hand_in

# In the order of the columns.
Samples: TypeAlias = Mapping[str, Sequence[str]]
_SAMPLE_SIZE = 30

_FITS: dict[str, Callable[[str], object]] = {
    "hand": lambda text: count_cards(hand_in(text)),
    "seat": is_seat,
    "auction": count_calls,
    "match_score": is_score,
    "call": count_calls,
    "partner": is_holding,
    "left": is_holding,
    "right": is_holding,
    "player": bool,
    "played": is_play,
}

_TICK = re.compile(r"\W*(xx?|хх?|p)\W*", re.IGNORECASE)

# Such as "10Z". To leave out a column for a slip would cut the auction short.
_NEARLY_A_CALL = re.compile(r"\s*\d\d?\s?[^\s\d.,:%]{1,8}\s*")


def sample_text(cell: object) -> str:
    return ", ".join(map(str, cell)) if isinstance(cell, list) else str(cell)


def samples_of(columns: Sequence[str], rows: Iterable[Mapping[str, Any]]) -> Samples:
    samples: dict[str, list[str]] = {name: [] for name in columns}
    wanted = set(columns)
    for cells in rows:
        for name in wanted & cells.keys():
            if not is_blank(cell := cells[name]):
                samples[name].append(sample_text(cell))
                if len(samples[name]) == _SAMPLE_SIZE:
                    wanted.remove(name)
        if not wanted:
            break
    return samples


def fits(role: str, sample: Sequence[str]) -> bool:
    """Whether at least half of the cells do, so that a slip fails its row and not its column."""
    if role == "seat" and len(set(sample)) == len(sample) > SEATS:
        return False  # the rows are numbered
    if role == "match_score":
        sample = [text for text in sample if not was_a_score(text)]
    return 2 * sum(bool(_FITS[role](text)) for text in sample) >= len(sample) > 0


def are_deals_scores(sample: Sequence[str]) -> bool:
    return 2 * sum(map(is_like_a_deals_score, sample)) > len(sample)


def has_hands(sample: Sequence[str]) -> bool:
    return any(is_hand(hand_in(text)) for text in sample)


def same_hands(first: Sequence[str], second: Sequence[str]) -> bool:
    """Whether the first whole hand of each is the same."""
    hands = [next(filter(is_hand, map(hand_in, sample)), None) for sample in (first, second)]
    return None not in hands and len(set(map(parse_hand, hands))) == 1


def are_ticks(sample: Sequence[str]) -> bool:
    return bool(sample) and all(map(_TICK.fullmatch, sample))


def are_calls(sample: Sequence[str]) -> bool:
    """Beyond doubt, or else there are no cells."""
    return all(map(count_calls, sample)) and not are_ticks(sample)


def may_be_calls(sample: Sequence[str]) -> bool:
    return any(count_calls(text) or _NEARLY_A_CALL.fullmatch(text) for text in sample)


def card_or_bid(sample: Sequence[str]) -> str | None:
    """A cell such as "8 hearts", unless some other cell shows that the column is about cards."""
    holdings = list(filter(is_holding, sample))
    return holdings[0] if holdings and all(map(count_calls, holdings)) else None
