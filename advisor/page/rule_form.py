"""Every setting of the rules as a field in plain words, and the rules that a filled form stands for."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeAlias, TypeVar

from advisor.errors import InputError, wrong_value
from advisor.game.calls import CAPOT_LEVEL
from advisor.game.rules import Rules
from advisor.game.settings import MAX_BONUS, MAX_LEVEL, MAX_MULTIPLIER, MAX_TARGET, PRESETS
from advisor.game.spelling import RankText
from advisor.language import Phrase, _
from advisor.numbers import whole_number
from advisor.wording.spelling import with_remark

T = TypeVar("T")

_BONUSES = range(0, MAX_BONUS + 1, 10)
_MULTIPLIERS = range(1, MAX_MULTIPLIER + 1)


def one_of(name: str, text: str, options: Mapping[str, T]) -> T:
    if text not in options:
        *others, last = options
        raise wrong_value(name, text, _("{a} or {b}", a=", ".join(others), b=last))
    return options[text]


def _number(label: Phrase, text: str, allowed: range) -> int:
    name = label.translated()
    number = whole_number(name, text, allowed[0], allowed[-1])
    if number not in allowed:
        raise wrong_value(name, text, _("a multiple of 10 from 0 to {high}", high=allowed[-1]))
    return number


class Switch(NamedTuple):
    key: str
    label: Phrase

    def read(self, given: Mapping[str, str]) -> bool:
        return one_of(self.key, given.get(self.key, "off"), {"on": True, "off": False})


class Choice(NamedTuple):
    key: str
    label: Phrase
    options: Mapping[str, Phrase] | Mapping[int, Phrase]

    def read(self, given: Mapping[str, str]) -> object:
        return one_of(self.key, given.get(self.key, ""), {str(option): option for option in self.options})


class Number(NamedTuple):
    key: str
    label: Phrase
    allowed: range
    if_empty: Phrase | None = None  # only such a one may be left empty

    def read(self, given: Mapping[str, str]) -> int | None:
        text = given.get(self.key, "")
        return None if self.if_empty and not text.strip() else _number(self.label, text, self.allowed)


class Numbers(NamedTuple):
    key: str
    label: Phrase
    allowed: range
    parts: Mapping[str, Phrase] | Mapping[int, Phrase]  # by rank, or by place in a list

    def read(self, given: Mapping[str, str]) -> object:
        numbers = {
            part: _number(with_remark(self.label, label), given.get(f"{self.key}-{part}", ""), self.allowed)
            for part, label in self.parts.items()
        }
        return numbers if isinstance(PRESETS["club"][self.key], Mapping) else list(numbers.values())


Field: TypeAlias = Switch | Choice | Number | Numbers


class Section(NamedTuple):
    title: Phrase
    fields: list[Field]


def _carres(key: str, label: Phrase) -> Numbers:
    return Numbers(key, label, _BONUSES, {rank: RankText(rank) for rank in PRESETS["club"][key]})


_DOUBLINGS = {0: _("no coinche"), 1: _("coinche"), 2: _("surcoinche")}

SECTIONS = [
    Section(
        _("The match"),
        [
            Number("target", _("Score that wins the match"), range(1, MAX_TARGET + 1)),
            Choice(
                "both_reach_target",
                _("If both sides reach it at once"),
                {"higher": _("The higher score wins"), "contract": _("Whoever won that contract wins")},
            ),
        ],
    ),
    Section(
        _("Auction"),
        [
            Number("min_bid", _("Lowest bid"), range(1, CAPOT_LEVEL)),
            Number("max_bid", _("Highest bid without capot"), range(1, MAX_LEVEL + 1)),
            Number("max_capot", _("Highest capot bid"), range(CAPOT_LEVEL, MAX_LEVEL + 1)),
            Switch("jumps", _("A bid may skip levels")),
            Switch("no_trump", _("No-trump may be bid")),
            Choice(
                "passes_to_end",
                _("The auction ends"),
                {3: _("After three passes"), 4: _("After four: the bidder speaks last")},
            ),
        ],
    ),
    Section(
        _("The play"),
        [
            Switch("beat_trump_lead", _("When trumps are led, you must go higher if you can")),
            Switch("undertrump", _("You must trump even if you cannot beat an opponent's trump")),
        ],
    ),
    Section(
        _("Bonuses"),
        [
            Numbers("sequences", _("Sequences"), _BONUSES, {0: _("terz"), 1: _("fifty"), 2: _("hundred")}),
            Number("eight_card_run", _("Eight cards in a row"), _BONUSES, _("If empty, the same as five")),
            _carres("carres", _("Carrés with trumps")),
            _carres("no_trump_carres", _("Carrés in no-trump")),
            Switch("carre_cards_in_sequences", _("A card may count in both a carré and a sequence")),
            Switch("eights_cancel", _("Four eights cancel the opponents' sequences and carrés")),
            Number("belote", _("Belote"), _BONUSES),
            Switch("belote_always", _("Belote counts even if the opponents declare more")),
            Switch("belote_stays", _("The side that loses the deal keeps its belote")),
        ],
    ),
    Section(
        _("Score"),
        [
            Choice(
                "made_on",
                _("A bid of 13 is made with"),
                {"points": _("130 points"), "rounded": _("126 points, which round to 13")},
            ),
            Switch("needs_a_trick", _("A contract needs at least one trick")),
            Choice(
                "rounding",
                _("Who rounds their points"),
                {
                    "each": _("Both sides, up from 6"),
                    "remainder": _("Only the defenders, up from 6"),
                    "defenders": _("Only the defenders, up from 5"),
                },
            ),
            Numbers("multipliers", _("Multiplier of a bid with trumps"), _MULTIPLIERS, _DOUBLINGS),
            Numbers("no_trump_multipliers", _("Multiplier of a bid in no-trump"), _MULTIPLIERS, _DOUBLINGS),
        ],
    ),
]


def rules_in(given: Mapping[str, str]) -> Rules:
    settings: dict[str, Any] = {field.key: field.read(given) for section in SECTIONS for field in section.fields}
    if settings["min_bid"] > settings["max_bid"]:
        raise InputError(_("The lowest bid is above the highest. Change one of them."))
    return Rules(given.get("base", ""), **settings)
