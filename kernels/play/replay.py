"""Takes many deals through the same cards, as far as a real deal has gone, and on from there."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kernels.deals.cards import NO_TRUMP, SEATS, SIDE_ORDER, SUITS, TRUMP_ORDER, TRUMPS
from kernels.deals.dealing import SUIT_PLACES
from kernels.deals.patterns import HOLDINGS, holdings_of
from kernels.play.onward import TRICK, Play, Turns, finish_deal, finish_trick, new_moments
from kernels.play.playout import TRICKS
from kernels.play.position import Position
from kernels.simd.arrays import Floats, Words

# A deal's weight is multiplied by this for each card that our policy would not have chosen there.
OFF_POLICY = 0.45


class Record(NamedTuple):
    """What one player has seen of a deal."""

    strain: int
    declarers: int  # their side
    cards: Sequence[int]  # in the order of play, each as its bit as dealt
    are_theirs: Sequence[bool]  # for each card, whether another player chose it
    plays: Sequence[Play]  # how each trick so far was played, the one in progress too


class Line(NamedTuple):
    """The end of the trick and of the deal after one card, in each deal."""

    winner: Words  # of this trick, by place from its leader
    is_ruffed: Words  # 1 if a trump takes a trick in another suit
    result: Words


@cache
def _reordered(order: Sequence[int]) -> Words:
    """Each holding as dealt, with its ranks in this order."""
    found: Words = sum((HOLDINGS >> bit & 1) << place for bit, place in enumerate(order))  # type: ignore[assignment]
    return found


class Replay:
    def __init__(self, record: Record, deals: Words, count: int) -> None:
        places = holdings_of(deals[SUIT_PLACES, :count]).astype(np.int32)
        self._shifts = places if record.strain == NO_TRUMP else (places - places[record.strain]) % (8 * SUITS)
        self._ranks = [_reordered(TRUMP_ORDER if suit == record.strain else SIDE_ORDER) for suit in range(SUITS)]
        self._record = record
        self._count = count
        self._moments = new_moments(count)
        start = Position.of(self._moments)
        for hand, dealt in zip(start.hands, deals[:SEATS, :count], strict=True):
            for suit, holdings in enumerate(holdings_of(dealt)):
                hand[:count] |= self._ranks[suit].take(holdings) << self._shifts[suit]
        start.leader_declares[:] = record.declarers - 1
        self._turns = list(self._follow())

    def _in_play(self, card: int) -> Words:
        suit, rank = divmod(card.bit_length() - 1, 8)
        bits: Words = self._ranks[suit][1 << rank] << self._shifts[suit]
        return bits

    def _follow(self) -> Iterator[Turns[Words]]:
        """Replay each trick. The moments stay at the start of one that is in progress, with its cards so far."""
        for first, play in zip(range(0, len(self._record.cards), SEATS), self._record.plays, strict=False):
            cards = self._record.cards[first : first + SEATS]
            self._moments[TRICK : TRICK + len(cards), : self._count] = list(map(self._in_play, cards))
            yield finish_trick(self._moments if len(cards) == SEATS else self._copy(), play, self._count)

    def _copy(self) -> Words:
        moments = new_moments(self._count)
        moments[:] = self._moments
        return moments

    def likelihoods(self, off_policy: float) -> Floats:
        """For each deal, how well it explains the cards that the other players chose."""
        weights = np.ones(self._count)
        for number in np.flatnonzero(self._record.are_theirs):
            trick = self._turns[number // SEATS]
            place = number % SEATS
            weights *= np.where(trick.cards[place] == trick.favoured[place], 1, off_policy)
        return weights

    def by_the_policy(self, play: Play) -> list[int]:
        """The first deal's cards from the trick in progress on, each as its bit as dealt."""
        moments = self._copy()
        as_dealt = {self._in_play(1 << at)[0]: 1 << at for at in range(8 * SUITS)}
        tricks = range(len(self._record.cards) // SEATS, TRICKS)
        return [as_dealt[card] for _trick in tricks for card in finish_trick(moments, play, self._count).cards[:, 0]]

    def line(self, card: int, play: Play) -> Line:
        """How each deal ends if the player on turn chooses this card, and all then follow the policy."""
        moments = self._copy()
        moments[TRICK + len(self._record.cards) % SEATS, : self._count] = self._in_play(card)
        trick = finish_trick(moments, play, self._count).cards.view(np.uint32)
        return Line(*outcome_of(trick, play.no_trump), finish_deal(moments, play, self._count))


def outcome_of(trick: NDArray[np.uint32], no_trump: bool) -> tuple[Words, Words]:
    """Of the trumps and the suit led, the lowest bit wins."""
    led = np.uint32(0xFF) << (np.bitwise_count(trick[0] - 1) & 0b11000)
    winner = np.where(trick & (led if no_trump else led | TRUMPS), trick, np.iinfo(np.uint32).max).argmin(axis=0)
    is_ruffed = (led != TRUMPS) & (trick & TRUMPS).any(axis=0) & (not no_trump)
    return winner.astype(np.int32), is_ruffed.astype(np.int32)
