"""How the best card differs from another, as the simulation found it."""

from typing import NamedTuple

from advisor.game.cards import Card, Hand
from advisor.game.play import Tricks

_MANY_DEALS = 200


def precision(deals: int | None) -> float:
    """The step in which a claim's chances are told."""
    return 0.05 if deals and deals < _MANY_DEALS else 0.01


class Claim(NamedTuple):
    """The chance of one event after each of the two cards. The code says which event."""

    code: str
    card: Card | None  # that the event is about, if any
    chance: float  # after the best card
    otherwise: float  # after the other
    deals: int | None  # on which it was measured, if those were not all of the answer's


class Sequel(NamedTuple):
    """One layout, played to its end."""

    card: Card
    tricks: Tricks  # the whole deal
    made: bool


class Proof(NamedTuple):
    """A likely layout on which the best card does better."""

    hands: dict[str, Hand]  # what "you" and each of `OTHERS` hold now
    best: Sequel
    other: Sequel


class Contrast(NamedTuple):
    claim: Claim | None  # unless no one event accounts for the difference
    proof: Proof | None
