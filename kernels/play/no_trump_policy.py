"""How to play no-trump."""

from collections.abc import Iterator

from kernels.deals.cards import ACES, TENS, suits_of
from kernels.play.claim import claim_in_no_trump
from kernels.play.maxims import Maxim, Policy, high, low
from kernels.play.tricks import Trick
from kernels.play.view import LEFT, PARTNER, RIGHT, View
from kernels.simd.lanes import popcount


def _lead(view: View) -> Iterator[Maxim]:
    long = view.suits_held(3)
    open_suits = ~view.suits_with_a_master
    ace_out = view.suits_missing(ACES)
    partner_follows = ~view.lacks[PARTNER]
    theirs = view.led[LEFT] | view.led[RIGHT]
    ten_to_set_up = view.suits_guarding(TENS) & view.suits_out(4)
    two_masters = popcount(view.masters) >= 2

    yield claim_in_no_trump(view)
    # Declarers drive out the ace that sits over a guarded ten.
    yield low(ten_to_set_up & view.suits_held(2) & view.declaring)
    # They duck the first round of a long suit, and keep its one master to get back in.
    yield low(long & view.suits_out(5) & ~open_suits & ~view.suits_with_two_masters & view.declaring)
    # Knock out a master with one of two cards that only it can beat.
    yield low(open_suits & view.suits_out(3) & view.seconds & ~view.tops)
    # Defenders make sure of one trick.
    yield high(view.winners & (~view.declaring & view.capot_is_on))
    # They drive out an ace only from a long suit.
    yield high(ten_to_set_up & long & ~view.tops)
    # Cash a bare master, which would block its suit.
    yield high(view.masters & ~view.suits_held(2) & ~theirs & two_masters)
    # Run a suit that has two masters.
    yield high(view.suits_with_two_masters)
    # Open a long suit while we still hold stoppers.
    yield low(long & ~suits_of(view.played) & two_masters)
    # Cash masters, but keep the stopper of a suit that is mostly out.
    yield low(view.masters & ~view.suits_out(5))
    # With no entry left, return partner's suit from the top.
    yield high(view.led[PARTNER] & ~ace_out & view.masters.none())
    # They led the suit and did not show its ace: partner may have it.
    yield high(theirs & ace_out & partner_follows)
    # Set up a long suit with its second card.
    yield high(long & open_suits & partner_follows & ~view.tops)
    # Return partner's suit.
    yield low(view.led[PARTNER])
    # Go on with a suit of ours whose ace has gone.
    yield high(open_suits & partner_follows & ~ace_out & ~theirs)
    # Look for partner's ace.
    yield low(ace_out & partner_follows)


def _follow(view: View, trick: Trick) -> Iterator[Maxim]:
    not_running = ~view.suits_with_two_masters
    bare = ~view.suits_held(2)
    partners_trick = view.is_partners(trick)

    if trick.position == 1:
        # Second hand tries a card that is not a master, in case the leader is ducking.
        yield high(trick.beating & ~view.masters)
    # Take the trick in a suit that we have led.
    yield low(view.sure_winners(trick) & view.led[0] & ~partners_trick)
    # Throw a bare loser, unless it is a ten.
    yield low(bare & ~view.winners & ~TENS)
    if trick.position == 1:
        # Failing that it wins with a master, unless that bares a ten or gives up the last trick.
        yield low(trick.beating & ~view.suits_guarding(TENS) & (view.tricks_left > 2))
    # Feed partner's trick from a suit that we do not control.
    yield high(~view.suits_with_a_master & partners_trick)
    # Throw a loser that guards nothing.
    yield low(~trick.led & not_running & ~view.winners & ~suits_of(view.seconds))
    # Feed partner's trick with a card that may never win.
    yield high(view.stranded & ~trick.beating & partners_trick)
    if trick.position == 1:
        # Second hand low.
        yield low(trick.led & not_running)
    if trick.position < 3:
        # Third hand high.
        yield high(trick.beating & ~partners_trick)
    # Feed partner's trick with what we can spare.
    yield high(~view.masters & not_running & partners_trick)
    # Win as cheaply as we can.
    yield low(trick.beating)
    # Throw a bare ten that is not a master.
    yield low(bare & ~view.masters)
    # Feed partner's trick from a suit that we outnumber.
    yield high(view.suits_we_outnumber & partners_trick)
    # Throw from length.
    yield low(view.suits_held(3))
    # Throw from a suit that nobody else can lead.
    yield low(~view.suits_out(1))
    # Keep a master in each suit.
    yield low(~view.masters)
    yield low(view.suits_with_two_masters)


NO_TRUMP_POLICY = Policy(True, _lead, _follow)
