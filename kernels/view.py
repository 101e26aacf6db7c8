"""What a player knows at their turn, in the words that maxims use. No hidden card is in it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from kernels.cards import TRUMPS, pick, up_to_best
from kernels.lanes import Lanes, Mask, lanes, where
from kernels.tricks import Trick


@dataclass(frozen=True)
class View:
    hand: Lanes
    legal: Lanes
    played: Lanes  # this trick's cards too
    declaring: Mask

    @cached_property
    def unseen(self) -> Lanes:
        return ~(self.hand | self.played)

    @cached_property
    def masters(self) -> Lanes:
        """Our cards that no unseen card of their suit can beat."""
        return self.hand & ~up_to_best(self.unseen)

    @cached_property
    def trumps_are_out(self) -> Mask:
        return (self.unseen & TRUMPS).any()


class Maxim(NamedTuple):
    """Play one of these cards, if any is legal: the highest in rank, or the lowest."""

    cards: Lanes
    highest: bool


def high(cards: Lanes) -> Maxim:
    return Maxim(cards, highest=True)


def low(cards: Lanes) -> Maxim:
    return Maxim(cards, highest=False)


class Policy(NamedTuple):
    """Maxims, most urgent first. The first that names a legal card decides; failing all, play low."""

    no_trump: bool
    lead: Callable[[View], Sequence[Maxim]]
    follow: Callable[[View, Trick], Sequence[Maxim]]

    def choose(self, view: View, trick: Trick | None) -> Lanes:
        cards, highest = view.legal, lanes(0).any()
        for maxim in reversed(self.lead(view) if trick is None else self.follow(view, trick)):
            named = maxim.cards & view.legal
            cards = where(named.any(), named, cards)
            highest = highest | named.any() if maxim.highest else highest & named.none()
        return pick(cards, highest)
