"""Means with their errors, and the options and report that the arenas share."""

import json
import math
import statistics
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import TypeVar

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


def arena_options(deals: int) -> Decorator:
    return stacked(
        click.option("--deals", type=click.IntRange(2), default=deals, show_default=True),
        click.option("--seed", type=click.IntRange(0), default=0, show_default=True),
        click.option("--floor", type=float, help="Exit with status 1 if the margin is below this."),
        click.option("--json", "as_json", is_flag=True),
    )


def report(terms: Mapping[str, object], result: tuple[float, float], floor: float | None, as_json: bool) -> None:
    margin, error = result
    if as_json:
        click.echo(json.dumps({**terms, "margin": margin, "error": error}))
    else:
        click.echo(f"margin {margin:+.3f} ± {error:.3f}  ({', '.join(f'{k} {v}' for k, v in terms.items())})")
    if floor is not None and margin < floor:
        click.echo(f"The margin is below its floor of {floor:+}.", err=True)
        sys.exit(1)
