"""How to play no-trump."""

from collections.abc import Iterator

from kernels.deals.cards import ACES, TENS, suits_of
from kernels.play.maxims import Maxim, Policy, high, low
from kernels.play.tricks import Trick
from kernels.play.view import LEFT, PARTNER, RIGHT, View
from kernels.simd.lanes import bytes_popcount, bytes_where, popcount


def _lead(view: View) -> Iterator[Maxim]:
    long, open_suits = view.suits_held(3), ~view.suits_with_a_master
    ace_out, loose_ten = suits_of(view.unseen & ACES), suits_of(view.hand & TENS & ~view.masters)
    partner_follows, theirs = ~view.lacks[PARTNER], view.led[LEFT] | view.led[RIGHT]
    no_master = view.masters.none()

    # Drive out the ace that sits over the ten of a long suit.
    yield high(long & loose_ten & view.suits_out(4) & ~view.tops)
    # Run a suit that has two masters.
    yield high(view.suits_with_two_masters)
    # Open a long suit while we still hold stoppers.
    yield low(long & ~suits_of(view.played) & (popcount(view.masters) >= 2))
    # Cash masters, but keep the stopper of a suit that is mostly out.
    yield low(view.masters & ~view.suits_out(5))
    # With no entry left, return partner's suit from the top.
    yield high(view.led[PARTNER] & ~ace_out & no_master)
    # They led the suit and did not show its ace: partner may have it.
    yield high(theirs & ace_out & partner_follows)
    # Set up a long suit with its second card.
    yield high(long & open_suits & partner_follows & ~view.tops)
    # Return partner's suit.
    yield low(view.led[PARTNER])
    # Go on with a suit of ours whose ace has gone.
    yield high(open_suits & partner_follows & ~ace_out & ~theirs)
    # Lead small from a ten.
    yield low(loose_ten & view.suits_out(3) & partner_follows)
    # With no entry left, lead high to smoke out a ten.
    yield high(view.suits_out(4) & suits_of(view.unseen & TENS) & no_master)
    # Look for partner's ace.
    yield low(ace_out & partner_follows)


def _follow(view: View, trick: Trick) -> Iterator[Maxim]:
    not_running = ~view.suits_with_two_masters
    spare = view.hand & ~view.masters & not_running
    partners_trick = trick.partner_winning & view.is_settled(trick)

    # Feed partner's trick from a suit that we do not control.
    yield high(~view.suits_with_a_master & partners_trick)
    if trick.position == 1:
        # Second hand low, holding up a lone master.
        yield low(trick.led & not_running)
    if trick.position < 3:
        # Third hand high.
        yield high(trick.beating)
    # Feed partner's trick with what we can spare.
    yield high(spare & partners_trick)
    # Win as cheaply as we can.
    yield low(trick.beating)
    # Throw a bare loser.
    yield low(~view.suits_held(2) & ~view.masters)
    # Throw a card that guards nothing.
    yield low(spare & ~suits_of(view.seconds))
    # Feed partner's trick from a suit that we outnumber.
    yield high(bytes_where(bytes_popcount(view.hand), ">=", bytes_popcount(view.unseen)) & partners_trick)
    # Throw from a suit that nobody else can lead.
    yield low(~view.suits_out(1))


NO_TRUMP_POLICY = Policy(True, _lead, _follow)
