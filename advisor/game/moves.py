"""All that can happen in a game. Calls and cards are moves as they are."""

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from advisor.game.auction import Contract
from advisor.game.calls import Call
from advisor.game.cards import Card, Hand
from advisor.game.conditions import Description
from advisor.game.declarations import Declaration


class Scores(NamedTuple):
    """Of the side that keeps the game, and of the other."""

    ours: int
    theirs: int


@dataclass(frozen=True)
class Dealt:
    """A new deal, with the keeper's hand alone or with all four by seat."""

    hands: tuple[Hand, ...]


@dataclass(frozen=True)
class Seated:
    """Corrects the keeper's seat."""

    seat: int


@dataclass(frozen=True)
class MatchScore:
    """Sets the score of the match, or with None stops keeping one."""

    scores: Scores | None


@dataclass(frozen=True)
class Learned:
    """Something that the keeper has heard, seen or been told of another hand."""

    seat: int
    description: Description


@dataclass(frozen=True)
class Forgotten:
    """Takes back all that was learned of a hand."""

    seat: int


@dataclass(frozen=True)
class Announced:
    """Says whether a declaration that the cards have revealed was announced."""

    declaration: Declaration
    was: bool


@dataclass(frozen=True)
class Result:
    """Ends a deal with the score that the table gave it."""

    scores: Scores


# What a player chooses.
Action: TypeAlias = Call | Card

# A `Contract` stands in for an auction that was not followed.
DealMove: TypeAlias = Action | Contract | Learned | Forgotten | Announced | Result
Move: TypeAlias = DealMove | Dealt | Seated | MatchScore
