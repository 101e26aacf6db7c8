"""The goals for speed and memory, each as a ratio within one run: `python -m benchmarks.speed.targets`."""

import json
import os
import subprocess
import sys
import tempfile
import time
from functools import partial

import click

import advisor
from advisor.analysis.processor import run_yardstick
from advisor.bench.measure import HAND
from advisor.parallel import threaded_map
from benchmarks.speed.timing import median_seconds

BLOT = (sys.executable, "-m", "advisor")


def process_cost(*command: str, **environment: str) -> tuple[float, float]:
    """A command's seconds, and its peak memory in MB where the system tells."""
    start = time.perf_counter()
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, stdout=quiet, stderr=quiet, env=os.environ | environment) as process:
        if not hasattr(os, "wait4"):
            process.wait()
            return time.perf_counter() - start, float("nan")
        peak = os.wait4(process.pid, 0)[2].ru_maxrss
    return time.perf_counter() - start, peak / (1 << 20 if sys.platform == "darwin" else 1 << 10)


def _in_process() -> None:
    def question(no_auction: bool, threads: int) -> partial[advisor.Advice]:
        return partial(
            advisor.advise, HAND, no_auction=no_auction, deals=1_000_000 if no_auction else 50_000, threads=threads
        )

    def yardsticks(threads: int) -> None:
        list(threaded_map(lambda _number: run_yardstick(), range(20), threads))

    seconds = median_seconds(
        {f"yardstick{threads}": partial(yardsticks, threads) for threads in (1, 2)}
        | {
            f"{mode}{threads}": question(mode == "plain", threads)
            for mode in ("plain", "auction")
            for threads in (1, 2)
        },
        rounds=3,
    )
    click.echo(f"Two threads against one, the yardstick: {seconds['yardstick1'] / seconds['yardstick2']:.2f}")
    click.echo(f"Two threads against one, without the auction: {seconds['plain1'] / seconds['plain2']:.2f}")
    click.echo(f"Two threads against one, with the auction: {seconds['auction1'] / seconds['auction2']:.2f}")
    cost = 20 * seconds["auction1"] / seconds["plain1"]  # a twentieth as many deals
    click.echo(f"An opening question with the auction, against without: {cost:.2f}")


def _whole_processes() -> None:
    commands = {
        "import": (sys.executable, "-c", "import numba"),
        "ask": (*BLOT, "ask", "10H", HAND),
        "ask after three bids": (*BLOT, "ask", "12H", HAND, "--auction", "8S 9D 10S"),
        "--help": (*BLOT, "--help"),
        "score": (*BLOT, "score", "10H", "--points", "116"),
        "an input error": (*BLOT, "advise", "JH"),
    }
    seconds = median_seconds({name: partial(process_cost, *command) for name, command in commands.items()})
    with tempfile.TemporaryDirectory() as empty:
        seconds["the first run"], compiling = process_cost(*commands["ask after three bids"], BLOT_CACHE_DIR=empty)
    unit = seconds.pop("import")
    click.echo(f"Times that of importing Numba, {unit:.2f} s:")
    for name, took in seconds.items():
        click.echo(f"  {name}: {took / unit:.2f}")
    for name in ("ask", "ask after three bids"):
        best = json.loads(subprocess.check_output([*commands[name], "--json"]))["calls"][0]
        click.echo(f"The best call's net_error, {name}: {best['net_error']:.2f}")
    peaks = [process_cost(*commands["ask"], "--deals", deals)[1] for deals in ("50000", "1000000")]
    click.echo(
        f"Peak MB: {peaks[0]:.0f} at 50,000 deals, {peaks[1]:.0f} at 1,000,000, {compiling:.0f} on the first run"
    )


@click.command(help=__doc__)
def main() -> None:
    _whole_processes()
    _in_process()


if __name__ == "__main__":
    main()
