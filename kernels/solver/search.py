"""The exact worth of a position with all hands open.

A position's *worth* is for the side on lead: the card points that it takes from here on, with the last trick's, plus
its prize if it takes every trick, or less the other side's if they do.
"""

from typing import NamedTuple

import numpy as np

from kernels.simd.arrays import Sums, Words, aligned_zeros
from kernels.simd.compiled import kernel, step
from kernels.simd.cpu import WIDTH
from kernels.solver.last_tricks import last_two_in_a_suit, last_two_in_no_trump
from kernels.solver.ordering import best_reply, masters_of, next_card, promising_leads, unbeaten_by
from kernels.solver.rules import (
    LAST_TRICK,
    POINTS_OF_TRUMPS,
    UNBOUNDED,
    Position,
    Rules,
    beating,
    distinct,
    legal,
    points_of,
    strongest,
    suit_of,
)

CAPOT_PRIZE = 90

_ANY_CARD = -1
_BOUND_BITS = 10
_BOUND_MASK = (1 << _BOUND_BITS) - 1


class Solver(NamedTuple):
    """What it finds in one layout serves for all others. It must not be shared by threads."""

    rules: Rules
    table: Sums  # two words a slot, for a position between tricks: its key, and the rest of its key with its bounds
    scratch: Words


def new_solver(rules: Rules, tricks: int) -> Solver:
    """For positions with about so many tricks left."""
    slots = 1 << min(2 * tricks + 3, 16)
    return Solver(rules, aligned_zeros((2 * slots,), np.int64), aligned_zeros((WIDTH,), np.int32))


@step
def _key_of(at: Position, live: int) -> tuple[int, int]:
    """Two words that say who holds each card, and which prizes are at stake. The second has room for two bounds."""
    prizes = np.sign(at.our_prize) + 1 << 2 | np.sign(at.their_prize) + 1
    return (at.first | at.second) << 32 | live, ((at.first | at.third) << 4 | prizes) << 2 * _BOUND_BITS


@step
def _slot_of(table: Sums, key: int, check: int) -> int:
    """Where a position's two words are. The factors only scatter them."""
    return (key + check * 0x2545F491) * 0x61C8864680B583EB >> 40 & len(table) - 2


@step
def _packed(least: int, most: int) -> int:
    return least + UNBOUNDED << _BOUND_BITS | most + UNBOUNDED


@step
def _unpacked(bounds: int) -> tuple[int, int]:
    return (bounds >> _BOUND_BITS) - UNBOUNDED, (bounds & _BOUND_MASK) - UNBOUNDED


@step
def _top_trumps(rules: Rules, side: int, others: int) -> int:
    """Those above all the other side's, which are sure to come home."""
    return side & rules.trumps & strongest(others & rules.trumps) - 1


@step
def _choices(rules: Rules, cards: int, given: int, live: int) -> int:
    return cards & given or distinct(rules, cards, live)


@step
def _has_two_cards(hand: int) -> bool:
    rest = hand & hand - 1
    return rest != 0 and rest & rest - 1 == 0


