"""The time and memory of one question, and what a second thread gains: `python -m benchmarks.speed.targets`."""

import sys
from functools import partial

import click

import advisor
from advisor.analysis.processor import run_yardstick
from advisor.bench.measure import HAND
from advisor.parallel import threaded_map
from benchmarks.speed.timing import median_seconds, process_cost

BLOT = (sys.executable, "-m", "advisor")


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
    ask = (*BLOT, "ask", "10H", HAND)
    commands = {"ask": ask, "--help": (*BLOT, "--help"), "score": (*BLOT, "score", "10H", "--points", "116")}
    for name, seconds in median_seconds(
        {name: partial(process_cost, *each) for name, each in commands.items()}
    ).items():
        click.echo(f"blot {name}: {seconds:.2f} s")
    few, many = (process_cost(*ask, "--deals", deals).peak_megabytes for deals in ("50000", "1000000"))
    click.echo(f"Peak MB: {few:.0f} at 50,000 deals, and {many:.0f} at 1,000,000")


@click.command(help=__doc__)
def main() -> None:
    _whole_processes()
    _in_process()


if __name__ == "__main__":
    main()
