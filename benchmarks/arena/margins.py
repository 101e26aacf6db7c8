"""Means with their errors, and the options and report that the arenas share."""

import json
import math
import statistics
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import wraps
from multiprocessing import get_context
from typing import TextIO, TypeVar

import click

from advisor.cli.parsing import Decorator, stacked
from advisor.parallel import available_cores

Task = TypeVar("Task")
Result = TypeVar("Result")

jobs_option = click.option(
    "--jobs", type=click.IntRange(1), default=available_cores, help="Processes. They change no result."
)


def mean_and_error(values: Sequence[float]) -> tuple[float, float]:
    return statistics.fmean(values), statistics.stdev(values) / math.sqrt(len(values))


def seeds_of(seed: int, deals: int) -> range:
    return range(seed << 32, (seed << 32) + deals)


def on_all_cores(job: Callable[[Task], Result], tasks: Iterable[Task], jobs: int) -> list[Result]:
    if jobs == 1:
        return list(map(job, tasks))
    tasks = list(tasks)
    with ProcessPoolExecutor(jobs, get_context("spawn")) as pool:
        return list(pool.map(job, tasks, chunksize=max(1, min(10, len(tasks) // (4 * jobs)))))


@dataclass(frozen=True)
class Reporter:
    """What is to be done with a run's margins."""

    floor: float | None
    as_json: bool
    save: TextIO | None

    def report(
        self, terms: Mapping[str, object], margins: Sequence[float], result: tuple[float, float] | None = None
    ) -> None:
        """`margins` are by deal. `result` is an estimate and its error, if there is a better one than their mean."""
        margin, error = result or mean_and_error(margins)
        if self.save:
            json.dump({**terms, "margins": margins}, self.save)
        if self.as_json:
            click.echo(json.dumps({**terms, "margin": margin, "error": error}))
        else:
            click.echo(f"margin {margin:+.3f} ± {error:.3f}  ({', '.join(f'{k} {v}' for k, v in terms.items())})")
        if self.floor is not None and margin < self.floor:
            click.echo(f"The margin is below its floor of {self.floor:+}.", err=True)
            sys.exit(1)


def reporter_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives the command a `reporter`."""

    @click.option("--floor", type=float, help="Exit with status 1 if the margin is below this.")
    @click.option("--json", "as_json", is_flag=True)
    @click.option(
        "--save", type=click.File("w", lazy=False), help="Write each deal's margin, for benchmarks.arena.compare."
    )
    @wraps(command)
    def with_reporter(floor: float | None, as_json: bool, save: TextIO | None, **options: object) -> None:
        command(reporter=Reporter(floor, as_json, save), **options)

    return with_reporter


def arena_options(deals: int) -> Decorator:
    return stacked(
        click.option("--deals", type=click.IntRange(2), default=deals, show_default=True),
        click.option("--seed", type=click.IntRange(0), default=0, show_default=True),
        reporter_options,
    )
