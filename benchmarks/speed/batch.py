"""How a batch scales with hands and cores: `python -m benchmarks.speed.batch`."""

import tempfile
import time
from pathlib import Path
from typing import Any
from unittest.mock import patch

import click

from advisor.analysis import workers
from advisor.batch import analyse
from advisor.cli.process import run
from benchmarks.speed.targets import BLOT
from benchmarks.speed.timing import process_cost

_CORES = 16
_HANDS = 400


def _serial_share(output: str) -> float:
    """The processor time that the command's own process spends on anything but answers, over that of the whole batch.

    It starts as many workers as sixteen cores would get, however many there are.
    """
    own_answers: list[float] = []
    records = analyse._records

    def timed(*arguments: Any) -> object:
        start = time.thread_time()
        found = records(*arguments)
        own_answers.append(time.thread_time() - start)
        return found

    words = ["batch", "--output", output, "--force", "--threads"]
    run([*words, "1", "--random", "1"])  # loads the kernels
    with patch.object(analyse, "_records", timed), patch.object(workers, "available_cores", lambda: _CORES):
        start = time.process_time()
        run([*words, str(_CORES), "--random", str(_HANDS)])
        serial = time.process_time() - start - sum(own_answers)
    click.echo(f"The workers answered {_HANDS - len(own_answers)} of {_HANDS} hands")
    return serial / (serial + _HANDS * sum(own_answers) / len(own_answers))


@click.command(help=__doc__)
def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        output = str(Path(folder, "out.csv"))
        click.echo(f"The share of a default batch that cannot run side by side: {_serial_share(output):.1%}")
        for hands in (2_000, 10_000):
            options = "--random", str(hands), "--no-auction", "--deals", "1000", "--output", output, "--force"
            seconds, peak = process_cost(*BLOT, "batch", *options)
            click.echo(f"{hands:,} hands of 1,000 deals: {hands / seconds:.0f} a second, peak {peak:.0f} MB")


if __name__ == "__main__":
    main()
