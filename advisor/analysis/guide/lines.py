"""Finds each line's call on some deals, and then measures its loss on others."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing
from typing import NamedTuple

import numpy as np

from advisor.analysis.guide.following import Aim, View
from advisor.analysis.guide.shapes import Numbers
from advisor.analysis.guide.sources import Source
from advisor.analysis.guide.trial import House, Sittings, Trial, Worth
from advisor.analysis.racing.estimates import Estimates, standard_error
from advisor.analysis.racing.sums import added
from advisor.parallel import threaded_map
from advisor.question.sampling import Sampling
from kernels.auction.calls import DOUBLE
from kernels.deals.random import stream_key
from kernels.results.census import Moments, moments
from kernels.results.reach import SIGNS
from kernels.simd.arrays import Words

_FIRST_LEGS = (256, 256, 512, 1024, 2048, 4096, 8192)

# An option is dropped once it is this many errors behind. Among those within the smaller number, the usual one wins.
_BEATEN = 3.0
_TIED = 1.5
_FEWEST_TO_JUDGE = 100

_SAFE_CHANCE = 4 / 5

# A line names a coinche only if it is a blunder with no more than this share of the hands that would make it.
_MOST_BLUNDERS = 1 / 10


class Topic(NamedTuple):
    """One section of a guide, such as the openings in a suit."""

    source: Source
    options: Sequence[str]  # what a line may say, from the lowest
    calls: Callable[[str, View], Words]  # and what that comes to with each hand
    base: Callable[[View], Aim] | None = None  # the strain for safe levels, and the level to count from, if above 0
    is_weaker: Callable[[int, int], bool] = lambda _line, _other: False


def _sums_of(figures: Numbers) -> Moments:
    """The moments of figures that have a column for each deal. The deals of a guide weigh the same."""
    return added(None, moments(figures.astype(np.int32), np.ones(figures.shape[1], np.int32)))


class _Options:
    """What one line might say. Each option is tried on the same deals, until it is plainly beaten."""

    def __init__(self, topic: Topic) -> None:
        self._topic = topic
        size = len(topic.options)
        self._open: Numbers = np.arange(size)
        self._sums: Moments | None = None  # an option's are true only while it is open
        self._deals = 0
        self._picked = np.zeros(size, np.int64)
        self._gaps, self._errors = np.zeros((2, size))  # behind the leader, as last seen
        self._worth = np.zeros((len(Worth._fields), size), np.int64)
        self._coinches, self._blunders = np.zeros((2, size), np.int64)

    def add(self, trial: Trial) -> None:
        calls = [self._topic.calls(self._topic.options[place], trial.view) for place in self._open.tolist()]
        worth = trial.worth_of_each(calls)
        mixes = np.zeros((len(self._picked), len(calls[0])), np.int64)
        mixes[self._open] = worth.mix
        self._sums = added(self._sums, _sums_of(mixes))
        self._deals += mixes.shape[1]
        self._worth[:, self._open] += np.sum(worth, axis=2)
        self._picked[self._open] += (trial.first_choices == calls).sum(axis=1)
        if (coinches := np.equal(calls, DOUBLE)).any():
            self._coinches[self._open] += coinches.sum(axis=1)
            self._blunders[self._open] += (coinches & trial.is_coinche_a_blunder).sum(axis=1)
        if self._deals > 1:
            merits = Worth(*self._worth).merit(self._deals)
            leader = self._open[merits[self._open].argmax()]
            self._gaps[self._open] = merits[leader] - merits[self._open]
            self._errors = Estimates.of(self._sums).errors_against(leader)
        if self._deals >= _FEWEST_TO_JUDGE:
            self._open = self._within(_BEATEN)

    def _within(self, errors: float) -> Numbers:
        return self._open[(self._gaps <= errors * self._errors)[self._open]]

    def is_done(self, error: float) -> bool:
        return self._deals >= _FEWEST_TO_JUDGE and self._errors[self._open].max() <= error

    def best_from(self, lowest: int) -> int:
        # One blunder more is counted, so that a few lucky hands prove nothing.
        is_sound = self._blunders + (self._coinches > 0) <= _MOST_BLUNDERS * self._coinches
        allowed = [lowest, *(place for place in np.flatnonzero(is_sound).tolist() if place > lowest)]
        tied = [place for place in self._within(_TIED).tolist() if place in allowed]
        return int(tied[self._picked[tied].argmax()] if tied else allowed[self._gaps[allowed].argmin()])


def _safe(levels: Counter[int]) -> int | None:
    """The highest that is reached four times in five."""
    least = _SAFE_CHANCE * levels.total()
    reached = (level for level in levels if sum(n for other, n in levels.items() if other >= level) >= least)
    return max(reached, default=None)


class Finding:
    """A line's call, with what it loses to the network and the level that is safe."""

    def __init__(self, topic: Topic, call: str) -> None:
        self._topic = topic
        self.call = call
        self.deals = self._sum = self._squares = 0
        self._worth = np.zeros((len(Worth._fields), 2), np.int64)
        self._levels = Counter[int]()
        self._raises = Counter[int]()

    def add(self, trial: Trial) -> None:
        worth = trial.against_the_network(self._topic.calls(self.call, trial.view))
        losses = worth.mix[0] - worth.mix[1]
        self._worth += np.sum(worth, axis=2)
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
        networks, own = Worth(*self._worth).merit(self.deals).tolist()
        return float(max(networks - own, 0))

    @property
    def loss_error(self) -> float:
        total = np.array(self._sum, float)
        squares = np.array(self._squares, float)
        return float(standard_error(total / self.deals, self.deals, self.deals, total, squares))

    @property
    def safe_level(self) -> int | None:
        return _safe(self._levels)

    @property
    def safe_raise(self) -> int | None:
        levels = _safe(self._raises)
        return None if levels is None or levels < 0 else levels


