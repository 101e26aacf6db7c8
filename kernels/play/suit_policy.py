"""How to play a suit contract."""

from collections.abc import Iterator

from kernels.deals.cards import SIDE_ACES, SIDE_SUITS, SIDE_TENS, TRUMP_NINE, TRUMPS
from kernels.play.claim import claim_with_trumps
from kernels.play.maxims import Maxim, Policy, high, low
from kernels.play.tricks import Trick
from kernels.play.view import LEFT, PARTNER, RIGHT, View
from kernels.simd.lanes import lanes, popcount


def _lead(view: View) -> Iterator[Maxim]:
    side = lanes(SIDE_SUITS)
    long = view.suits_held(3)
    much_out = view.suits_out(5)
    two_trumps = view.trumps_held >= 2
    trumps_are_out = view.trumps_out.any()
    left_trumps, partner_trumps, right_trumps = ((view.may_hold(at) & TRUMPS).any() for at in (LEFT, PARTNER, RIGHT))
    open_suits = ~view.suits_with_a_master
    top_trump = (view.masters & TRUMPS).any()
    live_aces = view.hand & SIDE_ACES & trumps_are_out

    yield claim_with_trumps(view)
    # With two cards left, keep the trump for the last trick.
    yield low(side & ((view.tricks_left <= 2) & view.trumps_held.any()))
    # Knock out the master of a long suit while we still have trumps to get back in.
    yield low(long & open_suits & (view.declaring & two_trumps))
    # Do not lay down the jack from a short holding: wait for it to catch the nine.
    yield low(open_suits & (top_trump & (view.unseen & TRUMP_NINE).any() & two_trumps & (view.trumps_held < 4)))
    # Draw trumps, and our last one only for two of theirs. Never lead the second best into the best.
    worth_drawing = left_trumps & right_trumps | two_trumps & view.opponents_may_trump
    yield high(TRUMPS & ~view.seconds & (view.declaring & worth_drawing))
    # When the last trumps are theirs, force them with a suit that is nearly gone.
    yield low(~view.suits_out(2) & ~view.seconds & (trumps_are_out & ~partner_trumps))
    # Cash the ace of a long suit before it is ruffed.
    yield low(live_aces & long)
    # Cash masters, but keep one that may yet catch a big card.
    yield low(side & view.masters & view.tops & ~much_out)
    # Lead through the void on our left.
    yield low(side & view.lacks[LEFT])
    # Short of masters, drive out the ace that sits over a guarded ten.
    guarded_ten = view.suits_guarding(SIDE_TENS) & view.suits_held(2)
    yield low(guarded_ten & view.suits_out(4) & (view.declaring & (popcount(view.masters) < 2)))
    # Set up a long suit with its second card.
    yield high(side & long & ~view.tops)
    # Lead towards partner in a suit that is well under way.
    yield low(side & ~much_out & ~view.lacks[PARTNER] & ~top_trump)
    # Short of trumps, lead from under a suit's top card.
    yield high(open_suits & ~view.tops & ~view.lacks[PARTNER] & ~two_trumps)
    # Lead a singleton, unless it is a ten.
    yield low(much_out & ~view.suits_held(2) & ~view.masters & ~SIDE_TENS)
    # Take an ace rather than lead away from it.
    yield low(live_aces)
    # Keep trumps.
    yield low(side)


def _follow(view: View, trick: Trick) -> Iterator[Maxim]:
    side = lanes(SIDE_SUITS)
    losers = view.hand & ~view.masters
    is_second = trick.position == 1
    sure = view.sure_winners(trick)
    partners_trick = view.is_partners(trick)

    # With two masters, spend one.
    yield high(trick.beating & trick.led & view.suits_with_two_masters)
    if trick.position == 2:
        # Under partner's winner, drop a top card that is not a master.
        yield high(losers & view.tops & ~sure & partners_trick)
    if not is_second:
        # Declarers feed partner's trick with losers, since their masters may make a capot.
        yield high(losers & ~sure & (partners_trick & view.declaring))
        # While a capot is on, they let no trick go.
        yield low(sure & (view.declaring & view.capot_is_on))
        # Feed partner's trick, though not with an ace.
        yield high(side & ~SIDE_ACES & partners_trick)
    # Win with a top card that might not win later.
    yield low(sure & view.tops & losers)
    if is_second:
        # With trumps under control, duck while a bigger card of the suit is still to be caught.
        bigger_is_out = (view.unseen & trick.led & trick.beating).any()
        yield low(view.hand & (bigger_is_out & (view.trumps_held >= view.trumps_out)))
        # Second hand plays its lowest trump.
        yield low(lanes(TRUMPS))
    # Win as cheaply as is safe.
    yield low(sure & trick.led)
    if is_second:
        # In the last three tricks, second hand covers high.
        yield high(trick.beating & ~SIDE_ACES & (~view.is_settled(trick) & (view.tricks_left <= 3)))
    # Throw a loser that does not guard a ten.
    yield low(side & losers & ~view.suits_guarding(SIDE_TENS))


SUIT_POLICY = Policy(False, _lead, _follow)
