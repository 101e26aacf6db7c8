"""What every player is, and how one is put together."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Protocol, TypeAlias

from advisor.game.deal import View
from advisor.game.moves import Action


class Player(Protocol):
    def choose(self, view: View) -> Action:
        """A legal call or card for the keeper of the view, who must be on turn."""


# Makes a player from a seed of 64 bits.
PlayerMaker: TypeAlias = Callable[[int], Player]


@dataclass(frozen=True)
class Computer:
    """A bidder and a card player, who can sit through any number of deals with one seed."""

    bidder: PlayerMaker
    card_player: PlayerMaker
    seed: int

    def choose(self, view: View) -> Action:
        # With the same dice in every deal, a bidder would always lapse at the same turn.
        seed = Random(f"{self.seed} {view.hand.bits}").getrandbits(64)
        make = self.bidder if view.is_bidding else self.card_player
        return make(seed).choose(view)
