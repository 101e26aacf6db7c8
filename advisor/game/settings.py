"""The settings that house rules differ in: their presets, and the values that each may take."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from advisor.game.calls import CAPOT_LEVEL
from advisor.language import Message, _, quoted

# Kernels keep a side's bonuses, in tens, and a level in a byte each.
MAX_BONUS = 500
MAX_LEVEL = 100
MAX_MULTIPLIER = 16
MAX_TARGET = 1001

_CLUB: dict[str, Any] = {
    "target": 101,
    "min_bid": 8,
    "max_bid": 24,
    "max_capot": 25,
    "jumps": True,
    "passes_to_end": 3,
    "no_trump": True,
    "undertrump": False,
    "beat_trump_lead": True,
    "made_on": "points",
    "needs_a_trick": False,
    "rounding": "each",
    "belote": 20,
    "belote_always": True,
    "belote_stays": False,
    "eight_card_run": None,
    "eights_cancel": False,
    "carre_cards_in_sequences": False,
    "both_reach_target": "higher",
    "sequences": (20, 50, 100),
    "carres": {"J": 200, "9": 140, "A": 110, "10": 100, "K": 100, "Q": 100},
    "no_trump_carres": {"A": 190, "10": 100, "K": 100, "Q": 100, "J": 100, "9": 0},
    "multipliers": (1, 2, 4),
    "no_trump_multipliers": (2, 4, 8),
}

PRESETS: Mapping[str, Mapping[str, Any]] = {
    "club": _CLUB,
    "coinche-bonuses": _CLUB | {"carres": _CLUB["carres"] | {"9": 150, "A": 100}},
    "traditional": _CLUB
    | {
        "target": 301,
        "max_bid": 80,
        "max_capot": 80,
        "passes_to_end": 4,
        "needs_a_trick": True,
        "rounding": "remainder",
        "no_trump_multipliers": (2, 3, 5),
    },
}

PRESET_NOTES = {
    "club": _("Belote Club's published rules, to 101 (the default)"),
    "coinche-bonuses": _("The same, with four nines worth 150 and four aces 100"),
    "traditional": _("The long game to 301, with bids up to 80"),
}


class Values(NamedTuple):
    allow: Callable[[Any], bool]
    described: Message


def _whole(low: int, high: int) -> Values:
    return Values(
        lambda value: type(value) is int and low <= value <= high,
        _("a whole number from {low} to {high}", low=low, high=high),
    )


def _one_of(*words: str) -> Values:
    return Values(
        lambda value: value in words, _("{a} or {b}", a=", ".join(map(quoted, words[:-1])), b=quoted(words[-1]))
    )


def _three(each: Values) -> Values:
    return Values(
        lambda value: isinstance(value, list | tuple) and len(value) == 3 and all(map(each.allow, value)),
        _("a list of three values, each {value}", value=each.described),
    )


_SWITCH = Values(lambda value: type(value) is bool, _("{a} or {b}", a="true", b="false"))
_BONUS = Values(
    lambda value: _whole(0, MAX_BONUS).allow(value) and value % 10 == 0,
    _("a multiple of 10 from 0 to {high}", high=MAX_BONUS),
)
_CARRES = Values(
    lambda value: (
        isinstance(value, Mapping)
        and all(rank in _CLUB["carres"] and _BONUS.allow(points) for rank, points in value.items())
    ),
    _("a table of the ranks J, 9, A, 10, K and Q, each {value}", value=_BONUS.described),
)

VALUES: Mapping[str, Values] = {key: _SWITCH for key, value in _CLUB.items() if isinstance(value, bool)} | {
    "target": _whole(1, MAX_TARGET),
    "min_bid": _whole(1, CAPOT_LEVEL - 1),
    "max_bid": _whole(1, MAX_LEVEL),
    "max_capot": _whole(CAPOT_LEVEL, MAX_LEVEL),
    "passes_to_end": _whole(3, 4),
    "made_on": _one_of("points", "rounded"),
    "rounding": _one_of("each", "remainder", "defenders"),
    "both_reach_target": _one_of("higher", "contract"),
    "belote": _BONUS,
    "eight_card_run": Values(lambda value: value is None or _BONUS.allow(value), _BONUS.described),
    "sequences": _three(_BONUS),
    "carres": _CARRES,
    "no_trump_carres": _CARRES,
    "multipliers": _three(_whole(1, MAX_MULTIPLIER)),
    "no_trump_multipliers": _three(_whole(1, MAX_MULTIPLIER)),
}
