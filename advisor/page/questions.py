"""Shares the processor among the questions of all who have the page open."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from advisor import api
from advisor.answer.advice import Advice
from advisor.answer.cards import CardAdvice
from advisor.engine import Engine
from advisor.game.deal import View
from advisor.game.moves import Action
from advisor.game.table import Table
from advisor.question.sampling import Sampling
from advisor.stopping import waiting_for
from kernels.watching import watching

MOST_WAITING = 24

# If only one question ran at a time, every quick one would wait for a long one.
_AT_ONCE = 2
_ANSWERS_KEPT = 16  # each may hold a megabyte

# About how many kernels the page needs.
_KERNELS = 28


class Busy(Exception):
    """Too many questions are waiting."""


class Questions:
    def __init__(self, threads: int) -> None:
        self.threads = threads
        self._places = threading.Semaphore(_AT_ONCE + MOST_WAITING)
        self._running = threading.Semaphore(_AT_ONCE)
        self.answer = lru_cache(_ANSWERS_KEPT)(self._answer)

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Waits for a share of the processor. Raises `Busy` at once if the queue is full, and `Stopped` if told to."""
        if not self._places.acquire(blocking=False):
            raise Busy
        try:
            with waiting_for(self._running):
                yield
        finally:
            self._places.release()

    def engine(self, table: Table) -> Engine:
        return Engine(Sampling.read(threads=self.threads), table, explain=True)

    def _answer(self, view: View, asked: Action | None, table: Table) -> Advice | CardAdvice:
        with self.turn():
            return self.engine(table).answer(view, asked)


def _ask_each_kind() -> None:
    given: dict[str, Any] = {"deals": 2, "rules": "club", "table": "mixed", "explain": True, "threads": 1}
    api.advise("AT.AJ97.K.8", auction="8S", match_score="0:0", partner="1 ace", **given)
    for played in ("JH 8H QH 10H", "JH 8H QH 10H AS 7S KS JS 9H 7D KH 7C"):
        api.play("AT.AJ97.K.8", auction="10H pass pass pass", played=played, **given)


class WarmUp:
    """Loads or compiles every kernel that the page needs, and knows how far it is."""

    def __init__(self) -> None:
        self._kernels = 0
        self._is_compiling = False

    @property
    def progress(self) -> float | None:
        """The share that is done, or None unless something is being compiled."""
        return min(self._kernels, _KERNELS - 1) / _KERNELS if self._is_compiling else None

    def _count_kernel(self, must_compile: bool) -> None:
        self._kernels += 1
        self._is_compiling |= must_compile

    def run(self) -> None:
        try:
            with watching(self._count_kernel):
                _ask_each_kind()
        finally:
            self._is_compiling = False
