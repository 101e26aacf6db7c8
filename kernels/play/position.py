"""A deal in play, and how it moves on by a trick.

Hands are laid out for play, and count from the leader of the trick in progress. They turn after each trick, so
deals with different leaders, and at different tricks, can share a vector.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Generic, NamedTuple, TypeAlias

from kernels.deals.cards import SEATS, union
from kernels.play.maxims import Policy
from kernels.play.tricks import Duties, Trick
from kernels.play.view import View
from kernels.simd.arrays import Field
from kernels.simd.lanes import Lanes, lanes, popcount, where
from kernels.simd.tracing import Index


class Position(NamedTuple, Generic[Field]):
    """A deal between two tricks. The first three have a set of cards for each player."""

    hands: tuple[Field, ...]
    lacks: tuple[Field, ...]  # what their play shows them not to hold
    led: tuple[Field, ...]  # the suits that they have led
    leader_declares: Field  # -1 or 0
    won: Field  # the cards in the declarers' tricks

    @staticmethod
    def of(rows: Any) -> "Position[Any]":
        """From a block of lanes, or from an array with a column for each position."""
        hands, lacks, led = (tuple(rows[SEATS * part + seat] for seat in range(SEATS)) for part in range(3))
        return Position(hands, lacks, led, rows[3 * SEATS], rows[3 * SEATS + 1])

    def flat(self) -> Iterator[Field]:
        yield from (*self.hands, *self.lacks, *self.led, self.leader_declares, self.won)


POSITION_ROWS = 3 * SEATS + 2

# Is told a player's place in the trick, what they see and the policy's card, and returns the card to play.
Referee: TypeAlias = Callable[[int, View, Lanes], Lanes]


def opening(hands: Sequence[Lanes], declarers: Index) -> Position[Lanes]:
    """Before the first lead, which is seat 0's."""
    nothing = (lanes(0),) * SEATS
    return Position(tuple(hands), nothing, nothing, declarers.spread() - 1, lanes(0))


def _from(place: int, by_place: list[Lanes]) -> list[Lanes]:
    return by_place[place:] + by_place[:place]


def _from_winner(by_place: Sequence[Lanes], trick: Trick) -> tuple[Lanes, ...]:
    for steps, turn in ((1, trick.winner_is_odd), (2, trick.winner_is_late)):
        by_place = [where(turn, by_place[(at + steps) % SEATS], by_place[at]) for at in range(SEATS)]
    return tuple(by_place)


def after_trick(
    position: Position[Lanes], policy: Policy, duties: Duties[Index], referee: Referee | None = None
) -> Position[Lanes]:
    """The position one trick later. A deal that is over keeps its result."""
    hands = list(position.hands)
    lacks = list(position.lacks)
    led = list(position.led)
    played = ~union(hands)
    leader_declares = position.leader_declares < 0
    tricks_left = popcount(hands[0])
    capot_is_on = position.won.equals(played)
    trick: Trick | None = None
    for place, hand in enumerate(position.hands):
        declaring = ~leader_declares if place % 2 else leader_declares
        legal = hand if trick is None else trick.legal(hand)
        view = View(hand, legal, played, declaring, tricks_left, capot_is_on, _from(place, lacks), _from(place, led))
        card = policy.choose(view, trick)
        if referee:
            card = referee(place, view, card)
        if trick is None:
            trick = Trick.opened(card, policy.no_trump, duties)
            led[0] |= trick.led
        else:
            lacks[place] |= trick.shown_missing(card)
            trick = trick.after(card)
        hands[place] ^= card
        played |= card
    assert trick is not None
    declarers_win = where(leader_declares ^ trick.winner_is_odd, -1, 0)
    turned = [_from_winner(sets, trick) for sets in (hands, lacks, led)]
    return Position(turned[0], turned[1], turned[2], declarers_win, position.won | trick.cards & declarers_win)
