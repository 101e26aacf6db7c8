"""Where the deals for a guide's lines come from."""

from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from typing import Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from advisor.analysis.guide.following import View
from advisor.analysis.guide.shapes import Numbers
from advisor.analysis.guide.trial import House, Sittings
from advisor.stopping import check_stop
from kernels.deals.cards import SEATS
from kernels.deals.random import roll_dice, stream_key
from kernels.simd.arrays import Words

# Gives each hand the number of its line, or NO_LINE.
Sorter: TypeAlias = Callable[[View], Numbers]
CallTest: TypeAlias = Callable[[Words], NDArray[np.bool_]]
NO_LINE = -1

# Which lines there are must not change with the user's seed, so these deals have a stream of their own.
_CENSUS_KEY = stream_key(0, -4)
_CENSUS_DEALS = 1 << 18
_FEWEST_HANDS = 10

_BATCH = 1 << 14
_LEAST_SHARE = 1 / 1000


class Source(Protocol):
    @property
    def lines(self) -> Sequence[int]: ...

    def draw(self, key: Words, count: int, lines: Collection[int]) -> dict[int, Sittings]:
        """Up to `count` deals for each of the lines."""


@lru_cache(maxsize=1)
def _census() -> Words:
    batches = (Sittings.dealt(_CENSUS_KEY, at, _BATCH).deals[:SEATS] for at in range(0, _CENSUS_DEALS, _BATCH))
    return np.hstack(list(batches)).ravel()


def _lines_of(hands: Words, sort: Sorter) -> Numbers:
    check_stop()
    return sort(View(hands, *np.zeros((2, len(hands)), np.int32)))


class FirstToSpeak:
    """Draws a line's hands from a million random ones, so that a rare line gets as many deals as any other."""

    def __init__(self, sort: Sorter) -> None:
        numbers = np.concatenate([_lines_of(hands, sort) for hands in _census().reshape(-1, _BATCH)])
        self.lines = np.flatnonzero(np.bincount(numbers[numbers != NO_LINE]) >= _FEWEST_HANDS).tolist()
        self._hands: dict[int, Words] = {}
        for line in self.lines:
            check_stop()
            self._hands[line] = _census()[numbers == line]

    def draw(self, key: Words, count: int, lines: Collection[int]) -> dict[int, Sittings]:
        # A row of dice that the sittings do not use. Lines share their luck, which keeps neighbours in step.
        picks = roll_dice(key, 0, 2 + SEATS, count)[-1].view(np.uint32)
        return {line: Sittings.around(self._hands[line][picks % len(self._hands[line])], key, 0) for line in lines}


class AfterCalls:
    """Lets the model's table speak, and keeps the deals where its calls pass the tests. A rare line gets fewer."""

    def __init__(self, sort: Sorter, tests: Sequence[CallTest], house: House, tries: int) -> None:
        """`tries` is how many deals may be dealt for each that is wanted."""
        self._sort = sort
        self._tests = tests
        self._house = house
        self._tries = tries
        numbers = np.concatenate([sort(self._batch(_CENSUS_KEY, at).view) for at in range(0, 4 * _BATCH, _BATCH)])
        hands = np.bincount(numbers[numbers != NO_LINE])
        self.lines = np.flatnonzero(hands > _LEAST_SHARE * hands.sum()).tolist()

    def _batch(self, key: Words, skipped: int) -> Sittings:
        sittings = Sittings.dealt(key, skipped, _BATCH)
        for test in self._tests:
            check_stop()
            sittings = sittings.one_call_later(self._house, len(self._tests))
            sittings = sittings.only(np.flatnonzero(test(sittings.heard[-1])))
        return sittings

    def draw(self, key: Words, count: int, lines: Collection[int]) -> dict[int, Sittings]:
        parts: dict[int, list[Sittings]] = {line: [] for line in lines}
        wanted = dict.fromkeys(lines, count)
        for skipped in range(0, self._tries * count, _BATCH):
            batch = self._batch(key, skipped)
            numbers = self._sort(batch.view)
            for line in lines:
                parts[line].append(batch.only(np.flatnonzero(numbers == line)[: wanted[line]]))
                wanted[line] -= parts[line][-1].size
            if not any(wanted.values()):
                break
        return {line: Sittings.joined(parts[line]) for line in lines if wanted[line] < count}
