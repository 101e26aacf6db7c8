"""Deals that fit a position, played out, with the auction played on after each call."""

from collections.abc import Sequence

from kernels.bidders.continuation import play_on
from kernels.deals.cards import SEATS
from kernels.deals.dealing import WEIGHT
from kernels.deals.marks import MarkTables
from kernels.results.census import weight_by_bit, weight_by_marks
from kernels.results.match import MatchState
from kernels.results.reach import Reaches, reaches
from kernels.results.runs import Game, play
from kernels.results.tally import Tally, Terms, tally
from kernels.rollouts.outcomes import Outcomes, final_outcomes, padded_outcomes
from kernels.rollouts.sequels import Continuation, continuations_of
from kernels.sampling.position import Position
from kernels.simd.arrays import Sums, Words
from kernels.stopping import check_stop

# Several calls are played on in one run, which keeps the lanes full. A longer run would not fit the processor's cache.
_MOST_AUCTIONS = 4096


class Sample:
    """Deals from a position, played in every strain by both sides."""

    def __init__(self, game: Game, match: MatchState, position: Position, key: Words, count: int, memo: Sums) -> None:
        """Samples of one position may share a `memo` of our own later calls."""
        self._game = game
        self._match = match
        self._position = position
        self._model = position.model
        self._side = position.viewpoint.seat % 2
        self._count = count
        self._memo = memo
        self._draw = position.draw(key, count)
        self._deals = self._draw.deals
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

    def declarations(self, tables: MarkTables) -> Sums:
        return weight_by_marks(self._deals, self._count, tables)

    def unlikely_weight(self) -> int:
        return int(self.weights @ self._draw.unlikely)

    def continuations(self, calls: Sequence[int]) -> list[Continuation]:
        new = [call for call in calls if call not in self._continuations]
        together = _MOST_AUCTIONS // self._count or 1
        for first in range(0, len(new), together):
            check_stop()
            self._play_on(new[first : first + together])
        return [self._continuations[call] for call in calls]

    def _play_on(self, calls: Sequence[int]) -> None:
        auctions = self._position.auctions_after(calls, self._draw)
        starts = padded_outcomes(self._model, auctions, self._played, self._side)
        play_on(self._model, auctions, memo=self._memo)
        ends = padded_outcomes(self._model, auctions, self._played, self._side)
        found = continuations_of(len(calls), starts, ends, self.weights, self._match)
        self._continuations.update(zip(calls, found, strict=True))

    def outcomes(self) -> Outcomes[Words]:
        """The position's own auction must be over."""
        return Outcomes(*final_outcomes(self._model, self._position.auctions(self._draw), self._played, self._side))
