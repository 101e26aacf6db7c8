"""Plays deals for a contract that needs every trick: the declarers for all eight, and the defenders for one.

Such a playout ends with the first trick that the declarers lose, and most end early. So positions wait
on a stack, a vector of them plays one trick, and only those that are still alive go back.
"""

from collections.abc import Callable, Sequence
from functools import reduce
from operator import or_
from typing import Generic, NamedTuple

from kernels.deals.cards import NO_TRUMP, STRAINS, SUITS, TRUMPS
from kernels.play.capot_policy import NO_TRUMP_CAPOT_POLICY, SUIT_CAPOT_POLICY
from kernels.play.layout import Dealt
from kernels.play.maxims import Policy
from kernels.play.position import POSITION_ROWS, Position, after_trick, opening
from kernels.play.tricks import Duties
from kernels.simd.arrays import Field, Words
from kernels.simd.compiled import kernel
from kernels.simd.cpu import WIDTH
from kernels.simd.lanes import Lanes, Mask, bytes_popcount, bytes_where, where
from kernels.simd.packing import Packed, append, is_due, new_packed, pop
from kernels.simd.tracing import Array, Index, each, lane_code, lane_numbers

# Added to the result of a deal's usual playout, if the declarers take every trick in this one.
CAPOT_MADE = 1 << 8

# The row of a stack, after a position's own, that says where in the results it belongs.
_ORIGIN = POSITION_ROWS

# A byte each: the best one, three, five and seven trumps.
_TOP_TRUMPS = 0x7F1F0701


class _Waiting(NamedTuple, Generic[Field]):
    suits: Packed[Field]
    no_trump: Packed[Field]
    made: Packed[Field]  # the origins of the capots made


def _has_a_trump_trick(defender: Lanes, declarers: Lanes) -> Mask:
    """Each of a defender's trumps must fall under a higher one of the declarers', and no two in the same trick."""
    own, theirs = (bytes_popcount((hand & TRUMPS) * 0x01010101 & _TOP_TRUMPS) for hand in (defender, declarers))
    return bytes_where(own, ">", theirs).any()


def _is_hopeless(hands: Sequence[Lanes], side: Index) -> Mask:
    """Whether no play at all can make a capot with these trumps."""
    first_side_declares = side.spread().none()
    declarers = where(first_side_declares, hands[0] | hands[2], hands[1] | hands[3])
    defenders = (where(first_side_declares, hands[seat + 1], hands[seat]) for seat in (0, 2))
    return reduce(or_, (_has_a_trump_trick(defender, declarers) for defender in defenders))


@lane_code
def _admit(deals: Array, side: Index, waiting: _Waiting[Array], first: Index, count: Index) -> None:
    dealt = Dealt.of(deals.block(first))
    deal = first.spread() + lane_numbers()

    def push(stack: Packed[Array], hands: Sequence[Lanes], strain: Index, wanted: Mask) -> None:
        origin = ((side * STRAINS + strain) * deals.row_length).spread() + deal
        append(stack, [*opening(hands, side).flat(), origin], wanted)

    is_dealt = deal < count.spread()
    with each(SUITS) as suit:
        hands = dealt.with_trumps(suit)
        push(waiting.suits, hands, suit, is_dealt & ~_is_hopeless(hands, side))
    push(waiting.no_trump, dealt.plain, Index(NO_TRUMP), is_dealt)


def _one_trick(policy: Policy) -> Callable[..., None]:
    @lane_code
    def play(stack: Packed[Array], taken: Index, duties: Duties[Index], made: Packed[Array]) -> None:
        """Play one trick in the positions that have just been taken off the top of the stack."""
        block = stack.items.block(stack.length.index(0))
        position = after_trick(Position.of(block), policy, duties)
        origin = block[_ORIGIN]
        alive = position.leader_declares.any() & (lane_numbers() < taken.spread())
        over = position.hands[0].none()
        append(stack, [*position.flat(), origin], alive & ~over)
        append(made, [origin], alive & over)

    return play


_suit_trick = _one_trick(SUIT_CAPOT_POLICY)
_no_trump_trick = _one_trick(NO_TRUMP_CAPOT_POLICY)


@kernel
def _play_for_capots(
    deals: Words, sides: Words, duties: Duties[int], results: Words, count: int, waiting: _Waiting[Words]
) -> None:
    suits, no_trump, made = waiting
    for first in range(0, count, WIDTH):
        for side in sides:
            _admit(deals, side, waiting, first, count)
        is_last = first + WIDTH >= count
        while is_due(suits, is_last):
            _suit_trick(suits, pop(suits), duties, made)
        while is_due(no_trump, is_last):
            _no_trump_trick(no_trump, pop(no_trump), duties, made)
        for place in range(made.length[0]):
            results[made.items[0, place]] |= CAPOT_MADE
        made.length[0] = 0


def play_for_capots(deals: Words, sides: Words, duties: Duties[int], results: Words, count: int) -> None:
    """Add `CAPOT_MADE` to `results[side]` where a capot bid makes. Its rows are as long as those of `deals`."""
    assert results.shape[-1] == deals.shape[-1]
    waiting = _Waiting(
        suits=new_packed(_ORIGIN + 1, SUITS * len(sides)),
        no_trump=new_packed(_ORIGIN + 1, len(sides)),
        made=new_packed(1, STRAINS * len(sides) + 2),
    )
    _play_for_capots(deals, sides, duties, results.reshape(-1), count, waiting)
