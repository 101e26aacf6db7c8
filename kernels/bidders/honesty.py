"""Keeps the sound player from traps and bluffs, by the rule that advice keeps to.

A call deceives if it would lose much as the last call. Beside each call's value, the network gives that figure too.
"""

from kernels.bidders.styles import POINT
from kernels.deals.cards import STRAINS
from kernels.network.menu import BIDS_A_STRAIN, FIRST_BID, MENU_SIZE, OUTPUTS
from kernels.simd.lanes import Lanes, lanes, maximum, minimum, where
from kernels.simd.tracing import Block, Index, each, repeat

# A deceptive call is this many points below the best last call.
MOST_LOSS = 10

# A pass hides something only if there was a call worth this much. Below that, any call would be a sacrifice or a try.
WORTH_SAYING = 10

# A bid underbids if a higher one is worth this much more as the last call. It must gain a third of that to be chosen.
STURDIER, UNDERBID_SHARE = 3, 1 / 3

_LOWEST = -(1 << 30)


def _mark_down_underbids(menu: Block, outputs: Block) -> None:
    with each(STRAINS) as strain:
        sturdiest = lanes(_LOWEST)
        for entry in (strain * BIDS_A_STRAIN + (FIRST_BID + bid) for bid in reversed(range(BIDS_A_STRAIN))):
            sturdiest = maximum(sturdiest, where(menu[entry] >= 0, outputs[entry + OUTPUTS], _LOWEST))
            gap = sturdiest - outputs[entry + OUTPUTS]
            outputs[entry] -= gap * int(UNDERBID_SHARE * 256) >> 8 & (gap >= STURDIER * POINT)


def keep_honest(menu: Block, outputs: Block) -> None:
    """Value each deceptive call as if it lost, to the best honest one, at least what it would lose as the last."""

    def higher_if_last(highest: tuple[Lanes], entry: Index) -> tuple[Lanes]:
        return (maximum(highest[0], where(menu[entry] >= 0, outputs[entry + OUTPUTS], _LOWEST)),)

    def deceit(entry: Index) -> Lanes:
        """What a trap or a bluff would lose as the last call, or 0 for an honest call."""
        loss = highest - outputs[entry + OUTPUTS]
        return loss & (loss > MOST_LOSS * POINT) & (menu[entry].any() | (highest > WORTH_SAYING * POINT))

    def better_honest(best: tuple[Lanes], entry: Index) -> tuple[Lanes]:
        return (maximum(best[0], where((menu[entry] >= 0) & deceit(entry).none(), outputs[entry], _LOWEST)),)

    _mark_down_underbids(menu, outputs)
    (highest,) = repeat(higher_if_last, (lanes(_LOWEST),), MENU_SIZE)
    (best,) = repeat(better_honest, (lanes(_LOWEST),), MENU_SIZE)
    with each(MENU_SIZE) as entry:
        outputs[entry] = minimum(outputs[entry], best - deceit(entry))