@kernel
def bound(solver: Solver, at: Position, total: int, need: int) -> int:
    """At least `need` if the position is worth that, and then a lower bound on its worth. Otherwise an upper bound.

    `total` is all the card points that are left, with the last trick's.
    """
    rules, table, scratch = solver
    first, second, third, fourth, given, our_prize, their_prize = at
    if first == 0:
        return LAST_TRICK + our_prize

    our_tops = _top_trumps(rules, first | third, second | fourth)
    their_tops = _top_trumps(rules, second | fourth, first | third)
    if our_tops:
        their_prize = 0
    if their_tops:
        our_prize = 0
    least = int(POINTS_OF_TRUMPS[our_tops]) - max(their_prize, 0) + min(our_prize, 0)
    most = total - int(POINTS_OF_TRUMPS[their_tops]) + max(our_prize, 0) - min(their_prize, 0)
    if least >= need or most < need:
        return least if least >= need else most

    live = first | second | third | fourth
    key, check = _key_of(Position(first, second, third, fourth, given, our_prize, their_prize), live)
    slot = _slot_of(table, key, check)
    bounds = table[slot + 1] ^ check
    if given == 0 and table[slot] == key and bounds >> 2 * _BOUND_BITS == 0:
        least, most = _unpacked(bounds)
        if least >= need or most < need:
            return least if least >= need else most

    # The trick's cards are a, b, c and d. After each, `over` has the cards that would beat the trick so far, and
    # `winner` is the place of the player who is winning it.
    masters = masters_of(live)
    followed, winning_leads = promising_leads(rules, at)
    leads = _choices(rules, first, given, live)
    best = -UNBOUNDED
    while leads and best < need:
        a = next_card(rules, leads & followed or leads, winning_leads, 0)
        leads ^= a
        led = suit_of(a)
        over_a = beating(rules, a)
        past_fourth = unbeaten_by(rules, fourth, led)
        winning_seconds = over_a & unbeaten_by(rules, third, led)
        if best_reply(rules, fourth, led) & winning_seconds:
            winning_seconds = _ANY_CARD
        seconds = _choices(rules, legal(rules, second, led, over_a, False), given, live)
        after_a = UNBOUNDED
        while seconds and after_a >= need:
            b = next_card(rules, seconds, winning_seconds, masters)
            seconds ^= b
            winner_b = 1 if b & over_a else 0
            over_b = beating(rules, b) if b & over_a else over_a
            winning_thirds = _ANY_CARD if winner_b == 0 and a & past_fourth else over_b & past_fourth
            thirds = _choices(rules, legal(rules, third, led, over_b, winner_b == 0), given, live)
            after_b = -UNBOUNDED
            while thirds and after_b < need:
                c = next_card(rules, thirds, winning_thirds, masters)
                thirds ^= c
                winner_c = 2 if c & over_b else winner_b
                over_c = beating(rules, c) if c & over_b else over_b
                fourths = _choices(rules, legal(rules, fourth, led, over_c, winner_c == 1), given, live)
                after_c = UNBOUNDED
                while fourths and after_c >= need:
                    d = next_card(rules, fourths, _ANY_CARD if winner_c == 1 else over_c, masters)
                    fourths ^= d
                    winner = 3 if d & over_c else winner_c
                    gain = points_of(rules, a) + points_of(rules, b) + points_of(rules, c) + points_of(rules, d)
                    rest = total - gain
                    w = first ^ a
                    x = second ^ b
                    y = third ^ c
                    z = fourth ^ d
                    if winner & 2:
                        w, x, y, z = y, z, w, x
                    is_lost = winner & 1
                    later = (
                        Position(x, y, z, w, 0, their_prize, 0) if is_lost else Position(w, x, y, z, 0, our_prize, 0)
                    )
                    if _has_two_cards(w):
                        if rules.trumps:
                            last_two_in_a_suit(rules, later, rest, scratch)
                        else:
                            last_two_in_no_trump(rules, later, rest, scratch)
                        found = scratch[0]
                    else:
                        found = bound(solver, later, rest, rest - need + 1 if is_lost else need - gain)
                    after_c = min(after_c, rest - found if is_lost else gain + found)
                after_b = max(after_b, after_c)
            after_a = min(after_a, after_b)
        best = max(best, after_a)

    if given == 0:
        table[slot] = key
        table[slot + 1] = check | _packed(best if best >= need else least, most if best >= need else best)
    return best


@step
def worth(solver: Solver, at: Position, total: int, guess: int) -> int:
    """The nearer the guess, the sooner it is found. Strides grow until they pass it, and then halve what is left."""
    least = -UNBOUNDED
    most = UNBOUNDED
    need = guess
    stride = 0
    while least < most:
        found = bound(solver, at, total, need)
        if found >= need:
            least = found
            need = min(least + 1 + stride, (least + most + 1) // 2)
        else:
            most = found
            need = max(most - stride, (least + most + 1) // 2)
        stride += 3
    return least
