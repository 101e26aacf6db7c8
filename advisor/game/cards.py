"""Strains, cards and hands, and their canonical spelling."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple, Self

HAND_SIZE = 8

# In the order of sequences, lowest first; and in the order that a hand is written.
RANKS = ("7", "8", "9", "10", "J", "Q", "K", "A")
WRITTEN_RANKS = ("A", "10", "K", "Q", "J", "9", "8", "7")


class Strain(IntEnum):
    S = 0
    H = 1
    D = 2
    C = 3
    NT = 4


SUITS = (Strain.S, Strain.H, Strain.D, Strain.C)


class Card(NamedTuple):
    rank: str
    suit: Strain

    @property
    def bit(self) -> int:
        return 1 << 8 * self.suit + RANKS.index(self.rank)

    def __str__(self) -> str:
        return self.rank + self.suit.name


DECK = tuple(Card(rank, suit) for suit in SUITS for rank in WRITTEN_RANKS)
_BITS = {card: card.bit for card in DECK}


@dataclass(frozen=True, repr=False)
class Hand:
    """A set of cards. It iterates and prints in the canonical order."""

    bits: int = 0

    @classmethod
    def of(cls, cards: Iterable[Card]) -> Self:
        return cls(sum({_BITS[card] for card in cards}))

    def __iter__(self) -> Iterator[Card]:
        return (card for card, bit in _BITS.items() if self.bits & bit)

    def __len__(self) -> int:
        return self.bits.bit_count()

    def __contains__(self, card: object) -> bool:
        return isinstance(card, Card) and bool(self.bits & _BITS[card])

    def __or__(self, other: "Hand") -> "Hand":
        return Hand(self.bits | other.bits)

    def __sub__(self, other: "Hand") -> "Hand":
        return Hand(self.bits & ~other.bits)

    def __and__(self, other: "Hand") -> "Hand":
        return Hand(self.bits & other.bits)

    def __str__(self) -> str:
        return " ".join(map(str, self))

    def __repr__(self) -> str:
        return f"<Hand {self}>"
