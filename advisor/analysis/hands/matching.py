"""Which hands fit a description, found by testing every one. This needs NumPy, but no kernels."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from advisor.analysis.hands.declared import BELOTE_MARKS, KIND_MARKS, Hands, marks_of
from advisor.game.cards import DECK, HAND_SIZE, SUITS, Card, Hand
from advisor.game.conditions import Combination, Count, Declares, Description, Lacks, cards_of
from advisor.game.rules import Rules
from advisor.stopping import check_stop

_HANDS_IN_CACHE = 32_768


def fitting_hands(description: Description, rules: Rules, elsewhere: Iterable[Card] = ()) -> Hands:
    """Every hand of eight that fits, and has none of the cards that are `elsewhere`."""
    held, conditions = description
    barred = Hand.of([*elsewhere, *(each.card for each in conditions if isinstance(each, Lacks))])
    if held & barred:
        return np.zeros(0, np.uint32)
    free = [card.bit for card in DECK if not card.bit & (held.bits | barred.bits)]
    check_stop()
    hands = _choices(free, HAND_SIZE - len(held)) | np.uint32(held.bits)
    for condition in conditions:
        if isinstance(condition, Count):
            check_stop()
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


def _declares(hands: Hands, wanted: Declares, rules: Rules) -> NDArray[np.bool_]:
    """Which hands meet a condition on declarations, as they count in a suit contract."""
    if wanted.combination is Combination.BELOTE:
        mark = BELOTE_MARKS[wanted.suit or SUITS[0]]
    else:
        mark = sum(
            mark for kind, mark in KIND_MARKS.items() if wanted.combination in (Combination(kind), Combination.ANY)
        )
    suits = Hand.of(DECK) if wanted.suit is None else cards_of(wanted.suit)
    fits = []
    for block in np.array_split(hands, len(hands) // _HANDS_IN_CACHE + 1):
        check_stop()
        fits.append(marks_of(block, rules, suits.bits) & mark > 0)
    return np.concatenate(fits)
