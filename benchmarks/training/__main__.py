"""Trains the sound player by self-play, and writes the shipped weights: `python -m benchmarks.training`.

Run it again to go on from its checkpoint. It needs the extra `train`.
"""

import time
from pathlib import Path

import click

from advisor import Rules
from benchmarks.training.schedule import finished, margin_over_naturals, train
from kernels.network.model import SHIPPED, Weights, save_weights


@click.command(help=__doc__)
@click.option("--seed", type=click.IntRange(0), default=1, show_default=True)
@click.option("--rounds", type=click.IntRange(1), default=3000, show_default=True)
@click.option("--stage", type=click.IntRange(1), default=375, show_default=True, help="Rounds between checkpoints.")
@click.option("--checkpoint", type=Path, default="training.checkpoint", show_default=True)
@click.option("--output", type=Path, default=SHIPPED, help="Default: the weights in the source tree.")
def main(seed: int, rounds: int, stage: int, checkpoint: Path, output: Path) -> None:
    start = time.monotonic()

    def report(stage: str, weights: Weights) -> None:
        club, traditional = (margin_over_naturals(weights, Rules(name)) for name in ("club", "traditional"))
        margins = f"{club:+.2f} a deal against natural bidders, {traditional:+.2f} under traditional"
        click.echo(f"{stage:>11}, {time.monotonic() - start:4.0f} s: {margins}")

    for progress in train(seed, rounds, stage, checkpoint):
        report(f"round {progress.rounds}", progress.weights)
    report("in 8 bits", weights := finished(progress))
    save_weights(weights, output)


if __name__ == "__main__":
    main()
