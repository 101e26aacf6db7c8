"""Tries the speed gate on this machine: `python -m benchmarks.speed.gate`.

It should pass every unchanged run, and fail one in which each question is really answered twice.
Another process keeps a core busy for all but the baseline.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import click

from benchmarks.speed.targets import BLOT

_SLOWED = """
from advisor import api
from advisor.cli import main

api.advise = lambda *given, advise=api.advise, **options: [advise(*given, **options), advise(*given, **options)][1]
main()
"""

_BUSY = "while True: pass"


@click.command(help=__doc__)
@click.option("--runs", default=20, show_default=True)
def main(runs: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        baseline = Path(folder, "baseline.json")
        baseline.write_bytes(subprocess.check_output([*BLOT, "bench", "--quick", "--json"]))

        def status(*program: str) -> int:
            return subprocess.run([*program, "bench", "--quick", "--compare", baseline], capture_output=True).returncode

        with subprocess.Popen([sys.executable, "-c", _BUSY]) as neighbour:
            try:
                held = sum(status(*BLOT) == 0 for _run in range(runs))
                caught = status(sys.executable, "-c", _SLOWED) == 1
            finally:
                neighbour.kill()
    click.echo(f"Held in {held} of {runs} unchanged runs, and {'caught' if caught else 'missed'} a twofold slowdown.")
    sys.exit(held < runs or not caught)


if __name__ == "__main__":
    main()
