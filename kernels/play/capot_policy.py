"""How to play a contract that needs every trick. Points count for nothing, so nobody ducks or feeds a trick."""

from collections.abc import Iterator

from kernels.deals.cards import ACES, SIDE_ACES, SIDE_SUITS, SIDE_TENS, TENS, TRUMPS, suits_of
from kernels.play.claim import claim_in_no_trump, claim_with_trumps
from kernels.play.maxims import Maxim, Policy, high, low
from kernels.play.tricks import Trick
from kernels.play.view import LEFT, PARTNER, RIGHT, View
from kernels.simd.lanes import lanes, popcount


def _lead_with_trumps(view: View) -> Iterator[Maxim]:
    ace_out = view.suits_missing(SIDE_ACES)

    yield claim_with_trumps(view)
    # Draw trumps from the top.
    yield high(view.masters & TRUMPS & view.opponents_may_trump)
    # Cash a bare master, which would block its suit.
    yield high(view.masters & ~view.suits_held(2))
    # Run the trumps, so that the others must choose what to keep.
    yield low(view.suits_with_a_master & TRUMPS)
    # With several losers, cash each new suit's master for partner to throw on.
    yield high(view.masters & ~view.led[0] & (popcount(view.stranded & SIDE_SUITS) > 1))
    # Defenders look for partner's ace, and keep their top card.
    yield high(ace_out & ~view.tops & ~view.declaring)
    # Partner must have the best trump.
    yield low(lanes(TRUMPS) & view.opponents_may_trump)
    # Cash what is left.
    yield high(view.masters)
    # Cross to partner's ace in a short suit.
    yield low(ace_out & ~view.suits_held(3) & view.declaring)


def _follow_with_trumps(view: View, trick: Trick) -> Iterator[Maxim]:
    partners_trick = view.is_partners(trick)

    # Throw a loser on partner's trick.
    yield low(~trick.beating & ~view.masters & partners_trick)
    # Play high in a suit that the opponents are out of.
    yield high(~suits_of(view.opponents_may_hold))
    # Take the trick.
    yield low(view.sure_winners(trick))
    # Play high in partner's suit.
    yield high(view.led[PARTNER])
    # Throw a bare loser.
    yield high(~view.suits_held(2) & ~view.masters)
    # With a master in hand, keep the top card of every suit.
    yield low(~view.tops & view.masters.any())
    # Give up a suit whose ten we do not hold.
    yield low(view.suits_missing(SIDE_TENS) & ~partners_trick)


def _lead_in_no_trump(view: View) -> Iterator[Maxim]:
    partner_follows = ~view.lacks[PARTNER]

    yield claim_in_no_trump(view)
    # Run a long suit, so that the others must choose what to keep.
    yield low(view.masters & view.suits_we_outnumber)
    # Run a suit that has two masters.
    yield high(view.suits_with_two_masters)
    # Cash a bare master, which would block its suit.
    yield high(view.masters & ~view.suits_held(2))
    # Cash what is left.
    yield high(view.winners)
    # Defenders keep the top card of every suit.
    yield high(~view.tops & ~view.declaring)
    # Go on with our suit, where partner must have the next card.
    yield high(view.led[0] & view.suits_out(3) & partner_follows)
    # Cross to partner's ace.
    yield low(view.suits_missing(ACES) & view.tops & partner_follows)
    # Try a suit that nobody else has led.
    yield low(~(view.led[LEFT] | view.led[PARTNER] | view.led[RIGHT]) & partner_follows)


def _follow_in_no_trump(view: View, trick: Trick) -> Iterator[Maxim]:
    no_ten_to_guard = ~view.suits_guarding(TENS)

    # Defenders need only their top card in a suit that is nearly gone.
    yield high(~trick.led & ~view.suits_out(2) & ~view.tops & ~view.declaring)
    # Throw a bare loser.
    yield high(~view.suits_held(2) & ~view.masters)
    # Under partner's card, give up a short suit of losers.
    yield low(~view.suits_held(3) & ~view.suits_with_a_master & no_ten_to_guard & trick.partner_winning)
    # On partner's trick, throw a card that may never win.
    yield low(view.stranded & ~view.suits_with_two_masters & no_ten_to_guard & view.is_partners(trick))
    # Throw from a suit that nobody else can lead.
    yield high(~view.suits_out(1))
    # Take the trick.
    yield low(view.sure_winners(trick))
    # Defenders give up length in a suit that is under way.
    yield high(view.suits_held(3) & ~view.suits_out(5) & ~view.tops & ~view.declaring)
    # Keep aces, guarded tens, and the suits that partner cannot stop.
    yield low(~view.lacks[PARTNER] & ~ACES & no_ten_to_guard)
    # Keep masters.
    yield low(~view.masters)


SUIT_CAPOT_POLICY = Policy(False, _lead_with_trumps, _follow_with_trumps)
NO_TRUMP_CAPOT_POLICY = Policy(True, _lead_in_no_trump, _follow_in_no_trump)
