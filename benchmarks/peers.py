"""Our playouts a second beside Colver's random rollouts, on one core: `python -m benchmarks.peers`."""

from functools import partial
from random import Random

import click
import colver

import advisor
from advisor.cards import Strain
from benchmarks.timing import median_seconds
from kernels import cpu

HAND = "JH 9H AH 7H AS 10S KD 8C"
_DEALS = 400_000
_COLVER_DEALS, _ROLLOUTS = 20, 4000


def _colver_deals() -> list[colver.Env]:
    random, deals = Random(0), []
    for _deal in range(_COLVER_DEALS):
        deck = random.sample(range(32), 32)
        deal = colver.Env.deal_with_hands(3, [deck[first : first + 8] for first in range(0, 32, 8)])
        deal.set_contract(1, 80, 0, 0)
        deal.set_phase_playing()
        deals.append(deal)
    return deals


@click.command(help=__doc__)
def main() -> None:
    deals = _colver_deals()
    seconds = median_seconds(
        {
            "colver": lambda: [deal.rollout(_ROLLOUTS) for deal in deals],
            "ours": partial(advisor.advise, HAND, no_auction=True, deals=_DEALS, threads=1),
        }
    )
    theirs, ours = _COLVER_DEALS * _ROLLOUTS / seconds["colver"], _DEALS * len(Strain) / seconds["ours"]
    click.echo(f"{cpu.NAME}, {cpu.VECTOR_BITS}-bit vectors, {cpu.WIDTH} lanes")
    click.echo(f"Colver Env.rollout  {theirs / 1e6:6.2f} million playouts a second")
    click.echo(f"advisor.advise      {ours / 1e6:6.2f} million playouts a second, {ours / theirs:.1f} times as many")


if __name__ == "__main__":
    main()
