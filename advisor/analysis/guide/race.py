"""Finds each line's call on some deals, and then measures its loss on others."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from typing import NamedTuple

import numpy as np

from advisor.analysis.guide.following import Aim, View
from advisor.analysis.guide.shapes import Numbers
from advisor.analysis.guide.sources import Source
from advisor.analysis.guide.trial import House, Sittings, Trial
from advisor.analysis.racing.estimates import standard_error
from advisor.parallel import threaded_map
from advisor.question.sampling import Sampling
from kernels.deals.random import stream_key
from kernels.results.reach import SIGNS
from kernels.simd.arrays import Floats, Words

_FIRST_ROUND, _LARGEST_ROUND = 256, 8192

# A call leaves the race once it is this many errors behind. Among those within the smaller number, the usual one wins.
_BEATEN, _TIED = 3.0, 1.5
_FEWEST_TO_JUDGE = 100

_SAFE_CHANCE = 4 / 5


class Topic(NamedTuple):
    """One table of a guide."""

    source: Source
    options: Sequence[str]  # what a line may say, from the lowest
    calls: Callable[[str, View], Words]  # and what that comes to with each hand
    base: Callable[[View], Aim] | None = None  # the strain for safe levels, and the level to count from, if above 0
    is_weaker: Callable[[int, int], bool] = lambda _line, _other: False


class _Choice:
    def __init__(self, topic: Topic) -> None:
        self._topic, size = topic, len(topic.options)
        self._racing: Numbers = np.arange(size)
        self._sums, self._products = np.zeros(size, np.int64), np.zeros((size, size), np.int64)
        self._deals, self._picked = 0, np.zeros(size, np.int64)
        self._behind = np.zeros(size)  # as last seen

    def add(self, trial: Trial) -> None:
        calls = [self._topic.calls(self._topic.options[place], trial.view) for place in self._racing.tolist()]
        nets = trial.nets_of_each(calls)
        self._deals += nets.shape[1]
        self._sums[self._racing] += nets.sum(axis=1)
        self._products[np.ix_(self._racing, self._racing)] += nets @ nets.T
        self._picked[self._racing] += (trial.first_choices == calls).sum(axis=1)
        self._behind[self._racing] = self._gaps()[0]
        if self._deals >= _FEWEST_TO_JUDGE:
            self._racing = self._within(_BEATEN)

    def _gaps(self) -> tuple[Floats, Floats]:
        """Behind the leader, with their errors."""
        racing, products, deals = self._racing, self._products, max(self._deals, 2)
        leader = racing[self._sums[racing].argmax()]
        gaps = (self._sums[leader] - self._sums[racing]).astype(float)
        squares = products[leader, leader] - 2 * products[leader, racing] + products[racing, racing]
        return gaps / deals, standard_error(gaps / deals, deals, deals, gaps, squares)

    def _within(self, errors: float) -> Numbers:
        gaps, error = self._gaps()
        return self._racing[gaps <= errors * error]

    def is_done(self, error: float) -> bool:
        return self._deals >= _FEWEST_TO_JUDGE and self._gaps()[1].max() <= error

    def best_from(self, lowest: int) -> int:
        tied = [place for place in self._within(_TIED).tolist() if place >= lowest]
        return int(tied[self._picked[tied].argmax()] if tied else lowest + self._behind[lowest:].argmin())


def _safe(levels: Counter[int]) -> int | None:
    """The highest that is reached four times in five."""
    least = _SAFE_CHANCE * levels.total()
    reached = (level for level in levels if sum(n for other, n in levels.items() if other >= level) >= least)
    return max(reached, default=None)


class Finding:
    def __init__(self, topic: Topic, call: str) -> None:
        self._topic, self.call = topic, call
        self.deals = self._sum = self._squares = 0
        self._levels, self._raises = Counter[int](), Counter[int]()

    def add(self, trial: Trial) -> None:
        losses = trial.losses(self._topic.calls(self.call, trial.view))
        self.deals += len(losses)
        self._sum += int(losses.sum())
        self._squares += int(losses @ losses)
        if self._topic.base:
            base = self._topic.base(trial.view)
            for made, sign in zip(trial.levels_made(base.strain), SIGNS, strict=True):
                for counts, levels in ((self._levels, made), (self._raises, (made - base.level)[base.level > 0])):
                    (counts.update if sign > 0 else counts.subtract)(levels.tolist())

    def is_done(self, error: float) -> bool:
        return self.deals >= _FEWEST_TO_JUDGE and self.loss_error <= error

    @property
    def loss(self) -> float:
        """As with a cost, nothing is lost by a call that does better."""
        return max(self._sum / self.deals, 0.0)

    @property
    def loss_error(self) -> float:
        total, squares = np.array(self._sum, float), np.array(self._squares, float)
        return float(standard_error(total / self.deals, self.deals, self.deals, total, squares))

    @property
    def safe_level(self) -> int | None:
        return _safe(self._levels)

    @property
    def safe_raise(self) -> int | None:
        levels = _safe(self._raises)
        return None if levels is None or levels < 0 else levels


class Race:
    """Every round of every table has a random stream of its own, and threads change nothing."""

    def __init__(self, house: House, sampling: Sampling, progress: Callable[[float], None]) -> None:
        """`progress` is told how many tables are done, with their fractions."""
        self._house, self._sampling, self._progress = house, sampling, progress
        self._passes = 0

    def _rounds(self) -> Iterator[tuple[Words, int]]:
        done = number = 0
        while done < self._sampling.deals:
            size = min(max(done, _FIRST_ROUND), _LARGEST_ROUND, self._sampling.deals - done)
            yield stream_key(self._sampling.seed, self._passes << 24 | number), size
            done, number = done + size, number + 1
            self._progress((self._passes + done / self._sampling.deals) / 2)

    def _play(self, source: Source, sums: dict[int, _Choice] | dict[int, Finding]) -> None:
        def add(drawn: tuple[int, Sittings]) -> None:
            sums[drawn[0]].add(Trial(drawn[1], self._house))

        for key, size in self._rounds():
            if not (lines := [line for line in sums if not sums[line].is_done(self._sampling.error or 0.0)]):
                break
            with closing(threaded_map(add, source.draw(key, size, lines).items(), self._sampling.threads)) as work:
                list(work)
        self._passes += 1

    def safe_raises(self, topic: Topic) -> dict[int, Finding]:
        """For a table whose options add 0, 1, 2 levels and so on: each line says what it adds to a safe level."""
        first = self._measured(topic, dict.fromkeys(topic.source.lines, 0))
        most = len(topic.options) - 1
        return self._measured(topic, {line: min(found.safe_raise or 0, most) for line, found in first.items()})

    def findings(self, topic: Topic) -> dict[int, Finding]:
        choices = {line: _Choice(topic) for line in topic.source.lines}
        self._play(topic.source, choices)
        # A page can be learned only if a better hand never bids less. Weaker lines have lower numbers.
        chosen: dict[int, int] = {}
        for line, choice in choices.items():
            weaker = (place for other, place in chosen.items() if topic.is_weaker(other, line))
            chosen[line] = choice.best_from(max(weaker, default=0))
        return self._measured(topic, chosen)

    def _measured(self, topic: Topic, chosen: dict[int, int]) -> dict[int, Finding]:
        findings = {line: Finding(topic, topic.options[place]) for line, place in chosen.items()}
        self._play(topic.source, findings)
        return {line: finding for line, finding in findings.items() if finding.deals > 1}
