"""What a player knows at their turn, in the words that maxims use. No hidden card is in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from kernels.deals.cards import EVERY_SUIT, TRUMPS, above_best, suits_of, without_best
from kernels.play.tricks import Trick
from kernels.simd.lanes import Lanes, Mask, bytes_popcount, bytes_where, lanes, where

# Players, by how many turns after us they play.
LEFT = 1
PARTNER = 2
RIGHT = 3


@dataclass(frozen=True)
class View:
    hand: Lanes
    legal: Lanes
    played: Lanes  # this trick's cards too
    declaring: Mask
    tricks_left: Lanes  # with this one
    capot_is_on: Mask  # whether the declarers have won every trick so far
    lacks: Sequence[Lanes]  # for each player, the cards that their play shows them not to hold
    led: Sequence[Lanes]  # for each player, the suits that they have led

    @cached_property
    def unseen(self) -> Lanes:
        return ~(self.hand | self.played)

    def may_hold(self, player: int) -> Lanes:
        return self.unseen & ~self.lacks[player]

    @cached_property
    def opponents_may_hold(self) -> Lanes:
        return self.unseen & ~(self.lacks[LEFT] & self.lacks[RIGHT])

    @cached_property
    def masters(self) -> Lanes:
        """Our cards that no unseen card of their suit can beat."""
        return self.hand & above_best(self.unseen)

    @cached_property
    def winners(self) -> Lanes:
        """Our cards that no opponent can beat in their suit, though partner might."""
        return self.hand & above_best(self.opponents_may_hold)

    @cached_property
    def seconds(self) -> Lanes:
        """Our cards that just one unseen card of their suit can beat."""
        return self.hand & above_best(without_best(self.unseen)) & ~self.masters

    @cached_property
    def tops(self) -> Lanes:
        """Our best card of each suit."""
        return self.hand & ~without_best(self.hand)

    @cached_property
    def suits_with_a_master(self) -> Lanes:
        return suits_of(self.masters)

    @cached_property
    def suits_with_two_masters(self) -> Lanes:
        return suits_of(without_best(self.masters))

    def suits_missing(self, ranks: int) -> Lanes:
        """The suits in which one of these cards is unseen."""
        return suits_of(self.unseen & ranks)

    def suits_guarding(self, ranks: int) -> Lanes:
        """The suits in which we hold one of these cards, and it is not yet a master."""
        return suits_of(self.hand & ranks & ~self.masters)

    @cached_property
    def suits_we_outnumber(self) -> Lanes:
        """The suits of which we hold as many cards as are unseen, or more."""
        return bytes_where(bytes_popcount(self.hand), ">=", bytes_popcount(self.unseen))

    def suits_held(self, at_least: int) -> Lanes:
        return bytes_where(bytes_popcount(self.hand), ">=", at_least * EVERY_SUIT)

    def suits_out(self, at_least: int) -> Lanes:
        """The suits with that many cards unseen."""
        return bytes_where(bytes_popcount(self.unseen), ">=", at_least * EVERY_SUIT)

    @cached_property
    def trumps_held(self) -> Lanes:
        return bytes_popcount(self.hand) & TRUMPS

    @cached_property
    def trumps_out(self) -> Lanes:
        return bytes_popcount(self.unseen) & TRUMPS

    @cached_property
    def opponents_may_trump(self) -> Mask:
        return (self.opponents_may_hold & TRUMPS).any()

    @cached_property
    def stranded(self) -> Lanes:
        """Our cards that might still lose after our masters of their suit have been led."""
        return self.hand & ~self.masters & bytes_where(bytes_popcount(self.masters), "<", bytes_popcount(self.unseen))

    def threats(self, trick: Trick) -> Lanes:
        """What an opponent could still play to this trick. They are taken to follow suit until known not to."""
        if trick.position == 3:
            return lanes(0)
        behind = self.may_hold(LEFT)
        return where((behind & trick.led).any(), behind & trick.led, behind & trick.trumps)

    def is_settled(self, trick: Trick) -> Mask:
        """Whether the card that is winning is safe from the opponent behind us."""
        return (self.threats(trick) & trick.beating).none()

    def is_partners(self, trick: Trick) -> Mask:
        return trick.partner_winning & self.is_settled(trick)

    def sure_winners(self, trick: Trick) -> Lanes:
        threats = self.threats(trick)
        return trick.beating & above_best(threats) & where((threats & trick.trumps).any(), trick.trumps, -1)
