"""The record of a race: how far each call has been played on, and what came of it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Executor, Future
from itertools import islice
from typing import NamedTuple

import numpy as np

from advisor.analysis.engine import AuctionRun
from advisor.analysis.estimates import Estimates
from advisor.analysis.totals import CallTotals, DealTotals, SequelTotals, added
from advisor.game.calls import Call
from advisor.parallel import in_order, new_pool
from advisor.question.sampling import Chunk, Leg, Sampling
from kernels.bidding.sample import Ending, Sample
from kernels.results.match import CERTAIN
from kernels.simd.arrays import Floats

# The first deals are kept for a call that joins late. Any others are drawn again, so that memory stays flat.
_DEALS_KEPT = 32_768


class _Task(NamedTuple):
    leg: Leg
    chunk: Chunk
    earlier: Sequence[Call]  # those that have run this leg already
    joining: Sequence[Call]


class _Result(NamedTuple):
    deals: DealTotals | None  # unless they were counted with earlier calls
    calls: CallTotals  # of the earlier calls, and then those that join
    sequels: Sequence[SequelTotals]  # of those that join


class Ledger:
    """The deals come in legs. Every call starts with the first leg, and runs as many as it needs."""

    totals: DealTotals

    def __init__(self, run: AuctionRun, sampling: Sampling) -> None:
        self._run, self._sampling = run, sampling
        self._pool = new_pool(sampling.threads) if sampling.threads > 1 else None
        self._runners: dict[Leg, Sequence[Call]] = {}
        self._sums: dict[Leg, CallTotals] = {}
        self._samples: dict[Chunk, Sample] = {}
        self._drawn_ahead: dict[Chunk, Future[Sample]] = {}
        self.deals, self.deals_of, self.sequels = 0, dict[Call, int](), dict[Call, SequelTotals]()

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    def extend(self, wanted: Mapping[Call, int], forecast: float, progress: Callable[[float], None]) -> None:
        """Play each call on in at least so many deals.

        `forecast` is how many the whole race will take. Threads that have nothing left to do start on those.
        """
        tasks = list(self._tasks(wanted))
        results = self._in_pool(self._pool, tasks, forecast) if self._pool else map(self._play, tasks)
        for task, result in zip(tasks, results, strict=True):
            self._enter(task, result)
            progress(min(self.deals / forecast, 1))

    def _in_pool(self, pool: Executor, tasks: Sequence[_Task], forecast: float) -> Iterator[_Result]:
        def then_ahead() -> Iterator[_Task]:
            yield from tasks
            drawn = max(self.deals, tasks[-1].leg.end)
            later = (chunk for leg in self._sampling.legs(forecast) if leg.start >= drawn for chunk in leg.chunks())
            for chunk in islice(later, self._sampling.threads):
                self._drawn_ahead[chunk] = self._drawn_ahead.get(chunk) or pool.submit(self._run.sample, chunk)

        return in_order(lambda task: pool.submit(self._play, task), then_ahead(), 2 * self._sampling.threads)

    def _tasks(self, wanted: Mapping[Call, int]) -> Iterator[_Task]:
        for leg in self._sampling.legs(max(wanted.values())):
            if joining := [call for call, deals in wanted.items() if self.deals_of.get(call, 0) <= leg.start < deals]:
                yield from (_Task(leg, chunk, self._runners.get(leg, ()), joining) for chunk in leg.chunks())

    def _sample(self, task: _Task) -> Sample:
        ahead = self._drawn_ahead.pop(task.chunk, None)
        sample = ahead.result() if ahead else self._samples.get(task.chunk) or self._run.sample(task.chunk)
        if task.leg.end <= _DEALS_KEPT:
            self._samples[task.chunk] = sample
        return sample

    def _play(self, task: _Task) -> _Result:
        run, sample = self._run, self._sample(task)
        return _Result(
            None if task.earlier else run.deal_totals(sample),
            run.call_totals(sample, [*task.earlier, *task.joining]),
            [run.sequel_totals(sample, call) for call in task.joining],
        )

    def _enter(self, task: _Task, result: _Result) -> None:
        leg, chunk, earlier, joining = task
        self._sums[leg] = added(None if chunk.stream == leg.stream else self._sums[leg], result.calls)
        self._runners[leg] = [*earlier, *joining]
        for call, sequel in zip(joining, result.sequels, strict=True):
            self.sequels[call], self.deals_of[call] = added(self.sequels.get(call), sequel), leg.end
        if result.deals:
            self.totals = added(self.totals if self.deals else None, result.deals)
            self.deals += chunk.deals

    def estimates(self) -> tuple[Estimates, Estimates | None]:
        """The nets and the chances of winning of every call so far, in the order of `deals_of`."""
        place = {call: at for at, call in enumerate(self.deals_of)}
        runners = [[place[call] for call in calls] for calls in self._runners.values()]
        last_legs = np.searchsorted([leg.end for leg in self._runners], list(self.deals_of.values()))
        nets, wins = zip(*self._sums.values(), strict=True)
        return (
            Estimates.of_legs(nets, runners, last_legs),
            wins[0] and Estimates.of_legs(wins, runners, last_legs, CERTAIN),
        )

    def wins_if_last(self) -> Floats | None:
        """In a match, and in the same order: the chance of winning if the auction stops with that call."""
        if next(iter(self._sums.values())).wins is None:
            return None
        return np.array([each.wins_if_last / each.endings.sum() / CERTAIN for each in self.sequels.values()])

    def chances_coinched(self) -> Floats:
        """In the same order: that our side ends up coinched."""
        return np.array([each.endings[Ending.THEY_COINCHE] / each.endings.sum() for each in self.sequels.values()])
