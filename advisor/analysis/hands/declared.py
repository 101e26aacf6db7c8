"""What each of many hands can declare in a suit contract. This needs NumPy, but no kernels."""

from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from advisor.answer.declarations import DeclarationChances
from advisor.game.cards import SUITS
from advisor.game.declarations import CARRE, EVERY_SUIT, KINDS
from advisor.game.holdings import KING_AND_QUEEN, free_for_sequences, scoring_ranks, sequences
from advisor.game.rules import Rules

Hands: TypeAlias = NDArray[np.uint32]  # each is the `bits` of a `Hand`
Marks: TypeAlias = NDArray[np.uint8]

# A hand's marks are a byte: a bit for each of `KINDS`, and then one for belote in each suit.
KIND_MARKS = {kind: 1 << place for place, kind in enumerate(KINDS)}
BELOTE_MARKS = {suit: 1 << len(KINDS) + suit for suit in SUITS}

_BYTES = np.arange(256)


@lru_cache(maxsize=16)
def _tables(rules: Rules) -> tuple[Marks, int]:
    """The marks of each holding's sequences, and the ranks whose carrés score."""
    kinds = [{kind for kind, _run, _points in sequences(cards, rules)} for cards in range(256)]
    return np.array([sum(1 << kind for kind in held) for held in kinds], np.uint8), sum(scoring_ranks(rules))


def _carre_ranks(hands: Hands) -> Hands:
    """The ranks that are held in all four suits, as one suit's bits."""
    in_two_suits = hands & hands >> 16
    return np.asarray(in_two_suits & in_two_suits >> 8, np.uint32)


def _belote_suits(hands: Hands) -> Hands:
    """A bit for each suit that has both king and queen."""
    queens = hands & hands >> 1 & np.uint32((KING_AND_QUEEN & KING_AND_QUEEN >> 1) * EVERY_SUIT)
    gathered = (queens >> 5) * np.uint32(0x10204080)  # the product has the four queens' bits as its top four
    return np.asarray(gathered >> 28, np.uint32)


def _in_any_suit(by_suit: Hands) -> Marks:
    halves = by_suit | by_suit >> 16
    return (halves | halves >> 8).astype(np.uint8)


def marks_of(hands: Hands, rules: Rules, suits: int = 0xFFFFFFFF) -> Marks:
    """Sequences are looked for only among the cards `suits`."""
    by_holding, ranks = _tables(rules)
    carres = _carre_ranks(hands) & np.uint32(ranks)
    free = free_for_sequences(hands & np.uint32(suits), carres * np.uint32(EVERY_SUIT), rules)
    found = by_holding[free.view(np.uint8)].view(np.uint32)
    if rules.belote:
        found |= _belote_suits(hands) << len(KINDS)
    marks: Marks = _in_any_suit(found) | (carres > 0) * np.uint8(KIND_MARKS[CARRE])
    return marks


def mark_sums(hands: NDArray[np.int32], weights: NDArray[np.int32], rules: Rules) -> NDArray[np.float64]:
    """By seat and byte of marks, the weight of the deals."""
    marks = marks_of(np.ascontiguousarray(hands).view(np.uint32), rules)
    every = weights.astype(float)
    return np.array([np.bincount(own, every, len(_BYTES)) for own in marks], float)


def declaration_chances(by_seat: NDArray[np.float64], place: int) -> DeclarationChances:
    """The chance of each kind of declaration in a hand, from the sums of `mark_sums`."""
    sums = by_seat[place]

    def chance(mark: int) -> float:
        return float(sums[_BYTES & mark > 0].sum() / sums.sum())

    terz, fifty, hundred, carre = map(chance, KIND_MARKS.values())
    belote = {suit.name: chance(mark) for suit, mark in BELOTE_MARKS.items()}
    return {"terz": terz, "fifty": fifty, "hundred": hundred, "carre": carre, "belote": belote}
