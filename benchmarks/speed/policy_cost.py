"""What the policy costs beside a plain one: `python -m benchmarks.speed.policy_cost`.

The plain policy draws trumps, cashes masters, feeds partner's trick, and otherwise plays its cheapest card.
"""

from collections.abc import Callable, Iterator
from unittest.mock import patch

import click

import advisor
from advisor.bench.measure import HAND
from benchmarks.speed.timing import median_seconds
from kernels.deals.cards import SIDE_SUITS, TRUMPS
from kernels.play.maxims import Maxim, Policy, high, low
from kernels.play.playout import every_strain, play_out
from kernels.play.tricks import Duties, Trick
from kernels.play.view import View
from kernels.results import runs
from kernels.simd.arrays import Words
from kernels.simd.compiled import uncached_kernel
from kernels.simd.cpu import WIDTH


def _plain_policy(no_trump: bool) -> Policy:
    side = SIDE_SUITS | TRUMPS if no_trump else SIDE_SUITS

    def lead(view: View) -> Iterator[Maxim]:
        yield high(view.masters & ~side & (view.declaring & view.trumps_out.any()))
        yield high(view.masters & side)
        yield low(view.hand & side)

    def follow(view: View, trick: Trick) -> Iterator[Maxim]:
        yield high(side & ~view.masters & trick.partner_winning)
        yield low(trick.beating if trick.position == 3 else trick.beating & view.masters)
        yield low(view.hand & side)

    return Policy(no_trump, lead, follow)


_plain_block = every_strain(_plain_policy(False), _plain_policy(True))


@uncached_kernel
def _play_out_plainly(deals: Words, sides: Words, duties: Duties[int], results: Words, count: int) -> None:
    for side in sides:
        for first in range(0, count, WIDTH):
            _plain_block(deals, side, duties, results, first)


def _advise_with(kernel: Callable[..., None]) -> None:
    with patch.object(runs, "play_out", kernel):
        advisor.advise(HAND, no_auction=True, deals=400_000, threads=1)


@click.command(help=__doc__)
def main() -> None:
    seconds = median_seconds({"plain": lambda: _advise_with(_play_out_plainly), "ours": lambda: _advise_with(play_out)})
    click.echo(f"An answer takes {seconds['ours'] / seconds['plain']:.2f} times as long as with the plain policy.")


if __name__ == "__main__":
    main()
