"""Turns the network's outputs into the merit of each call, as advice does.

Beside each call's value, the network gives what it would bring as the last call. Merit is a mix of the two. A call
deceives if it would lose much as the last, and is then marked far down.
"""

from kernels.bidders.styles import POINT
from kernels.network.menu import MENU_SIZE, OUTPUTS
from kernels.simd.lanes import Lanes, lanes, maximum, minimum, where
from kernels.simd.tracing import Block, Index, each, repeat

# A deceptive call is this many points below the best last call.
MOST_LOSS = 10

# A pass hides something only if there was a call worth this much. Below that, any call would be a sacrifice or a try.
WORTH_SAYING = 10

# The share of a call's merit that is its worth as the last call.
LAST_SHARE = 1 / 5

_LOWEST = -(1 << 30)


def find_merits(menu: Block, outputs: Block) -> None:
    """Put merits in place of the values. A deceptive call falls behind the best by at least its loss as the last."""

    def higher_if_last(highest: tuple[Lanes], entry: Index) -> tuple[Lanes]:
        return (maximum(highest[0], where(menu[entry] >= 0, outputs[entry + OUTPUTS], _LOWEST)),)

    def deceit(entry: Index) -> Lanes:
        """What a trap or a bluff would lose as the last call, or 0 for an honest call."""
        loss = highest - outputs[entry + OUTPUTS]
        return loss & (loss > MOST_LOSS * POINT) & (menu[entry].any() | (highest > WORTH_SAYING * POINT))

    def better_honest(best: tuple[Lanes], entry: Index) -> tuple[Lanes]:
        return (maximum(best[0], where((menu[entry] >= 0) & deceit(entry).none(), outputs[entry], _LOWEST)),)

    with each(MENU_SIZE) as entry:
        gain_if_last = outputs[entry + OUTPUTS] - outputs[entry]
        outputs[entry] += (gain_if_last * round(LAST_SHARE * 256)).signed_shift(8)
    (highest,) = repeat(higher_if_last, (lanes(_LOWEST),), MENU_SIZE)
    (best,) = repeat(better_honest, (lanes(_LOWEST),), MENU_SIZE)
    with each(MENU_SIZE) as entry:
        outputs[entry] = minimum(outputs[entry], best - deceit(entry))
