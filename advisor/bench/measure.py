"""Times whole questions through the public API, with the yardstick between each and the next."""

import platform
import statistics
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from typing import Any, NamedTuple

from advisor import api
from advisor.analysis.processor import processor, run_yardstick
from advisor.batch.many import advise_many
from advisor.bench.baseline import FORMAT
from advisor.bench.signature import signature
from advisor.game.cards import Strain
from advisor.version import __version__

HAND = "JH 9H AH 7H AS 10S KD 8C"
ANSWER_DEALS = 2048

_QUICK_ROUNDS = 5
_FULL_ROUNDS = 21


class _Load(NamedTuple):
    no_auction: bool
    deals: int  # of the long question
    answers: int  # how many short ones
    share: float = 1  # of the work that ratios are stated for, so that every baseline of this format compares


_LOADS = {"no_auction": _Load(True, 196_608, 32), "auction": _Load(False, 16_384, 3, share=0.5)}


def _seconds(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def _long_question(load: _Load, threads: int) -> None:
    api.advise(HAND, no_auction=load.no_auction, deals=load.deals, threads=threads, rules="club", table="mixed")


def _short_questions(load: _Load, threads: int) -> None:
    list(
        advise_many(
            [HAND] * load.answers,
            no_auction=load.no_auction,
            deals=ANSWER_DEALS,
            threads=threads,
            rules="club",
            table="mixed",
        )
    )


def measure(quick: bool, threads: int, progress: Callable[[float], None]) -> dict[str, Any]:
    """The report, which is also what a baseline holds. A ratio is the yardstick's time over the job's."""
    thread_counts = {"one_thread": 1, "all_threads": threads}
    jobs = {
        (mode, setup, kind): partial(job, load, count)
        for mode, load in _LOADS.items()
        for setup, count in thread_counts.items()
        for kind, job in (("deals", _long_question), ("answers", _short_questions))
    }
    digest = signature(threads)
    rounds = _QUICK_ROUNDS if quick else _FULL_ROUNDS
    run_yardstick()
    times = defaultdict(list)
    ratios = defaultdict(list)
    before = _seconds(run_yardstick)
    for number in range(rounds):
        for key, job in jobs.items():
            took = _seconds(job)
            after = _seconds(run_yardstick)
            times[key].append(took)
            ratios[key].append((before + after) / 2 / took)
            before = after
        progress((number + 1) / rounds)

    def figures(mode: str, setup: str) -> dict[str, float]:
        load = _LOADS[mode]
        deals = load.deals / statistics.median(times[mode, setup, "deals"])
        return {
            "threads": thread_counts[setup],
            "deals_per_second": round(deals),
            "playouts_per_second": round(deals * len(Strain) * (1 if load.no_auction else 2)),
            "answers_per_second": round(load.answers / statistics.median(times[mode, setup, "answers"]), 1),
            **{
                f"{kind}_ratio": round(load.share * statistics.median(ratios[mode, setup, kind]), 5)
                for kind in ("deals", "answers")
            },
        }

    return {
        "format": FORMAT,
        "version": __version__,
        "signature": digest,
        "cpu": processor(),
        "versions": {"python": platform.python_version(), **{name: version(name) for name in ("numba", "numpy")}},
        "answer_deals": ANSWER_DEALS,
        "speeds": {mode: {setup: figures(mode, setup) for setup in thread_counts} for mode in _LOADS},
    }
