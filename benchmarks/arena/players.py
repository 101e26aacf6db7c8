"""Card players for the arena. One object plays both seats of a side, and each seat knows only its own cards."""

from collections.abc import Sequence
from random import Random
from typing import Protocol

from advisor.game.cards import SUITS, Card, Strain
from benchmarks.arena.records import Layout, new_records
from benchmarks.arena.trial_deals import TrialDeal
from benchmarks.reference.play import Deal
from kernels.play.replay import CARDS, replay
from kernels.simd.arrays import Words


class Player(Protocol):
    def observe(self, deal: Deal, card: Card) -> None:
        """Called for every card, just before it is played."""

    def choose(self, deal: Deal) -> Card: ...


class PolicyPlayer:
    """The shipped kernel. It is handed all four hands, and the tests show that it looks at one."""

    def __init__(self, trial: TrialDeal) -> None:
        self.layout = Layout(trial.strain, Random(trial.seed).sample(SUITS, len(SUITS)))
        self.plays: list[Card] = []
        self._trial = trial

    def record(self) -> Words:
        return new_records([(self.layout, self._trial.hands, self._trial.bidder % 2, self.plays)])

    def observe(self, deal: Deal, card: Card) -> None:
        self.plays.append(card)

    def choose(self, deal: Deal) -> Card:
        record = self.record()
        replay(record, deal.trump is Strain.NT, 0, 1)
        return self.layout.card(record[CARDS + len(self.plays), 0])


def play(trial: TrialDeal, declarers: Player, defenders: Player, watchers: Sequence[Player] = ()) -> Deal:
    """The deal played to its end. The twin of the kernels checks every card."""
    deal = Deal(trial.hands, trial.strain, trial.bidder % 2)
    while not deal.over:
        card = (declarers if deal.turn % 2 == deal.declarers else defenders).choose(deal)
        for player in {declarers, defenders, *watchers}:
            player.observe(deal, card)
        deal.play(card)
    return deal
