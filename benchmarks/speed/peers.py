"""Our playouts a second beside Colver's random rollouts, on one core: `python -m benchmarks.speed.peers`."""

from functools import partial

import click

import advisor
from advisor.bench.measure import HAND
from advisor.game.cards import Strain
from benchmarks.arena.cards.trials import trials
from benchmarks.arena.outside.colver_players import new_env
from benchmarks.speed.timing import median_seconds
from kernels.simd import cpu

_DEALS = 400_000
_COLVER_DEALS = 20
_ROLLOUTS = 4000


@click.command(help=__doc__)
def main() -> None:
    deals = [new_env(trial.deal.hands, trial.contract) for trial in trials(_COLVER_DEALS, 0, no_trump=False)]
    seconds = median_seconds(
        {
            "colver": lambda: [deal.rollout(_ROLLOUTS) for deal in deals],
            "ours": partial(advisor.advise, HAND, no_auction=True, deals=_DEALS, threads=1),
        }
    )
    theirs = _COLVER_DEALS * _ROLLOUTS / seconds["colver"]
    ours = _DEALS * len(Strain) / seconds["ours"]
    click.echo(f"{cpu.NAME}, {cpu.VECTOR_BITS}-bit vectors, {cpu.WIDTH} lanes")
    click.echo(f"Colver Env.rollout  {theirs / 1e6:6.2f} million playouts a second")
    click.echo(f"advisor.advise      {ours / 1e6:6.2f} million playouts a second, {ours / theirs:.1f} times as many")


if __name__ == "__main__":
    main()
