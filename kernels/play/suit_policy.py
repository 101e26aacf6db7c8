"""How to play a suit contract."""

from collections.abc import Iterator

from kernels.deals.cards import ACES, SIDE_SUITS, TENS, TRUMP_NINE, TRUMPS, suits_of
from kernels.play.maxims import Maxim, Policy, high, low
from kernels.play.tricks import Trick
from kernels.play.view import LEFT, PARTNER, RIGHT, View
from kernels.simd.lanes import lanes, popcount

_SIDE_ACES, _SIDE_TENS = ACES & SIDE_SUITS, TENS & SIDE_SUITS


def _lead(view: View) -> Iterator[Maxim]:
    side, long, much_out = lanes(SIDE_SUITS), view.suits_held(3), view.suits_out(5)
    open_suits = ~view.suits_with_a_master
    few_trumps, trumps_are_out = view.trumps_held < 2, view.trumps_out.any()
    top_trump = (view.masters & TRUMPS).any()
    left_trumps, partner_trumps, right_trumps = ((view.may_hold(at) & TRUMPS).any() for at in (LEFT, PARTNER, RIGHT))
    live_aces = view.hand & _SIDE_ACES & trumps_are_out

    # Knock out the master of a long suit while we still have trumps to get back in.
    yield low(long & open_suits & (view.declaring & ~few_trumps))
    # Do not lay down the jack from a short holding: wait for it to catch the nine.
    yield low(open_suits & (top_trump & (view.unseen & TRUMP_NINE).any() & ~few_trumps & (view.trumps_held < 4)))
    # Draw trumps until one opponent is out, but never lead the second best into the best.
    yield high(TRUMPS & ~view.seconds & (view.declaring & left_trumps & right_trumps))
    # When the last trumps are theirs, force them with a suit that is nearly gone.
    yield low(~view.suits_out(2) & ~view.seconds & (trumps_are_out & ~partner_trumps))
    # Cash the ace of a long suit before it is ruffed.
    yield low(live_aces & long)
    # Cash masters, but keep one that may yet catch a big card.
    yield low(side & view.masters & view.tops & ~much_out)
    # Lead through the void on our left.
    yield low(side & view.lacks[LEFT])
    # Set up a long suit with its second card.
    yield high(side & long & ~view.tops)
    # Lead towards partner in a suit that is well under way.
    yield low(side & ~much_out & ~view.lacks[PARTNER] & ~top_trump)
    # Short of trumps, lead from under a suit's top card.
    yield high(open_suits & ~view.tops & ~view.lacks[PARTNER] & few_trumps)
    # Lead a singleton.
    yield low(much_out & ~view.suits_held(2) & ~view.masters)
    # Take an ace rather than lead away from it.
    yield low(live_aces)
    # Keep trumps for the last trick.
    yield low(side)


def _follow(view: View, trick: Trick) -> Iterator[Maxim]:
    side, losers = lanes(SIDE_SUITS), view.hand & ~view.masters
    sure, settled = view.sure_winners(trick), view.is_settled(trick)
    partners_trick = trick.partner_winning & settled

    # With two masters, spend one.
    yield high(trick.beating & trick.led & view.suits_with_two_masters)
    if trick.position == 2:
        # Under partner's winner, drop a top card that is not a master.
        yield high(losers & view.tops & ~sure & partners_trick)
    # Feed partner's trick, though not with an ace.
    yield high(side & ~_SIDE_ACES & partners_trick)
    # Win with a top card that might not win later.
    yield low(sure & view.tops & losers)
    if trick.position != 2:
        # With trumps under control, duck while a bigger card of the suit is still to be caught.
        bigger_is_out = (view.unseen & trick.led & trick.beating).any()
        yield low(view.hand & (bigger_is_out & (view.trumps_held >= view.trumps_out)))
    if trick.position == 1:
        # Second hand plays its lowest trump.
        yield low(lanes(TRUMPS))
    # Win as cheaply as is safe.
    yield low(sure & trick.led)
    if trick.position == 1:
        # In the last three tricks, second hand plays high.
        yield high(view.hand & ~_SIDE_ACES & (~settled & (popcount(view.hand) <= 3)))
    # Throw a loser that does not guard a ten.
    yield low(side & losers & ~suits_of(losers & _SIDE_TENS))


SUIT_POLICY = Policy(False, _lead, _follow)
