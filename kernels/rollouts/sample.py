"""Deals that fit a position, played out, with the auction played on after each call."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from kernels.bidders.continuation import play_on
from kernels.bidders.turn import hear
from kernels.deals.cards import SEATS
from kernels.deals.dealing import WEIGHT
from kernels.results.census import weight_by_bit
from kernels.results.reach import Reaches, reaches
from kernels.results.runs import Game, play
from kernels.results.tally import Tally, Terms, tally
from kernels.rollouts.outcomes import Outcomes, final_outcomes
from kernels.sampling.position import Position
from kernels.simd.arrays import Sums, Words, words
from kernels.stopping import check_stop

# Several calls are played on in one run, which keeps the lanes full. A longer run would not fit the processor's cache.
_MOST_AUCTIONS = 4096


class Ending(IntEnum):
    """How an auction ends, seen from just after our call."""

    STANDS = 0
    WE_BID_ON = 1
    THEY_BID_ON = 2
    THEY_COINCHE = 3
    WE_COINCHE = 4


class Continuation(NamedTuple):
    """How the auction and the deal end after one call, in each deal."""

    outcomes: Outcomes[Words]
    ending: Words
    if_last: Outcomes[Words]  # if everyone passed


def _endings(start: Outcomes[Words], end: Outcomes[Words]) -> Words:
    is_coinched_later = (start.doubling == 0) & (end.doubling > 0)
    later_bids = (end.contract != start.contract) * (Ending.THEY_BID_ON.value - end.we_declare)
    return np.where(is_coinched_later, Ending.WE_COINCHE.value - end.we_declare, later_bids)


class Sample:
    """Deals from a position, played in every strain by both sides."""

    def __init__(self, game: Game, position: Position, key: Words, count: int, memo: Sums) -> None:
        """Samples of one position may share a `memo` of our own later calls."""
        self._game = game
        self._model = position.model
        self._side = position.viewpoint.seat % 2
        self._count = count
        self._memo = memo
        self._deals, self._auctions, self._unlikely = position.draw(key, count)
        check_stop()
        self._played = play(game, self._deals, (0, 1), count)
        self._continuations: dict[int, Continuation] = {}
        self.weights: Words = self._deals[WEIGHT, :count]
        self.hands: Words = self._deals[:SEATS, :count]
        self.bonuses: Words = self._played.bonuses[:, :count]  # by strain, as `declare` packs them

    def contract_sums(self, ours: bool) -> Tally[Sums]:
        side = self._side if ours else 1 - self._side
        return tally(self._deals, self._played, Terms(side, self._game.top_level, self._count))

    def reaches(self, ours: bool) -> Reaches[Words]:
        return reaches(self._played, self._side if ours else 1 - self._side, self._game.top_level, self._count)

    def holdings(self) -> Sums:
        """By seat and card, the weight of the deals where it is there."""
        return weight_by_bit(self._deals[:SEATS], 32, self._deals, self._count)

    def unlikely_weight(self) -> int:
        return int(self.weights @ self._unlikely)

    def continuations(self, calls: Sequence[int]) -> list[Continuation]:
        new = [call for call in calls if call not in self._continuations]
        together = _MOST_AUCTIONS // self._count or 1
        for first in range(0, len(new), together):
            check_stop()
            self._play_on(new[first : first + together])
        return [self._continuations[call] for call in calls]

    def _play_on(self, calls: Sequence[int]) -> None:
        shape = -1, len(calls), self._count
        auctions = hear(self._model, self._auctions, words(calls).repeat(self._count).reshape(shape[1:]))
        if_last = final_outcomes(self._model, auctions, self._played, self._side).reshape(shape)
        play_on(self._model, auctions, memo=self._memo)
        ends = final_outcomes(self._model, auctions, self._played, self._side).reshape(shape)
        endings = _endings(Outcomes(*if_last), Outcomes(*ends))
        for at, call in enumerate(calls):
            self._continuations[call] = Continuation(Outcomes(*ends[:, at]), endings[at], Outcomes(*if_last[:, at]))

    def outcomes(self) -> Outcomes[Words]:
        """The position's own auction must be over."""
        return Outcomes(*final_outcomes(self._model, self._auctions, self._played, self._side))
