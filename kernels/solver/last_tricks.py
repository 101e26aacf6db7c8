"""The exact worth of the last two tricks, with a lane for each of the 16 ways to play them.

A way has a bit for each player from the leader on, which says which of their two cards they play first. A search
would spend its time here on branches that the processor cannot foresee, and this has none.
"""

from collections.abc import Callable
from typing import Any

from kernels.deals.cards import ACES, EVERY_SUIT, SEATS, TRUMPS, suits_of
from kernels.play.tricks import Duties, Trick
from kernels.simd.cpu import WIDTH
from kernels.simd.lanes import Lanes, lanes, lowest_bit, maximum, minimum, where
from kernels.simd.registers import shuffled
from kernels.simd.tracing import Array, Index, lane_code, lane_numbers
from kernels.solver.rules import NO_TRUMP_POINTS, SIDE_POINTS, TRUMP_POINTS, UNBOUNDED


def _points(cards: Lanes, no_trump: bool) -> Lanes:
    tables = [NO_TRUMP_POINTS] * 4 if no_trump else [TRUMP_POINTS] + [SIDE_POINTS] * 3
    by_suit = lanes(0)
    for place, points in enumerate(zip(*tables, strict=True)):
        by_suit += suits_of(cards & ACES << place) & int.from_bytes(points, "little")
    return by_suit * EVERY_SUIT >> 24  # one multiply sums the bytes


def _worth_of(ways: Lanes, at: Any, total: Index, duties: Duties[Index], no_trump: bool) -> Lanes:
    """A way is as bad as can be for the first player whose card in it is not legal."""
    hands = [hand.spread() for hand in at[:SEATS]]
    cards = [where((ways & 1 << player).any(), hand & hand - 1, lowest_bit(hand)) for player, hand in enumerate(hands)]
    trick = Trick.opened(cards[0], no_trump, duties)
    is_legal = {}
    for player in range(1, SEATS):
        is_legal[player] = (trick.legal(hands[player]) & cards[player]).any()
        trick = trick.after(cards[player])
    first, second, third, fourth = (hand ^ card for hand, card in zip(hands, cards, strict=True))
    is_theirs = trick.winner_is_odd
    lead = where(trick.winner_is_late, where(is_theirs, fourth, third), where(is_theirs, second, first))
    last_trick = first | second | third | fourth
    best = lowest_bit(last_trick & (suits_of(lead) | (0 if no_trump else TRUMPS)))
    last_is_theirs = (best & (second | fourth)).any()
    gain = _points(trick.cards, no_trump)
    worth = where(
        is_theirs,
        where(last_is_theirs, -at.their_prize.spread(), total.spread() - gain),
        where(last_is_theirs, gain, (total + at.our_prize).spread()),
    )
    for player in reversed(is_legal):
        worth = where(is_legal[player], worth, UNBOUNDED if player % 2 else -UNBOUNDED)
    return worth


def _minimax(worth_of: Callable[[Lanes], Lanes], ways: Lanes, player: int = 0) -> Lanes:
    """The worth of each way, if this player and the later ones choose their best cards instead."""
    if player == SEATS:
        return worth_of(ways)
    bit = 1 << player
    worth = _minimax(worth_of, ways, player + 1)
    if bit < WIDTH:
        with_other_card = Lanes(shuffled(worth.value, worth.value, [lane ^ bit for lane in range(WIDTH)]))
    else:
        with_other_card = _minimax(worth_of, ways | bit, player + 1)
    return (minimum if player % 2 else maximum)(worth, with_other_card)


def _solver(no_trump: bool) -> Callable[..., None]:
    def last_two_tricks(rules: Any, at: Any, total: Index, found: Array) -> None:
        """Write the position's worth to `found[0]`. It takes `Rules` and a `Position` with nothing given."""
        duties = Duties(rules.undertrump & 1, rules.beat_trump_lead & 1)
        found.only_block()[0] = _minimax(lambda ways: _worth_of(ways, at, total, duties, no_trump), lane_numbers())

    return lane_code(last_two_tricks)


last_two_in_a_suit = _solver(no_trump=False)
last_two_in_no_trump = _solver(no_trump=True)
