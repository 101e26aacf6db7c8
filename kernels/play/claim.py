"""The maxim that comes before all others: a leader who can take the rest, however the cards lie, does."""

from kernels.deals.cards import SIDE_SUITS, TRUMPS
from kernels.play.maxims import Maxim, high
from kernels.play.view import View
from kernels.simd.lanes import bytes_popcount, where


def claim_in_no_trump(view: View) -> Maxim:
    """Run each suit from the top."""
    return high(view.hand & view.stranded.none())


def claim_with_trumps(view: View) -> Maxim:
    """Draw the opponents' trumps, run the side suits from the top, and keep the other trumps for last."""
    can_draw = bytes_popcount(view.masters) & TRUMPS >= bytes_popcount(view.opponents_may_hold) & TRUMPS
    return high(where(view.opponents_may_trump, TRUMPS, SIDE_SUITS) & (can_draw & (view.stranded & SIDE_SUITS).none()))
