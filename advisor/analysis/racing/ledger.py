"""The record of a race: on how many deals each choice has been tried, and what came of it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Executor, Future
from itertools import islice
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

import numpy as np

from advisor.analysis.racing.estimates import Estimates
from advisor.analysis.racing.prices import Choice, Prices
from advisor.analysis.racing.sums import ChoiceTotals, added
from advisor.parallel import in_order, new_pool
from advisor.question.sampling import Chunk, Leg, Sampling
from advisor.stopping import check_stop
from kernels.results.match import CERTAIN

Deals = TypeVar("Deals")
Sequel = TypeVar("Sequel")
_Choice_contra = TypeVar("_Choice_contra", contravariant=True)
_Deals_co = TypeVar("_Deals_co", covariant=True)
_Sequel_co = TypeVar("_Sequel_co", covariant=True)

# The first deals are kept for a choice that joins late. Any others are drawn again, so that memory stays flat.
_DEALS_KEPT = 32_768


class Run(Protocol[_Choice_contra, _Deals_co, _Sequel_co]):
    """Draws samples of deals, and sums up what they come to."""

    def sample(self, chunk: Chunk) -> Any: ...
    def deal_totals(self, sample: Any) -> _Deals_co: ...
    def choice_totals(self, sample: Any, choices: Sequence[_Choice_contra], /) -> ChoiceTotals: ...
    def sequel_totals(self, sample: Any, choice: _Choice_contra, /) -> _Sequel_co: ...


class _Task(NamedTuple, Generic[Choice]):
    leg: Leg
    chunk: Chunk
    earlier: Sequence[Choice]  # those that have run this leg already
    joining: Sequence[Choice]


class _Result(NamedTuple, Generic[Deals, Sequel]):
    deals: Deals | None  # unless they were counted with earlier choices
    choices: ChoiceTotals  # of the earlier ones, and then those that join
    sequels: Sequence[Sequel]  # of those that join


class Ledger(Generic[Choice, Deals, Sequel]):
    """The deals come in legs. Every choice starts with the first leg, and runs as many as it needs."""

    totals: Deals

    def __init__(self, run: Run[Choice, Deals, Sequel], sampling: Sampling) -> None:
        self._run = run
        self._sampling = sampling
        self._pool = new_pool(sampling.threads) if sampling.threads > 1 else None
        self._runners: dict[Leg, Sequence[Choice]] = {}
        self._sums: dict[Leg, ChoiceTotals] = {}
        self._samples: dict[Chunk, object] = {}
        self._drawn_ahead: dict[Chunk, Future[object]] = {}
        self.deals = 0
        self.deals_of = dict[Choice, int]()
        self.sequels = dict[Choice, Sequel]()

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    def extend(self, wanted: Mapping[Choice, int], forecast: float, progress: Callable[[float], None]) -> None:
        """Try each choice on at least so many deals.

        `forecast` is how many the whole race will take. Threads that have nothing left to do start on those.
        """
        tasks = list(self._tasks(wanted))
        results = self._in_pool(self._pool, tasks, forecast) if self._pool else map(self._play, tasks)
        for task, result in zip(tasks, results, strict=True):
            check_stop()
            self._enter(task, result)
            progress(min(self.deals / forecast, 1))

    def _in_pool(
        self, pool: Executor, tasks: Sequence[_Task[Choice]], forecast: float
    ) -> Iterator[_Result[Deals, Sequel]]:
        def then_ahead() -> Iterator[_Task[Choice]]:
            yield from tasks
            drawn = max(self.deals, tasks[-1].leg.end)
            later = (chunk for leg in self._sampling.legs(forecast) if leg.start >= drawn for chunk in leg.chunks())
            for chunk in islice(later, self._sampling.threads):
                self._drawn_ahead[chunk] = self._drawn_ahead.get(chunk) or pool.submit(self._run.sample, chunk)

        return in_order(lambda task: pool.submit(self._play, task), then_ahead(), 2 * self._sampling.threads)

    def _tasks(self, wanted: Mapping[Choice, int]) -> Iterator[_Task[Choice]]:
        for leg in self._sampling.legs(max(wanted.values())):
            if joining := [
                choice for choice, deals in wanted.items() if self.deals_of.get(choice, 0) <= leg.start < deals
            ]:
                yield from (_Task(leg, chunk, self._runners.get(leg, ()), joining) for chunk in leg.chunks())

    def _sample(self, task: _Task[Choice]) -> object:
        ahead = self._drawn_ahead.pop(task.chunk, None)
        sample = ahead.result() if ahead else self._samples.get(task.chunk) or self._run.sample(task.chunk)
        if task.leg.end <= _DEALS_KEPT:
            self._samples[task.chunk] = sample
        return sample

    def _play(self, task: _Task[Choice]) -> _Result[Deals, Sequel]:
        check_stop()
        run = self._run
        sample = self._sample(task)
        return _Result(
            None if task.earlier else run.deal_totals(sample),
            run.choice_totals(sample, [*task.earlier, *task.joining]),
            [run.sequel_totals(sample, choice) for choice in task.joining],
        )

    def _enter(self, task: _Task[Choice], result: _Result[Deals, Sequel]) -> None:
        leg, chunk, earlier, joining = task
        self._sums[leg] = added(None if chunk.stream == leg.stream else self._sums[leg], result.choices)
        self._runners[leg] = [*earlier, *joining]
        for choice, sequel in zip(joining, result.sequels, strict=True):
            self.sequels[choice] = added(self.sequels.get(choice), sequel)
            self.deals_of[choice] = leg.end
        if result.deals:
            self.totals = added(self.totals if self.deals else None, result.deals)
            self.deals += chunk.deals

    def _estimates(self, figure: str, unit: int) -> Estimates | None:
        by_leg = [getattr(sums, figure) for sums in self._sums.values()]
        if by_leg[0] is None:
            return None
        place = {choice: at for at, choice in enumerate(self.deals_of)}
        runners = [[place[choice] for choice in choices] for choices in self._runners.values()]
        last_legs = np.searchsorted([leg.end for leg in self._runners], list(self.deals_of.values()))
        return Estimates.of_legs(by_leg, runners, last_legs, unit)

    def prices(self, points: str = "nets", chances: str = "wins") -> Prices[Choice]:
        """Of every choice so far, in the order of `deals_of`, by two of the figures in `ChoiceTotals`."""
        nets = self._estimates(points, 1)
        assert nets
        return Prices(list(self.deals_of), nets, self._estimates(chances, CERTAIN))
