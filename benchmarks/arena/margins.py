"""Means with their errors, and the options and report that the arenas share."""

import json
import math
import statistics
import sys
from collections.abc import Mapping, Sequence

import click

from advisor.cli.parsing import Decorator, stacked


def mean_and_error(values: Sequence[float]) -> tuple[float, float]:
    return statistics.fmean(values), statistics.stdev(values) / math.sqrt(len(values))


def arena_options(deals: int) -> Decorator:
    return stacked(
        click.option("--deals", type=click.IntRange(2), default=deals, show_default=True),
        click.option("--seed", type=click.IntRange(0), default=0, show_default=True),
        click.option("--floor", type=float, help="Exit with status 1 if the margin is below this."),
        click.option("--json", "as_json", is_flag=True),
    )


def report(terms: Mapping[str, object], margins: Sequence[float], floor: float | None, as_json: bool) -> None:
    margin, error = mean_and_error(margins)
    if as_json:
        click.echo(json.dumps({**terms, "margin": margin, "error": error}))
    else:
        click.echo(f"margin {margin:+.3f} ± {error:.3f}  ({', '.join(f'{k} {v}' for k, v in terms.items())})")
    if floor is not None and margin < floor:
        click.echo(f"The margin is below its floor of {floor:+}.", err=True)
        sys.exit(1)
