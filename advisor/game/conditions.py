"""What can be said of a hand without naming all its cards, and its canonical spelling."""

from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple, Self, TypeAlias

from advisor.game.cards import DECK, Card, Hand, Strain

_RANK_NAMES = {"A": "ace", "K": "king", "Q": "queen", "J": "jack", "10": "ten", "9": "nine", "8": "eight", "7": "seven"}
_SUIT_NAMES = {Strain.S: "spade", Strain.H: "heart", Strain.D: "diamond", Strain.C: "club"}


def cards_of(kind: str | Strain) -> Hand:
    """Every card of a rank or a suit."""
    return Hand.of(card for card in DECK if kind in card)


@dataclass(frozen=True)
class Count:
    """From `least` to `most` cards of a rank or a suit."""

    kind: str | Strain
    least: int
    most: int

    @property
    def amount(self) -> str:
        # "7 hearts" is a card, so that count is spelled as a range.
        if self.least == self.most and str(self.least) not in _RANK_NAMES:
            return str(self.least)
        return f"{self.least}+" if self.most == len(cards_of(self.kind)) else f"{self.least}-{self.most}"

    def __str__(self) -> str:
        name = _SUIT_NAMES[self.kind] if isinstance(self.kind, Strain) else _RANK_NAMES[self.kind]
        return f"{self.amount if self.most else 'no'} {name}{'' if self.amount == '1' else 's'}"


@dataclass(frozen=True)
class Lacks:
    card: Card

    def __str__(self) -> str:
        return f"no {self.card}"


class Combination(Enum):
    TERZ = "terz"
    FIFTY = "fifty"
    HUNDRED = "hundred"
    CARRE = "carre"
    BELOTE = "belote"
    ANY = "declarations"  # a sequence or a carré


@dataclass(frozen=True)
class Declares:
    """At least one such combination, or with `held` false, none."""

    combination: Combination
    suit: Strain | None = None
    held: bool = True

    def __str__(self) -> str:
        suit = "" if self.suit is None else f" {_SUIT_NAMES[self.suit]}s"
        return f"{'' if self.held else 'no '}{self.combination.value}{suit}"


Condition: TypeAlias = Count | Lacks | Declares


class Description(NamedTuple):
    """Cards that a hand holds, and conditions that it meets. It prints as text that reads back the same."""

    cards: Hand = Hand()
    conditions: tuple[Condition, ...] = ()

    def joined(self, more: Self) -> Self:
        conditions = tuple(dict.fromkeys(self.conditions + more.conditions))
        return type(self)(self.cards | more.cards, conditions)

    def __str__(self) -> str:
        return ", ".join(filter(None, map(str, (self.cards, *self.conditions))))
