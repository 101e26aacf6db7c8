"""Card players for the arena. One object plays both seats of a side, and each seat knows only its own cards."""

from collections.abc import Sequence
from random import Random
from typing import Protocol

from advisor.game.cards import SUITS, Card
from advisor.game.rules import Rules
from benchmarks.arena.moments import CardBits, play_of, side_by_side
from benchmarks.arena.trial_deals import TrialDeal
from benchmarks.reference.open_deal import OpenDeal
from kernels.play.onward import finish_trick


class Player(Protocol):
    def observe(self, deal: OpenDeal, card: Card) -> None:
        """Called for every card, just before it is played."""

    def choose(self, deal: OpenDeal) -> Card: ...


class PolicyPlayer:
    """The shipped kernel. It is handed all four hands, and the tests show that it looks at one."""

    def __init__(self, trial: TrialDeal, every_trick: bool = False) -> None:
        self.layout = CardBits(trial.strain, Random(trial.seed).sample(SUITS, len(SUITS)))
        self.every_trick = every_trick

    def observe(self, deal: OpenDeal, card: Card) -> None:
        """The deal itself holds all that this player remembers."""

    def choose(self, deal: OpenDeal) -> Card:
        turns = finish_trick(side_by_side([self.layout.moment(deal)]), play_of(deal, self.every_trick), 1)
        return self.layout.card(turns.cards[len(deal.trick.cards), 0])


def new_deal(trial: TrialDeal) -> OpenDeal:
    return OpenDeal(trial.hands, trial.strain, trial.bidder % 2, Rules.load("club"))


def play(trial: TrialDeal, declarers: Player, defenders: Player, watchers: Sequence[Player] = ()) -> OpenDeal:
    """The deal played to its end, with every card checked."""
    deal = new_deal(trial)
    while not deal.over:
        card = (declarers if deal.turn % 2 == deal.declarers else defenders).choose(deal)
        for player in {declarers, defenders, *watchers}:
            player.observe(deal, card)
        deal.play(card)
    return deal
