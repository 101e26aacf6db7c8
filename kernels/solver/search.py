"""The exact worth of a position with all hands open.

A position's *worth* is for the side on lead: the card points that it takes from here on, with the last trick's, plus
its prize if it takes every trick, or less the other side's if they do.
"""

from typing import NamedTuple

import numpy as np

from kernels.simd.arrays import Sums
from kernels.simd.cache import inlined, kernel
from kernels.solver.rules import LAST_TRICK, Rules, beating, distinct, legal, points_of, strongest, suit_of

CAPOT_PRIZE = 90

_UNBOUNDED = 511


class Position(NamedTuple):
    """The hands run from the leader of the trick in progress, and still hold their cards that are in it."""

    first: int
    second: int
    third: int
    fourth: int
    given: int  # the cards that are in the trick
    our_prize: int  # for a capot: 0 once the other side has a trick. Below 0, a side is better off without one
    their_prize: int


class Solver(NamedTuple):
    """What it finds in one layout serves for all others. It must not be shared by threads."""

    rules: Rules
    table: Sums


def new_solver(rules: Rules, tricks: int) -> Solver:
    """For positions with about so many tricks left."""
    return Solver(rules, np.zeros((1 << min(2 * tricks + 5, 18), 2), np.int64))


@inlined
def _choices(rules: Rules, cards: int, given: int, live: int) -> int:
    return cards & given or distinct(rules, cards, live)


@kernel
def bound(solver: Solver, at: Position, total: int, need: int) -> int:
    """At least `need` if the position is worth that, and then a lower bound on its worth. Otherwise an upper bound.

    `total` is all the card points that are left, with the last trick's.
    """
    rules, table = solver
    if at.first == 0:
        return LAST_TRICK + at.our_prize
    if min(at.our_prize, at.their_prize) >= 0:
        if need <= -at.their_prize:
            return -at.their_prize
        if need > total + at.our_prize:
            return total + at.our_prize
    live = at.first | at.second | at.third | at.fourth
    key = (at.first | at.second) << 32 | live
    check = ((at.first | at.third) << 4 | np.sign(at.our_prize) + 1 << 2 | np.sign(at.their_prize) + 1) << 20
    slot = (key + check * 0x2545F491) * 0x61C8864680B583EB >> 40 & len(table) - 1
    least, most = -_UNBOUNDED, _UNBOUNDED
    if at.given == 0 and table[slot, 0] == key and table[slot, 1] >> 20 << 20 == check:
        least, most = (table[slot, 1] >> 10 & 1023) - _UNBOUNDED, (table[slot, 1] & 1023) - _UNBOUNDED
        if least >= need:
            return least
        if most < need:
            return most
    best = -_UNBOUNDED
    leads = _choices(rules, at.first, at.given, live)
    while leads and best < need:
        a = strongest(leads)
        leads ^= a
        led, over_a, after_a = suit_of(a), beating(rules, a), _UNBOUNDED
        seconds = _choices(rules, legal(rules, at.second, led, over_a, False), at.given, live)
        while seconds and after_a >= need:
            b = strongest(seconds)
            seconds ^= b
            winner_b, over_b = (1, beating(rules, b)) if b & over_a else (0, over_a)
            after_b = -_UNBOUNDED
            thirds = _choices(rules, legal(rules, at.third, led, over_b, winner_b == 0), at.given, live)
            while thirds and after_b < need:
                c = strongest(thirds)
                thirds ^= c
                winner_c, over_c = (2, beating(rules, c)) if c & over_b else (winner_b, over_b)
                after_c = _UNBOUNDED
                fourths = _choices(rules, legal(rules, at.fourth, led, over_c, winner_c == 1), at.given, live)
                while fourths and after_c >= need:
                    d = strongest(fourths)
                    fourths ^= d
                    winner = 3 if d & over_c else winner_c
                    gain = points_of(rules, a) + points_of(rules, b) + points_of(rules, c) + points_of(rules, d)
                    w, x, y, z = at.first ^ a, at.second ^ b, at.third ^ c, at.fourth ^ d
                    if winner & 2:
                        w, x, y, z = y, z, w, x
                    rest = total - gain
                    if winner & 1:
                        found = rest - bound(solver, Position(x, y, z, w, 0, at.their_prize, 0), rest, rest - need + 1)
                    else:
                        found = gain + bound(solver, Position(w, x, y, z, 0, at.our_prize, 0), rest, need - gain)
                    after_c = min(after_c, found)
                after_b = max(after_b, after_c)
            after_a = min(after_a, after_b)
        best = max(best, after_a)
    if at.given == 0:
        least, most = (best, most) if best >= need else (least, best)
        table[slot, 0], table[slot, 1] = key, check | least + _UNBOUNDED << 10 | most + _UNBOUNDED
    return best


@inlined
def worth(solver: Solver, at: Position, total: int, guess: int) -> int:
    """The nearer the guess, the sooner it is found."""
    least, most = -_UNBOUNDED, _UNBOUNDED
    while least < most:
        need = max(guess, least + 1)
        guess = bound(solver, at, total, need)
        least, most = (guess, most) if guess >= need else (least, guess)
    return least
