"""What lies behind an answer's figures, for a person to read."""

from typing import NamedTuple, Protocol

from advisor.game.calls import Bid, Call
from advisor.game.cards import Card, Strain
from advisor.game.conditions import Count


class KeyCards(NamedTuple):
    """What in partner's hand a contract most depends on, and its chance of making with and without that."""

    holding: Card | Count
    chance_with: float
    chance_without: float


class KeyBonus(NamedTuple):
    """The least bonus that a contract most depends on, and its chance of making with and without that."""

    points: int  # the declarers' counted declarations and belote
    share: float  # the chance that they have as much
    chance_with: float
    chance_without: float
    needed: bool  # whether it hardly ever makes without


class Finish(NamedTuple):
    """A contract that the auction may end in. `bid` is None when all pass."""

    bid: Bid | None
    ours: bool
    coinched: bool
    chance: float


class Explanation(Protocol):
    def key_cards(self, bid: Bid, ours: bool) -> KeyCards | None:
        """What the contract most depends on in partner's hand, or None if nothing there makes a clear difference."""

    def key_bonus(self, bid: Bid, ours: bool) -> KeyBonus | None:
        """The declarers' bonus that the contract depends on, if that matters more than anything in partner's hand."""

    def declarations_count(self, strain: Strain) -> float:
        """The chance that our side has declarations, and that they are the ones that count."""

    def finishes(self, call: Call) -> list[Finish]:
        """After a call, the commonest first. There are none for a call that dropped out of the race early."""
