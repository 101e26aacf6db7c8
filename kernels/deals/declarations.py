"""Sequences, carrés and belote: what each hand holds, and which side counts it."""

from collections.abc import Mapping, Sequence
from functools import reduce
from typing import NamedTuple

from kernels.deals.cards import EVERY_SUIT, NO_TRUMP, SEATS, STRAINS, holds_all, one_down, one_up, ranks_of, union
from kernels.simd.arrays import Words, words
from kernels.simd.compiled import kernel
from kernels.simd.cpu import WIDTH
from kernels.simd.lanes import Lanes, Mask, bytes_where, lanes, maximum, minimum, popcount, top_bit_place, where
from kernels.simd.tracing import Array, Index, lane_code

# Places in the array of `bonus_values`, which are in tens. Each kind of carré has a value for each dealt bit.
_BELOTE = 0
_BELOTE_ALWAYS = 1
_SEQUENCES = 2
_CARRES = 5
_NO_TRUMP_CARRES = 13
_EIGHT_CARD_RUN = 21
_EIGHTS_CANCEL = 22
_CARRES_USE_CARDS = 23

# The dealt bits of the ranks that can make a carré, weakest first.
_CARRE_ORDER = {False: (5, 6, 3, 7, 2, 4), True: (2, 4, 5, 6, 3, 7)}
_KING_AND_QUEEN = 0b01100000
_FOUR_EIGHTS = EVERY_SUIT << 1
_FIVE_OR_MORE = 2  # its place among the sequences

# Declarations compare as integers: the value, then these bits, then the earlier seat in the last two.
_VALUE_SHIFT = 7
_IS_CARRE = 1 << 6
_RANK_SHIFT = 3
_IS_TRUMP = 1 << 2


def bonus_values(
    belote: int,
    belote_always: bool,
    sequences: Sequence[int],
    carres: Mapping[int, int],
    no_trump_carres: Mapping[int, int],
    *,
    eight_card_run: int | None = None,
    eights_cancel: bool = False,
    carre_cards_in_sequences: bool = False,
) -> Words:
    """The bonuses as kernels read them, from points. Carrés are keyed by their rank's dealt bit."""
    carre_points = [kind.get(bit, 0) for kind in (carres, no_trump_carres) for bit in range(8)]
    declared = (*sequences, *carre_points, sequences[-1] if eight_card_run is None else eight_card_run)
    switches = eights_cancel, not carre_cards_in_sequences
    return words([belote // 10, belote_always, *(points // 10 for points in declared), *switches])


def carres_that_count(values: Words) -> list[int]:
    """Their ranks, as bits of a dealt suit, the dearest first."""
    by_bit = {bit: max(values[_CARRES + bit], values[_NO_TRUMP_CARRES + bit]) for bit in range(8)}
    return sorted(filter(by_bit.get, by_bit), key=by_bit.__getitem__, reverse=True)


class Declarations(NamedTuple):
    total: Lanes
    best: Lanes
    best_tops: Lanes  # the top cards of the best sequences, where those are the best declaration

    @property
    def best_value(self) -> Lanes:
        return self.best >> _VALUE_SHIFT

    @property
    def best_rank(self) -> Lanes:
        """From 0 to 7: how well the best declaration does against another of its value and kind."""
        return self.best >> _RANK_SHIFT & 7


def _run_tops(cards: Lanes) -> list[Lanes]:
    """The top cards of the runs of three, of four, and of five or more."""
    three = cards & ~one_down(cards) & one_up(cards) & one_up(cards, 2)
    four = three & one_up(cards, 3)
    five = four & one_up(cards, 4)
    return [three ^ four, four ^ five, five]


def _is_one_suit(hand: Lanes) -> Mask:
    return bytes_where(hand, "==", -1).any()


def declarations(hand: Lanes, values: Array, no_trump: bool) -> Declarations:
    total = best = taken = lanes(0)
    for strength, bit in enumerate(_CARRE_ORDER[no_trump]):
        value = values[(_NO_TRUMP_CARRES if no_trump else _CARRES) + bit]
        counts = minimum(value, 1)  # 0 for a worthless carré; a mask would need a register, of which there are few
        held = holds_all(hand, EVERY_SUIT << bit)
        total += value & held
        best = maximum(best, (value << _VALUE_SHIFT | counts * (_IS_CARRE | strength << _RANK_SHIFT)) & held)
        taken |= counts * (EVERY_SUIT << bit) & held
    runs = []
    for length, tops in enumerate(_run_tops(hand & ~(taken & values[_CARRES_USE_CARDS].any()))):
        value = values[_SEQUENCES + length]
        # A whole suit has a worth of its own, but is compared as a run of five.
        worth = where(_is_one_suit(hand), values[_EIGHT_CARD_RUN], value) if length == _FIVE_OR_MORE else value
        total += popcount(tops) * worth
        rank = top_bit_place(ranks_of(tops) & 0xFF | 1)
        strength_of_run = (value << _VALUE_SHIFT | rank << _RANK_SHIFT) & (tops.any() & worth.any())
        best = maximum(best, strength_of_run)
        runs.append((strength_of_run, tops & EVERY_SUIT << rank))
    return Declarations(total, best, union([tops & (run.equals(best) & best.any()) for run, tops in runs]))


def belote(hand: Lanes, values: Array, suit: int) -> Lanes:
    return values[_BELOTE] & holds_all(hand, _KING_AND_QUEEN << 8 * suit)


def _counted(hands: Sequence[Lanes], held: Sequence[Declarations], values: Array, strain: int) -> Lanes:
    trumps = 0 if strain == NO_TRUMP else 0xFF << 8 * strain
    claims = [
        own.best | lanes(_IS_TRUMP) & (own.best_tops & trumps).any() | SEATS - 1 - seat for seat, own in enumerate(held)
    ]
    cancels = [
        (holds_all(hands[side], _FOUR_EIGHTS) | holds_all(hands[side + 2], _FOUR_EIGHTS)) & values[_EIGHTS_CANCEL].any()
        for side in (0, 1)
    ]
    first_side_counts = ((reduce(maximum, claims) & 1).any() | cancels[0]) & ~cancels[1]
    declared = [
        where(first_side_counts, held[0].total + held[2].total, 0),
        where(first_side_counts, 0, held[1].total + held[3].total),
    ]
    counted = declared[0] | declared[1] << 8
    if strain != NO_TRUMP:
        for seat, hand in enumerate(hands):
            stands = values[_BELOTE_ALWAYS].any() | declared[1 - seat % 2].none()
            counted |= (belote(hand, values, strain) & stands) << 16 + 8 * (seat % 2)
    return counted


@lane_code
def _declare(deals: Array, values: Array, bonuses: Array, first: Index) -> None:
    hands = [deals.block(first)[seat] for seat in range(SEATS)]
    held = {kind: [declarations(hand, values, kind) for hand in hands] for kind in (False, True)}
    for strain in range(STRAINS):
        bonuses.block(first)[strain] = _counted(hands, held[strain == NO_TRUMP], values, strain)


@kernel
def declare(deals: Words, values: Words, bonuses: Words, count: int) -> None:
    """Fill a row of `bonuses` for each strain with what counts there, in tens.

    From the lowest, the bytes are side 0's declarations, side 1's, side 0's belote and side 1's.
    """
    for first in range(0, count, WIDTH):
        _declare(deals, values, bonuses, first)
