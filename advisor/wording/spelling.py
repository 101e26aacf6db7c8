"""Calls, cards, hands, players and chances as values of a sentence. They are spelled only when it is shown."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NoReturn

from advisor.game.calls import CAPOT_LEVEL, Bid, Call, Word
from advisor.game.cards import SUITS, Card, Hand, Strain
from advisor.language import Phrase, _, joined

SYMBOLS = dict(zip(SUITS, "♠♥♦♣", strict=True))

_WORDS = {Word.PASS: _("pass"), Word.COINCHE: _("coinche"), Word.SURCOINCHE: _("surcoinche")}
_PLAYERS = {"you": _("You"), "partner": _("Partner"), "left": _("Left"), "right": _("Right")}


class _Value(Phrase):
    def __format__(self, _specification: str) -> NoReturn:
        raise TypeError("an f-string would lose the language: use `joined`, or else `translated`")


@dataclass(frozen=True)
class StrainText(_Value):
    strain: Strain

    def in_language(self, language: str) -> str:
        return SYMBOLS.get(self.strain) or _("NT").in_language(language)

    def __str__(self) -> str:
        return self.strain.name


@dataclass(frozen=True)
class CallText(_Value):
    call: Call

    def in_language(self, language: str) -> str:
        if isinstance(self.call, Word):
            return _WORDS[self.call].in_language(language)
        level = str(self.call.level)
        strain = StrainText(self.call.strain).in_language(language)
        if self.call.capot:
            capot = f"{_('capot').in_language(language)} {strain}"
            return capot if self.call.level == CAPOT_LEVEL else f"{level} {capot}"
        is_word = self.call.strain is Strain.NT and language != "en"
        return f"{level} {strain}" if is_word else level + strain

    def __str__(self) -> str:
        return str(self.call)


@dataclass(frozen=True)
class RankText(_Value):
    rank: str

    def in_language(self, language: str) -> str:
        letters = _("A K Q J").in_language(language).split()
        return dict(zip("AKQJ", letters, strict=True)).get(self.rank, self.rank)

    def __str__(self) -> str:
        return self.rank


@dataclass(frozen=True)
class CardText(_Value):
    card: Card

    def in_language(self, language: str) -> str:
        return RankText(self.card.rank).in_language(language) + SYMBOLS[self.card.suit]

    def __str__(self) -> str:
        return str(self.card)


@dataclass(frozen=True)
class HandText(_Value):
    hand: Hand

    def in_language(self, language: str) -> str:
        """Each suit is in the order of sequences, so that a run can be seen."""
        cards = sorted(self.hand, key=lambda card: -card.bit)
        holdings = {suit: [RankText(card.rank) for card in cards if card.suit is suit] for suit in SUITS}
        suits = (joined(" ", [StrainText(suit), *ranks]) for suit, ranks in holdings.items() if ranks)
        return joined("  ", suits).in_language(language)

    def __str__(self) -> str:
        return str(self.hand)


@dataclass(frozen=True)
class PlayerName(_Value):
    player: str  # "you", "partner", "left" or "right"

    def in_language(self, language: str) -> str:
        return _PLAYERS[self.player].in_language(language)

    def __str__(self) -> str:
        return self.in_language("en")


@dataclass(frozen=True)
class Percent(_Value):
    chance: float

    def in_language(self, language: str) -> str:
        return str(self)

    def __str__(self) -> str:
        if 0 < self.chance < 0.005:
            return "<1%"
        return ">99%" if 0.995 <= self.chance < 1 else f"{self.chance:.0%}"


@dataclass(frozen=True)
class CountText(_Value):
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
