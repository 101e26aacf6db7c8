"""The sound network's multiply-adds a second, beside a bare loop's: `python -m benchmarks.speed.network`.

The bare loop repeats the network's own instruction on registers, and touches no memory. The network has the
shipped shape with no value at 0, so nothing is skipped, and only multiply-adds that are really done count.
"""

import click
import numpy as np

from benchmarks.speed.timing import median_seconds
from kernels.bidding.model import shipped
from kernels.bidding.network import AT_ONCE, WEIGHT_BITS, Layer, Network, pack, run_head, run_hidden
from kernels.bidding.turn import Scratch, new_scratch
from kernels.simd import cpu
from kernels.simd.arrays import Words
from kernels.simd.cache import uncached_kernel
from kernels.simd.lanes import Lanes
from kernels.simd.pairs import add_dot
from kernels.simd.tracing import Array, Index, lane_code, repeat

_PASSES, _STEPS = 2000, 5_000_000


@lane_code
def _bare_steps(state: Array, steps: Index) -> None:
    block = state.block(Index(0))
    weights = block[AT_ONCE]

    def step(sums: tuple[Lanes, ...], _number: Index) -> tuple[Lanes, ...]:
        # Each sum is also a factor, or the compiler would multiply once and only add.
        return tuple(add_dot(total, total, weights) for total in sums)

    for row, total in enumerate(repeat(step, tuple(block[row] for row in range(AT_ONCE)), steps)):
        block[row] = total


@uncached_kernel
def _bare(state: Words, steps: int) -> None:
    _bare_steps(state, steps)


@uncached_kernel
def _passes(network: Network[Words], scratch: Scratch[Words], passes: int) -> None:
    for _pass in range(passes):
        run_hidden(network, scratch.activity)
        run_head(network, 0, scratch.activity)


@click.command(help=__doc__)
def main() -> None:
    all_active = [
        Layer(np.zeros_like(layer.weights), np.full_like(layer.biases, 1 << WEIGHT_BITS)) for layer in shipped().sound
    ]
    network, scratch = pack(all_active, heads=1), new_scratch()
    scratch.activity.inputs[:] = 1
    seconds = median_seconds(
        {"bare": lambda: _bare(scratch.odds, _STEPS), "network": lambda: _passes(network, scratch, _PASSES)}
    )
    size = sum(layer.weights.size for layer in shipped().sound)
    bare, ours = 2 * AT_ONCE * _STEPS * cpu.WIDTH / seconds["bare"], size * _PASSES * cpu.WIDTH / seconds["network"]
    click.echo(f"{cpu.NAME}, {cpu.VECTOR_BITS}-bit vectors; {size:,} multiply-adds a call, {size / ours * 1e9:.0f} ns")
    click.echo(f"{ours / 1e9:.0f} billion a second, {ours / bare:.0%} of a bare loop's {bare / 1e9:.0f}")


if __name__ == "__main__":
    main()
