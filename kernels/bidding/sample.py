"""Deals that fit a position, played out, with the auction played on after each call."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from kernels.bidding.auction import fields_of
from kernels.bidding.continuation import final_outcomes, play_on
from kernels.bidding.position import Position
from kernels.bidding.turn import hear
from kernels.deals.cards import SEATS
from kernels.deals.dealing import WEIGHT
from kernels.results.census import weight_by_bit
from kernels.results.reach import reaches
from kernels.results.runs import Game, play
from kernels.results.tally import Tally, Terms, tally
from kernels.simd.arrays import Sums, Words


class Ending(IntEnum):
    """How an auction ends, seen from just after our call."""

    STANDS = 0
    WE_BID_ON = 1
    THEY_BID_ON = 2
    THEY_COINCHE = 3
    WE_COINCHE = 4


class Continuation(NamedTuple):
    """Where one call leads, in each deal."""

    us: Words  # the scores
    them: Words
    ending: Words
    contract: Words  # the final bid, or PASS
    we_declare: Words
    contract_won: Words  # 1 by us, -1 by them, or 0 if there is none
    coinched: Words


class Sample:
    """Deals from a position, played in every strain by both sides."""

    def __init__(self, game: Game, position: Position, key: Words, count: int) -> None:
        self._game, self._model, self._side, self._count = game, position.model, position.viewpoint.seat % 2, count
        self._deals, self._auctions, self._unlikely = position.tables(key, count)
        self._played = play(game, self._deals, (0, 1), count)
        self._continuations: dict[int, Continuation] = {}
        self.weights: Words = self._deals[WEIGHT, :count]
        self.partners: Words = self._deals[position.viewpoint.seat ^ 2, :count]

    def contract_sums(self, ours: bool) -> Tally[Sums]:
        side = self._side if ours else 1 - self._side
        return tally(self._deals, self._played, Terms(side, self._game.top_level, self._count))

    def reaches(self, ours: bool) -> Words:
        return reaches(self._played, self._side if ours else 1 - self._side, self._game.top_level, self._count)

    def holdings(self) -> Sums:
        """By seat and card, the weight of the deals where it is there."""
        return weight_by_bit(self._deals[:SEATS], 32, self._deals, self._count)

    def unlikely_weight(self) -> int:
        return int((self.weights * self._unlikely).sum())

    def continuations(self, calls: Sequence[int]) -> list[Continuation]:
        for call in calls:
            if call not in self._continuations:
                self._continuations[call] = self._played_on(call)
        return [self._continuations[call] for call in calls]

    def _played_on(self, call: int) -> Continuation:
        auctions = hear(self._model, self._auctions, np.full(self._count, call, np.int32))
        now = fields_of(auctions)
        bid, doubling = int(now.bid[0]), int(now.doubling[0])
        play_on(self._model, auctions)
        (us, them, won), we_declare = self.outcomes(auctions), (now.turn + now.ours) % 2 != self._side
        ending = np.where(now.bid == bid, Ending.STANDS, np.where(we_declare, Ending.WE_BID_ON, Ending.THEY_BID_ON))
        if not doubling:
            ending = np.where(now.doubling, np.where(we_declare, Ending.THEY_COINCHE, Ending.WE_COINCHE), ending)
        return Continuation(us, them, ending, now.bid.copy(), we_declare, won, np.minimum(now.doubling, 1))

    def outcomes(self, finished: Words | None = None) -> tuple[Words, Words, Words]:
        """Our score, theirs, and `contract_won`. Without other auctions, the position's own must be over."""
        *scores, won = final_outcomes(self._model, self._auctions if finished is None else finished, self._played)
        return scores[self._side], scores[1 - self._side], -won if self._side else won
