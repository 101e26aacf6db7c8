"""What each of many hands can declare in a suit contract. This needs NumPy, but no kernels."""

from functools import lru_cache, reduce
from operator import and_
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from advisor.answer.declarations import DeclarationChances
from advisor.game.cards import SUITS
from advisor.game.declarations import CARRE, KINDS
from advisor.game.holdings import KING_AND_QUEEN, free_for_sequences, scoring_ranks, sequences
from advisor.game.rules import Rules
from kernels.deals.marks import MarkTables

Hands: TypeAlias = NDArray[np.uint32]  # each is the `bits` of a `Hand`
Marks: TypeAlias = NDArray[np.uint8]

# A hand's marks are a byte: a bit for each of `KINDS`, and then one for belote in each suit.
KIND_MARKS = {kind: 1 << place for place, kind in enumerate(KINDS)}
BELOTE_MARKS = {suit: 1 << len(KINDS) + suit for suit in SUITS}

_BYTES = np.arange(256)


@lru_cache(maxsize=16)
def mark_tables(rules: Rules) -> MarkTables:
    kinds = [{kind for kind, _run, _points in sequences(cards, rules)} for cards in range(len(_BYTES))]
    has_belote = (_BYTES & KING_AND_QUEEN == KING_AND_QUEEN) * bool(rules.belote)
    carres = _BYTES & sum(scoring_ranks(rules))
    return MarkTables(
        sequences=np.array([sum(1 << kind for kind in held) for held in kinds], np.uint8),
        belotes=np.array([has_belote * mark for mark in BELOTE_MARKS.values()], np.uint8),
        carres=(carres > 0) * np.uint8(KIND_MARKS[CARRE]),
        free=free_for_sequences(np.full_like(carres, 0xFF), carres, rules).astype(np.uint8),
    )


def marks_of(hands: Hands, rules: Rules, suits: int = 0xFFFFFFFF) -> Marks:
    """Sequences are looked for only among the cards `suits`."""
    tables = mark_tables(rules)
    holdings = [(hands >> 8 * suit).astype(np.uint8) for suit in SUITS]
    in_all_suits = reduce(and_, holdings)
    marks = tables.carres.take(in_all_suits)
    free = tables.free.take(in_all_suits)
    for suit, holding in zip(SUITS, holdings, strict=True):
        marks |= tables.sequences.take(holding & free & np.uint8(suits >> 8 * suit & 0xFF))
        marks |= tables.belotes[suit].take(holding)
    return marks


def declaration_chances(by_seat: NDArray[np.float64], place: int) -> DeclarationChances:
    """The chance of each kind of declaration in a hand, from the sums of `weight_by_marks`."""
    sums = by_seat[place]

    def chance(mark: int) -> float:
        return float(sums[_BYTES & mark > 0].sum() / sums.sum())

    terz, fifty, hundred, carre = map(chance, KIND_MARKS.values())
    belote = {suit.name: chance(mark) for suit, mark in BELOTE_MARKS.items()}
    return {"terz": terz, "fifty": fifty, "hundred": hundred, "carre": carre, "belote": belote}
