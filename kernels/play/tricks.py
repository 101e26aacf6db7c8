"""The rules of a trick: who is winning it, and which cards may be played to it."""

from typing import Generic, NamedTuple, Self

from kernels.deals.cards import TRUMPS, above, suits_of
from kernels.simd.arrays import Field
from kernels.simd.lanes import Lanes, Mask, always, lanes, where
from kernels.simd.tracing import Index


class Duties(NamedTuple, Generic[Field]):
    """The trump duties that house rules differ in. Each is 1 where it is in force."""

    undertrump: Field
    beat_trump_lead: Field


def _if_in_force(duty: Index) -> Lanes:
    return TRUMPS * duty.spread()


class Trick(NamedTuple):
    """A trick under way. Positions count from its leader."""

    duties: Duties[Index]
    trumps: int  # all the trumps, which is none in no-trump
    position: int  # of the player whose turn it is
    cards: Lanes
    led: Lanes  # the whole suit led
    beating: Lanes  # every card that would be winning if it were played now
    winner_is_odd: Mask  # the winner's position so far, as two bits
    winner_is_late: Mask

    @classmethod
    def opened(cls, card: Lanes, no_trump: bool, duties: Duties[Index]) -> Self:
        trumps = 0 if no_trump else TRUMPS
        led = suits_of(card)
        return cls(duties, trumps, 1, card, led, above(card) & (led | trumps), always(False), always(False))

    def after(self, card: Lanes) -> "Trick":
        wins = (card & self.beating).any()
        return self._replace(
            position=self.position + 1,
            cards=self.cards | card,
            beating=where(wins, self.beating & above(card), self.beating),
            winner_is_odd=self.winner_is_odd | wins if self.position % 2 else self.winner_is_odd & ~wins,
            winner_is_late=self.winner_is_late | wins if self.position >= 2 else self.winner_is_late,
        )

    @property
    def partner_winning(self) -> Mask:
        if self.position == 1:
            return always(False)
        return self.winner_is_odd if self.position % 2 else ~self.winner_is_odd

    def _obligations(self) -> list[Lanes]:
        """Sets of cards, most binding first. A player must play from the first that they hold any of."""
        if not self.trumps:
            return [self.led]
        must_trump = lanes(self.trumps) & ~self.partner_winning
        overtrumps = self.led & self.beating & _if_in_force(self.duties.beat_trump_lead)
        return [overtrumps, self.led, must_trump & self.beating, must_trump & _if_in_force(self.duties.undertrump)]

    def shown_missing(self, card: Lanes) -> Lanes:
        """What a player cannot hold, if this card was legal: every duty more binding than the one it met."""
        missing = lanes(0)
        for duty in reversed(self._obligations()):
            missing = (duty | missing) & (card & duty).none()
        return missing

    def legal(self, hand: Lanes) -> Lanes:
        allowed = hand
        for duty in reversed(self._obligations()):
            allowed = where((hand & duty).any(), hand & duty, allowed)
        return allowed
