"""Which hands fit a description, found by testing every one. This needs NumPy, but not Numba."""

from collections.abc import Iterable
from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from advisor.game.cards import DECK, HAND_SIZE, SUITS, Card, Hand
from advisor.game.holdings import free_for_sequences
from advisor.game.rules import Rules
from advisor.notation.conditions import Combination, Count, Declares, Description, Lacks, cards_of

Hands: TypeAlias = NDArray[np.uint32]  # each is the `bits` of a `Hand`

_SEQUENCES = (Combination.TERZ, Combination.FIFTY, Combination.HUNDRED)
_SHORTEST_RUN = 3


def fitting_hands(description: Description, rules: Rules, elsewhere: Iterable[Card] = ()) -> Hands:
    """Every hand of eight that fits, and has none of the cards that are `elsewhere`."""
    held, conditions = description
    barred = Hand.of([*elsewhere, *(each.card for each in conditions if isinstance(each, Lacks))])
    if held & barred:
        return np.zeros(0, np.uint32)
    free = [card.bit for card in DECK if not card.bit & (held.bits | barred.bits)]
    hands = _choices(free, HAND_SIZE - len(held)) | np.uint32(held.bits)
    for condition in conditions:
        if isinstance(condition, Count):
            hands = hands[_has_count(hands, condition)]
    for condition in conditions:  # last, since they are the slower to test
        if isinstance(condition, Declares):
            hands = hands[_declares(hands, condition, rules) == condition.held]
    return hands


def _choices(bits: list[int], count: int) -> Hands:
    """Every set of `count` of the bits, put together from the subsets of each half."""
    halves = []
    for half in (bits[::2], bits[1::2]):
        subsets = np.zeros(1, np.uint32)
        for bit in half:
            subsets = np.concatenate([subsets, subsets | np.uint32(bit)])
        halves.append([subsets[np.bitwise_count(subsets) == size] for size in range(count + 1)])
    pairs = [(one[:, None] | other).ravel() for one, other in zip(halves[0], reversed(halves[1]), strict=True)]
    return np.concatenate([np.zeros(0, np.uint32), *pairs])


def _has_count(hands: Hands, count: Count) -> NDArray[np.bool_]:
    held = np.bitwise_count(hands & np.uint32(cards_of(count.kind).bits))
    fits: NDArray[np.bool_] = (count.least <= held) & (held <= count.most)
    return fits


@lru_cache(maxsize=16)
def _has_sequence(combination: Combination, rules: Rules) -> NDArray[np.bool_]:
    """By the byte of a suit, whose bits are in the order of sequences."""

    def counts(length: int) -> bool:
        kind = min(length - _SHORTEST_RUN, len(_SEQUENCES) - 1)
        is_whole_suit = length == HAND_SIZE and rules.eight_card_run is not None
        scores = kind >= 0 and bool(rules.eight_card_run if is_whole_suit else rules.sequences[kind])
        return scores and combination in (_SEQUENCES[kind], Combination.ANY)

    return np.array([any(counts(len(run)) for run in f"{holding:b}".split("0")) for holding in range(256)])


def _declares(hands: Hands, wanted: Declares, rules: Rules) -> NDArray[np.bool_]:
    """As in a suit contract."""
    suits = SUITS if wanted.suit is None else [wanted.suit]
    if wanted.combination is Combination.BELOTE:
        pair = np.uint32(Hand.of(Card(rank, suits[0]) for rank in "KQ").bits)
        return np.asarray((hands & pair == pair) & (rules.belote > 0))
    scoring = sum(Card(rank, SUITS[0]).bit for rank, points in rules.carres.items() if points)
    carres = hands & hands >> 8 & hands >> 16 & hands >> 24 & np.uint32(scoring)
    found: NDArray[np.bool_] = (carres > 0) & (wanted.combination in (Combination.CARRE, Combination.ANY))
    for suit in suits if wanted.combination is not Combination.CARRE else ():
        holdings = free_for_sequences(hands >> 8 * int(suit), carres, rules)
        found |= _has_sequence(wanted.combination, rules)[holdings.astype(np.uint8)]
    return found
