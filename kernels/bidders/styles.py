"""The styles of bidding, and how a player's judgement of each call becomes its chance.

For a *sound* player the network gives the value of each call, and they favour the best. A *natural* player counts
the hand as people are taught to, which gives each call's log-odds. Now and then anybody *lapses*, and picks far more
widely, though still by what each call is worth with their hand. So every call can happen, and says something.
"""

from collections.abc import Callable

from kernels.network.features import ONE
from kernels.network.menu import MENU_SIZE
from kernels.simd.lanes import Lanes, lanes, log2, maximum, minimum, where
from kernels.simd.tracing import Block, Index, repeat

# All but the first use the network. BEST always makes its first choice: it is the user, later on.
NATURAL, SOUND, LAPSE, BEST = range(4)

LAPSE_CHANCE = 1 / 32

# The network's outputs are in these parts of a point of score. A natural player's are in BITs.
POINT = ONE // 4
BIT = ONE

# A sound player's chance of a call halves this many times for each point that it loses.
HALVINGS_A_POINT = 3

# In a lapse a call's odds are (1 + loss / `_LAPSE_POINTS`) to the power of -`_LAPSE_POWER`.
_LAPSE_POWER = 4
_LAPSE_POINTS = 10

# The odds of a player's first choice.
_LIKELIEST_BITS = 24
LIKELIEST = 1 << _LIKELIEST_BITS


def natural_surprise(loss: Lanes) -> Lanes:
    """How many BITs less likely a call is than the player's first choice, which its output is `loss` below."""
    return loss


def sound_surprise(loss: Lanes) -> Lanes:
    return loss * (HALVINGS_A_POINT * BIT // POINT)


def lapse_surprise(loss: Lanes) -> Lanes:
    scale = _LAPSE_POINTS * POINT
    return minimum(_LAPSE_POWER * (log2(loss + scale, BIT) - log2(scale, BIT)), _LIKELIEST_BITS * BIT)


def surprise_in(style: Lanes) -> Callable[[Lanes], Lanes]:
    """The function from a call's loss to its surprise, for the styles that use the network."""

    def surprise(loss: Lanes) -> Lanes:
        by_value = where(style.equals(LAPSE), lapse_surprise(loss), sound_surprise(loss))
        return where(style.equals(BEST) & loss.any(), 32 * BIT, by_value)

    return surprise


def odds_of(surprise: Lanes) -> Lanes:
    """Halved for each whole BIT, and straight between them."""
    return LIKELIEST - (surprise & BIT - 1) * (LIKELIEST // 2 // BIT) >> minimum(surprise >> BIT.bit_length() - 1, 31)


def weigh(menu: Block, outputs: Block, surprise: Callable[[Lanes], Lanes], odds: Block) -> Lanes:
    """Fill in each entry's odds, and return their total."""

    def higher(best: tuple[Lanes], entry: Index) -> tuple[Lanes]:
        return (where(menu[entry] >= 0, maximum(best[0], outputs[entry]), best[0]),)

    def add(total: tuple[Lanes], entry: Index) -> tuple[Lanes]:
        odds[entry] = own = odds_of(surprise(best - outputs[entry])) & (menu[entry] >= 0)
        return (total[0] + own,)

    (best,) = repeat(higher, (outputs[0],), MENU_SIZE)
    return repeat(add, (lanes(0),), MENU_SIZE)[0]
