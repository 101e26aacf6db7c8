"""Calls, cards, hands, players and chances as values of a sentence. They are spelled only when it is shown."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from advisor.game.calls import CAPOT_LEVEL, Bid, Call, Word
from advisor.game.cards import Card, Strain
from advisor.game.spelling import CallText, CardText, HandText, RankText, StrainText, Value
from advisor.language import Phrase, _, joined

__all__ = ["CallText", "CardText", "CountText", "HandText", "Percent", "PlayerName", "RankText", "StrainText"]

_PLAYERS = {"you": _("You"), "partner": _("Partner"), "left": _("Left"), "right": _("Right")}


@dataclass(frozen=True)
class PlayerName(Value):
    player: str  # "you", "partner", "left" or "right"

    def in_language(self, language: str) -> str:
        return _PLAYERS[self.player].in_language(language)

    def __str__(self) -> str:
        return self.in_language("en")


@dataclass(frozen=True)
class Percent(Value):
    chance: float

    def in_language(self, language: str) -> str:
        return str(self)

    def __str__(self) -> str:
        if 0 < self.chance < 0.005:
            return "<1%"
        return ">99%" if 0.995 <= self.chance < 1 else f"{self.chance:.0%}"


@dataclass(frozen=True)
class CountText(Value):
    count: float

    def in_language(self, language: str) -> str:
        return str(self) if language == "en" else str(self).replace(",", " ")

    def __str__(self) -> str:
        return f"{self.count:,.0f}"


def strain_text(name: str) -> StrainText:
    return StrainText(Strain[name])


def call_text(canonical: str) -> CallText:
    """A call from its canonical spelling, which is how the rows of an answer hold it."""
    if bid := re.fullmatch(r"(\d*)(capot-)?([A-Z]+)", canonical):
        level, capot, strain = bid.groups()
        return CallText(Bid(int(level or CAPOT_LEVEL), Strain[strain], bool(capot)))
    return CallText(Word(canonical))


def card_text(canonical: str) -> CardText:
    return CardText(Card(canonical[:-1], Strain[canonical[-1]]))


def calls_text(calls: Iterable[Call]) -> Phrase:
    return joined(", ", map(CallText, calls))


def cards_text(cards: Iterable[Card]) -> Phrase:
    return joined(" ", map(CardText, cards))


def labelled(label: Phrase, text: Phrase | str) -> Phrase:
    return joined(": ", [label, text])


def with_remark(text: Phrase, remark: Phrase | str) -> Phrase:
    return joined("", [text, " (", remark, ")"])
