"""Tries the speed gate on this machine: `python -m benchmarks.speed.gate`.

It should pass every unchanged run, and fail one in which each chunk of deals is really played twice.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import click

from benchmarks.speed.targets import BLOT

_SLOWED = """
from advisor.analysis import engine
from advisor.cli import main

for run in (engine.UniformRun, engine.AuctionRun):
    run.play = lambda *given, play=run.play: [play(*given), play(*given)][1]
main()
"""


@click.command(help=__doc__)
@click.option("--runs", default=20, show_default=True)
def main(runs: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        baseline = Path(folder, "baseline.json")
        baseline.write_bytes(subprocess.check_output([*BLOT, "bench", "--quick", "--json"]))

        def status(*program: str) -> int:
            return subprocess.run([*program, "bench", "--quick", "--compare", baseline], capture_output=True).returncode

        held, caught = sum(status(*BLOT) == 0 for _run in range(runs)), status(sys.executable, "-c", _SLOWED) == 1
    click.echo(f"Held in {held} of {runs} unchanged runs, and {'caught' if caught else 'missed'} a twofold slowdown.")
    sys.exit(held < runs or not caught)


if __name__ == "__main__":
    main()
