"""What lies behind an answer's figures, for a person to read."""

from typing import NamedTuple, Protocol

from advisor.game.calls import Bid, Call
from advisor.game.cards import Card
from advisor.notation.conditions import Count


class KeyCards(NamedTuple):
    """What in partner's hand a contract most depends on, and its chance of making with and without that."""

    holding: Card | Count
    chance_with: float
    chance_without: float


class Finish(NamedTuple):
    """A contract that the auction may end in. `bid` is None when all pass."""

    bid: Bid | None
    ours: bool
    coinched: bool
    chance: float


class Explanation(Protocol):
    def key_cards(self, bid: Bid, ours: bool) -> KeyCards | None:
        """None if nothing in partner's hand makes a clear difference."""

    def finishes(self, call: Call) -> list[Finish]:
        """After a call, the commonest first. There are none for a call that dropped out of the race early."""
