"""Calls, cards and hands as values of a sentence or an error. They are spelled only when it is shown."""

from dataclasses import dataclass
from typing import NoReturn

from advisor.game.calls import CAPOT_LEVEL, Call, Word
from advisor.game.cards import SUITS, Card, Hand, Strain
from advisor.language import Phrase, _, joined

SYMBOLS = dict(zip(SUITS, "♠♥♦♣", strict=True))

_WORDS = {Word.PASS: _("pass"), Word.COINCHE: _("coinche"), Word.SURCOINCHE: _("surcoinche")}


class Value(Phrase):
    def __format__(self, _specification: str) -> NoReturn:
        raise TypeError("an f-string would lose the language: use `joined`, or else `translated`")


@dataclass(frozen=True)
class StrainText(Value):
    strain: Strain

    def in_language(self, language: str) -> str:
        return SYMBOLS.get(self.strain) or _("NT").in_language(language)

    def __str__(self) -> str:
        return self.strain.name


@dataclass(frozen=True)
class CallText(Value):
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
class RankText(Value):
    rank: str

    def in_language(self, language: str) -> str:
        letters = _("A K Q J").in_language(language).split()
        return dict(zip("AKQJ", letters, strict=True)).get(self.rank, self.rank)

    def __str__(self) -> str:
        return self.rank


@dataclass(frozen=True)
class CardText(Value):
    card: Card

    def in_language(self, language: str) -> str:
        return RankText(self.card.rank).in_language(language) + SYMBOLS[self.card.suit]

    def __str__(self) -> str:
        return str(self.card)


@dataclass(frozen=True)
class HandText(Value):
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
class Named(Value):
    """Calls or cards in an error. In English they are spelled as they are typed."""

    items: tuple[Call | Card, ...]

    def in_language(self, language: str) -> str:
        if language == "en":
            return str(self)
        texts = (CardText(item) if isinstance(item, Card) else CallText(item) for item in self.items)
        return joined(" ", texts).in_language(language)

    def __str__(self) -> str:
        return " ".join(map(str, self.items))


def named(*items: Call | Card) -> Phrase:
    return Named(items)


def named_in_quotes(*items: Call | Card) -> Phrase:
    return joined("", ['"', Named(items), '"'])
