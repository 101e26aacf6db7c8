"""Times rivals in turn, so that a noisy machine treats them alike."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from typing import NamedTuple


def median_seconds(jobs: Mapping[str, Callable[[], object]], rounds: int = 7) -> dict[str, float]:
    """Each job's median time, after a round to warm up."""
    times: dict[str, list[float]] = {name: [] for name in jobs}
    for _round in range(rounds + 1):
        for name, job in jobs.items():
            start = time.perf_counter()
            job()
            times[name].append(time.perf_counter() - start)
    return {name: statistics.median(seconds[1:]) for name, seconds in times.items()}


class Cost(NamedTuple):
    seconds: float
    peak_megabytes: float  # of the largest process, where the system tells


def process_cost(*command: str, **environment: str) -> Cost:
    start = time.perf_counter()
    peak = float("nan")
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, stdout=quiet, stderr=quiet, env=os.environ | environment) as process:
        if hasattr(os, "wait4"):
            _pid, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
            peak = usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Cost(time.perf_counter() - start, peak)