class LineFinder:
    """Works on all the lines of a topic at once, since one draw of deals serves them all. Threads change nothing."""

    def __init__(self, house: House, sampling: Sampling, progress: Callable[[float], None]) -> None:
        """`progress` is told how many topics are done, with their fractions."""
        self._house = house
        self._sampling = sampling
        self._progress = progress
        self._passes = 0

    def _play(self, source: Source, sums: dict[int, _Options] | dict[int, Finding]) -> None:
        def add(drawn: tuple[int, Sittings]) -> None:
            sums[drawn[0]].add(Trial(drawn[1], self._house))

        sampling = self._sampling
        done = 0
        for stream, size in sampling.chunks(_FIRST_LEGS):
            if not (lines := [line for line in sums if not sums[line].is_done(sampling.error or 0.0)]):
                break
            drawn = source.draw(stream_key(sampling.seed, self._passes << 24 | stream), size, lines)
            with closing(threaded_map(add, drawn.items(), sampling.threads)) as work:
                list(work)
            done += size
            self._progress((self._passes + done / sampling.deals) / 2)
        self._passes += 1

    def safe_raises(self, topic: Topic) -> dict[int, Finding]:
        """For a topic whose options add 0, 1, 2 levels and so on: each line says what it adds to a safe level."""
        first = self.measured(topic, dict.fromkeys(topic.source.lines, 0))
        most = len(topic.options) - 1
        return self.measured(topic, {line: min(found.safe_raise or 0, most) for line, found in first.items()})

    def choices(self, topic: Topic) -> dict[int, int]:
        """The place of each line's call among the options."""
        choices = {line: _Options(topic) for line in topic.source.lines}
        self._play(topic.source, choices)
        # A page can be learned only if a better hand never bids less. Weaker lines have lower numbers.
        chosen: dict[int, int] = {}
        for line, choice in choices.items():
            weaker = (place for other, place in chosen.items() if topic.is_weaker(other, line))
            chosen[line] = choice.best_from(max(weaker, default=0))
        return chosen

    def findings(self, topic: Topic) -> dict[int, Finding]:
        return self.measured(topic, self.choices(topic))

    def measured(self, topic: Topic, chosen: dict[int, int]) -> dict[int, Finding]:
        findings = {line: Finding(topic, topic.options[place]) for line, place in chosen.items()}
        self._play(topic.source, findings)
        return {line: finding for line, finding in findings.items() if finding.deals > 1}
