"""Many hands, as a crib sheet counts them."""

from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from advisor.game.cards import SUITS, Card, Strain
from advisor.game.holdings import KING_AND_QUEEN, free_for_sequences, honours, runs, scoring_ranks, trump_strength
from advisor.game.rules import Rules
from kernels.simd.arrays import Words

Numbers: TypeAlias = NDArray[np.integer]

_ACE, _TEN = (Card(rank, Strain.S).bit for rank in ("A", "10"))
_HONOURS = np.array([honours(cards) for cards in range(256)], np.int8)
_STRENGTHS = np.array([trump_strength(cards) for cards in range(256)], np.int32)


class Shapes(NamedTuple):
    suit: Numbers
    honours: Numbers  # a place in `HONOURS`
    trumps: Numbers
    side_aces: Numbers
    aces: Numbers
    tens: Numbers
    has_king_or_queen: NDArray[np.bool_]  # of trumps
    bonuses: Numbers  # by hand, how many of each of `BONUSES`


@lru_cache(maxsize=16)
def _runs(rules: Rules) -> Numbers:
    return np.array([runs(cards, rules) for cards in range(256)], np.int8)


def shapes_of(hands: Words, rules: Rules, trump_suit: Numbers | None = None) -> Shapes:
    """The shapes of the hands with these suits as trumps, or else with each hand's own best."""
    holdings = np.stack([(hands >> 8 * int(suit)).astype(np.uint8) for suit in SUITS])
    suit = _STRENGTHS[holdings].argmax(axis=0) if trump_suit is None else trump_suit
    trumps = np.take_along_axis(holdings, suit[None], axis=0)[0]
    carres = np.bitwise_and.reduce(holdings) & np.uint8(sum(scoring_ranks(rules)))
    sequences = _runs(rules)[free_for_sequences(holdings, carres, rules)].sum(axis=0, dtype=np.int8)
    if trump_suit is None and rules.no_trump:
        carres &= ~np.uint8(_ACE)  # four aces have lines of their own, in no-trump
    belote = (trumps & KING_AND_QUEEN == KING_AND_QUEEN) & (rules.belote > 0)
    aces, tens = ((holdings & rank > 0).sum(axis=0, dtype=np.int8) for rank in (_ACE, _TEN))
    bonuses = np.column_stack([sequences, np.bitwise_count(carres), belote])
    side_aces = aces - (trumps & _ACE > 0)
    has_king_or_queen = trumps & KING_AND_QUEEN > 0
    return Shapes(suit, _HONOURS[trumps], np.bitwise_count(trumps), side_aces, aces, tens, has_king_or_queen, bonuses)
