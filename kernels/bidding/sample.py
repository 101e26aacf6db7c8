"""Deals that fit a position, played out, with the auction played on after each call."""

from collections.abc import Sequence

import numpy as np

from kernels.bidding.appraisal import new_appraisals
from kernels.bidding.auction import calls_row
from kernels.bidding.continuation import ENDING, ENDINGS, THEM, US, play_on
from kernels.bidding.inference import BIT, REGRET, VERDICT_ROWS, WORST_CALL, judge
from kernels.bidding.position import Position
from kernels.bidding.reading import hear
from kernels.deals.cards import SEATS
from kernels.results.census import moments, weight_by_bit
from kernels.results.match import MatchState
from kernels.results.runs import play
from kernels.results.tally import Terms, tally
from kernels.simd.arrays import Sums, Words, columns

_UNLIKELY = 9 * BIT


class Sample:
    """Deals from a position, played in every strain by both sides."""

    def __init__(self, position: Position, key: Words, count: int) -> None:
        deals = position.fitting_deals(key, count)
        self._position, self._deals, self._count = position, deals, count
        self._played = play(position.game, deals, (0, 1), count)
        self._appraisals = position.appraised(deals, count)

    def contract_sums(self, ours: bool) -> tuple[Sums, Sums]:
        side = (self._position.turn + (not ours)) % 2
        return tally(self._deals, self._played, Terms(side, self._position.game.top_level, self._count))

    def hand_sums(self) -> dict[str, Sums]:
        """The weight of each card being with each seat, and of the deals in which some call is unlikely."""
        unlikely = (self._deals[WORST_CALL : WORST_CALL + 1] > _UNLIKELY) & self._position.has_heard
        return {
            "holdings": weight_by_bit(self._deals[:SEATS], 32, self._deals, self._count),
            "unlikely": weight_by_bit(unlikely.astype(np.int32), 1, self._deals, self._count),
        }

    def regrets(self, calls: Sequence[int]) -> Words:
        """How far a sound player with our hand prices each call below their own choice."""
        position, count = self._position, len(calls)
        appraisals, verdicts = new_appraisals(count), columns(VERDICT_ROWS, deals=count)
        appraisals[:] = self._appraisals[:, :1]
        judge(
            position.model, (position.auctions(count), position.turn, calls_row(calls), 1), appraisals, verdicts, count
        )
        regrets: Words = verdicts[REGRET, :count]
        return regrets

    def _outcomes(self, calls: Sequence[int]) -> Words:
        position = self._position
        starts = position.auctions(len(calls))
        hear(position.model, starts, position.turn, calls_row(calls), len(calls))
        return play_on(
            position.model, (starts, position.turn + 1, len(calls)), self._appraisals, self._played, self._count
        )

    def call_sums(self, calls: Sequence[int], standing: MatchState | None) -> dict[str, Sums]:
        """With the auction played on after each call: the moments of the net and of winning, and the endings."""
        outcomes, deals, count = self._outcomes(calls), self._deals, self._count
        sums = {
            "nets": moments(outcomes[US] - outcomes[THEM], deals, count),
            "endings": weight_by_bit(outcomes[ENDING], len(ENDINGS), deals, count),
        }
        if standing:
            sums["wins"] = moments(standing.chances(outcomes[US], outcomes[THEM]), deals, count)
        return sums
