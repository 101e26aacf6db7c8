"""The network's multiply-adds a second, beside a bare loop's: `python -m benchmarks.speed.network`.

A bare loop repeats one of the network's instructions on registers, and touches no memory: that for 16 bits stands for
the first layer, and that for 8 for the rest. The network has the shipped shape with no value at 0, so nothing is
skipped, and only multiply-adds that are really done count.
"""

from collections.abc import Callable
from functools import partial

import click
import numpy as np

from benchmarks.speed.timing import median_seconds
from kernels.bidders.turn import Scratch, clean_scratch
from kernels.network.layers import AT_ONCE, Layer, Network, pack, run
from kernels.network.model import shipped
from kernels.simd import cpu
from kernels.simd.arrays import Words
from kernels.simd.compiled import uncached_kernel
from kernels.simd.dots import BYTES_A_WORD, add_dot
from kernels.simd.lanes import Lanes
from kernels.simd.tracing import Array, Index, lane_code, repeat

_PASSES = 2000
_STEPS = 10_000_000

# More than the network keeps, since each here waits on its own product too.
_SUMS = AT_ONCE * 3 // 2


def _bare_loop(a_word: int) -> Callable[[Words], None]:
    @lane_code
    def steps(state: Array) -> None:
        block = state.only_block()
        weights = block[_SUMS]

        def step(sums: tuple[Lanes, ...], _number: Index) -> tuple[Lanes, ...]:
            # Each sum is also a factor, or the compiler would multiply once and only add.
            return tuple(add_dot(total, total, weights, a_word) for total in sums)

        for row, total in enumerate(repeat(step, tuple(block[row] for row in range(_SUMS)), _STEPS // a_word)):
            block[row] = total

    return uncached_kernel(lambda state: steps(state))


@uncached_kernel
def _passes(network: Network[Words], scratch: Scratch[Words], passes: int) -> None:
    for _pass in range(passes):
        run(network, scratch.activity)


@click.command(help=__doc__)
def main() -> None:
    layers = [
        Layer(np.zeros_like(weights), np.ones_like(biases), np.zeros_like(biases)) for weights, biases, _ in shipped()
    ]
    network = pack(layers)
    scratch = clean_scratch()
    scratch.activity.inputs[:] = 1
    seconds = median_seconds(
        {
            "wide": partial(_bare_loop(2), scratch.odds),
            "narrow": partial(_bare_loop(BYTES_A_WORD), scratch.odds),
            "network": partial(_passes, network, scratch, _PASSES),
        }
    )
    first, *later = (layer.weights.size for layer in layers)
    bare = (first * seconds["wide"] + sum(later) * seconds["narrow"]) / (_SUMS * _STEPS * cpu.WIDTH)
    size = first + sum(later)
    ours = seconds["network"] / (_PASSES * cpu.WIDTH)
    click.echo(f"{cpu.NAME}, {cpu.VECTOR_BITS}-bit vectors; {size:,} multiply-adds a call, {ours * 1e9:.0f} ns")
    click.echo(f"{size / ours / 1e9:.0f} billion a second, {bare / ours:.0%} of bare loops' {size / bare / 1e9:.0f}")


if __name__ == "__main__":
    main()
