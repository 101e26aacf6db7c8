"""Many deals played to the end after one card, and what happened in each."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from advisor.game.cards import DECK, HAND_SIZE, Card
from advisor.game.play import LAST_TRICK, points, strength
from advisor.game.seats import SEATS
from advisor.question.card_play import CardPlay
from kernels.play.onward import TRICK, Play, finish_trick
from kernels.play.replay import Replay
from kernels.simd.arrays import Sums, Words

# By deal, whether something happens.
Event: TypeAlias = NDArray[np.bool_]

# A card's number is its place here.
CARDS = sorted(DECK, key=lambda card: card.bit)

# Players, by their turns after ours.
YOU = 0
PARTNER = 2


def number_of(card: Card) -> int:
    return card.bit.bit_length() - 1


def _bit_places(bits: Words) -> Sums:
    places: Sums = np.bitwise_count(bits.view(np.uint32) - 1).astype(np.int64)
    return places


class Traced(Replay):
    def onward(self, card: int, play: Play) -> Sums:
        """By deal, the numbers of the cards from the trick in progress on, if this one is played next."""
        done, place = divmod(len(self._record.cards), SEATS)
        moments = self._copy()
        moments[TRICK + place, : self._count] = self._in_play(card)
        cards = np.vstack([finish_trick(moments, play, self._count).cards for _trick in range(done, HAND_SIZE)])
        numbers = _bit_places(np.stack([self._in_play(each.bit) for each in CARDS], axis=1)).argsort(axis=1)
        return np.take_along_axis(numbers, _bit_places(cards).T, axis=1)


class Course:
    """Arrays are by deal, and then by trick from the one in progress."""

    def __init__(self, play: CardPlay, card: Card, numbers: Sums) -> None:
        trump = play.tricks.trump
        self.card = card
        self.numbers = numbers
        self.points = points(card, trump)
        self._trump = trump
        tricks = numbers.reshape(len(numbers), -1, SEATS)
        suits = tricks // HAND_SIZE
        self.led = suits[:, :, 0]
        force = np.array([strength(each, trump) + 1 + HAND_SIZE * (each.suit is trump) for each in CARDS])[tricks]
        places = (force * ((suits == self.led[:, :, None]) | (suits == trump))).argmax(axis=2)
        self.winners = (play.tricks.trick.leader - play.seat + places.cumsum(axis=1)) % SEATS
        self.ours = self.winners % 2 == 0
        self._winning = np.take_along_axis(tricks, places[:, :, None], axis=2)[:, :, 0]
        self.ruffed = (self._winning // HAND_SIZE == trump) & (self.led != trump)
        self._deals = np.arange(len(numbers))
        self._turns = np.full((len(numbers), len(CARDS)), -1)
        self._turns[self._deals[:, None], numbers] = np.arange(numbers.shape[1])
        self._leaders = self.winners - places
        worths = np.array([points(each, trump) for each in CARDS])[tricks].sum(axis=2)
        self.card_points = (worths * self.ours).sum(axis=1) + LAST_TRICK * self.ours[:, -1]

    def _when_played(self, card: Card, by_trick: Sums | Event) -> Sums:
        found: Sums = by_trick[self._deals, self._turns[:, number_of(card)] // SEATS]
        return found

    def holder(self, card: Card) -> Sums:
        players: Sums = (self._when_played(card, self._leaders) + self._turns[:, number_of(card)]) % SEATS
        return players

    def wins(self, card: Card) -> Event:
        found: Event = self._when_played(card, self._winning) == number_of(card)
        return found

    def wins_late(self, card: Card) -> Event:
        """Whether it outlasts a round of its suit, and then takes a trick."""
        is_earlier = np.arange(self.led.shape[1]) < self._turns[:, [number_of(card)]] // SEATS
        found: Event = self.wins(card) & (is_earlier & (self.led == card.suit)).any(axis=1)
        return found

    def is_lost(self, card: Card) -> Event:
        """Whether it ends in a trick of theirs."""
        found: Event = self._when_played(card, self.ours) == 0
        return found

    def is_ruffed(self, card: Card) -> Event:
        """By them, in a trick of its own suit."""
        found: Event = self._when_played(card, self.ruffed & ~self.ours & (self.led == card.suit)) == 1
        return found

    def is_master(self, card: Card) -> Event:
        """Whether it is the highest left of its suit once this trick is over."""
        rank = strength(card, self._trump)
        higher = [number_of(each) for each in CARDS if each.suit is card.suit and strength(each, self._trump) > rank]
        is_left = self._turns >= SEATS
        found: Event = is_left[:, number_of(card)] & ~is_left[:, higher].any(axis=1)
        return found
