"""The README's first question, uncompiled, beside a release: `python -m benchmarks.speed.first_run ITS_PYTHON`."""

import sys
import tempfile
from functools import partial

import click

from benchmarks.speed.targets import process_cost
from benchmarks.speed.timing import median_seconds

_QUESTION = ("-m", "advisor", "advise", "JH 9H AH 7H AS 10S KD 8C", "--auction", "8S pass 9S")


def _first_run(*python: str) -> None:
    with tempfile.TemporaryDirectory() as empty:
        process_cost(*python, *_QUESTION, BLOT_CACHE_DIR=empty)


@click.command(help=__doc__)
@click.argument("its_python")
def main(its_python: str) -> None:
    runs = {"ours": partial(_first_run, sys.executable), "theirs": partial(_first_run, its_python, "-I")}
    seconds = median_seconds(runs, rounds=3)
    click.echo(f"{seconds['ours']:.1f} s, {seconds['ours'] / seconds['theirs']:.2f} of the release's time")


if __name__ == "__main__":
    main()
