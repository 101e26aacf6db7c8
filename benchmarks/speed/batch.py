"""How a batch scales with hands and threads: `python -m benchmarks.speed.batch`."""

import tempfile
from functools import partial
from pathlib import Path

import click

import advisor
from advisor.batch.random_hands import random_sheet
from advisor.bench.measure import HAND
from benchmarks.speed.targets import BLOT, process_cost
from benchmarks.speed.timing import median_seconds


def _batch(folder: str, hands: int, *options: str) -> tuple[float, float]:
    source = Path(folder, f"{hands}.txt")
    if not source.exists():
        with source.open("w") as file:
            file.writelines(row.cells["hand"] + "\n" for row in random_sheet(hands, 0).rows())
    return process_cost(*BLOT, "batch", str(source), "-o", str(Path(folder, "out.csv")), "--force", *options)


@click.command(help=__doc__)
def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        _batch(folder, 1)  # compiles, if need be
        start_up = median_seconds({"one": partial(_batch, folder, 1, "--deals", "2")}, 3)["one"]
        for hands in (2_000, 20_000):
            seconds, peak = _batch(folder, hands, "--no-auction", "--deals", "1000")
            click.echo(
                f"{hands:,} hands of 1,000 deals: {hands / (seconds - start_up):.0f} a second, peak {peak:.0f} MB"
            )
        for name, hands, options in (("without", 600, ["--no-auction"]), ("with", 16, [])):
            many = partial(_batch, folder, hands, *options, "--deals", "10000", "--threads")
            single = partial(advisor.advise, HAND, no_auction=bool(options), deals=1000 * hands, threads=1)
            times = median_seconds({"1": partial(many, "1"), "2": partial(many, "2"), "single": single}, 3)
            one, two = times["1"] - start_up, times["2"] - start_up
            share = hands * 10_000 / one / (1000 * hands / times["single"])
            click.echo(
                f"10,000 deals a hand, {name} the auction: {hands / two:.0f} a second on two threads, ", nl=False
            )
            click.echo(f"{one / two:.2f} times one; {share:.0%} of a single hand's playout rate")


if __name__ == "__main__":
    main()
