"""Times rivals in turn, so that a noisy machine treats them alike."""

import statistics
import time
from collections.abc import Callable, Mapping


def median_seconds(jobs: Mapping[str, Callable[[], object]], rounds: int = 7) -> dict[str, float]:
    """Each job's median time, after a round to warm up."""
    times: dict[str, list[float]] = {name: [] for name in jobs}
    for _round in range(rounds + 1):
        for name, job in jobs.items():
            start = time.perf_counter()
            job()
            times[name].append(time.perf_counter() - start)
    return {name: statistics.median(seconds[1:]) for name, seconds in times.items()}
