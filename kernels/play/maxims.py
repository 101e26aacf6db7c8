"""A policy is a list of maxims, most urgent first. The first that names a legal card decides."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from kernels.deals.cards import pick
from kernels.play.tricks import Trick
from kernels.play.view import View
from kernels.simd.lanes import Lanes, always, where


class Maxim(NamedTuple):
    """Play one of these cards: the highest in rank, or the lowest."""

    cards: Lanes
    highest: bool


def high(cards: Lanes) -> Maxim:
    return Maxim(cards, highest=True)


def low(cards: Lanes) -> Maxim:
    return Maxim(cards, highest=False)


class Policy(NamedTuple):
    no_trump: bool
    lead: Callable[[View], Iterable[Maxim]]
    follow: Callable[[View, Trick], Iterable[Maxim]]

    def choose(self, view: View, trick: Trick | None) -> Lanes:
        """The card to play. Where no maxim applies, it is the lowest."""
        cards = view.legal
        highest = always(False)
        for maxim in reversed(list(self.lead(view) if trick is None else self.follow(view, trick))):
            named = (maxim.cards & view.legal).any()
            cards = where(named, maxim.cards, cards)
            highest = highest | named if maxim.highest else highest & ~named
        return pick(cards & view.legal, highest)
