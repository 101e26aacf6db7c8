"""What perfect play gives with all four hands open, as objects and as JSON documents."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any, Literal, NamedTuple

from advisor.answer.cards import CardAdvice
from advisor.game.auction import Contract
from advisor.game.cards import Hand
from advisor.game.play import Tricks
from advisor.game.rules import Rules
from advisor.game.scoring import Bonuses
from advisor.version import __version__

SIDES = ("side13", "side24")


@dataclass(frozen=True)
class Take:
    """What one side can take in one strain."""

    card_points: int
    capot: bool


@dataclass(frozen=True)
class Outcome:
    """How a deal ends."""

    card_points: int  # the declarers'
    capot: Literal["declarers", "defenders"] | None
    made: bool
    net: int  # the declarers' score less the defenders'


@dataclass(frozen=True)
class SolvedCard(Outcome):
    """A legal card, with perfect play after it."""

    card: str


@dataclass(frozen=True)
class PlayedCard(SolvedCard):
    seat: int  # from 1
    trick: int  # from 1
    loss: int  # the score that it cost its player's side
    best: tuple[str, ...]  # the cards that would have lost nothing
    decisive: bool  # whether it changed which side wins the contract


class Perfect(NamedTuple):
    """A contract, solved at each card so far."""

    contract: Contract
    bonuses: tuple[Bonuses, Bonuses]  # the declarers' and the defenders'
    so_far: Tricks
    to_the_end: Tricks
    start: Outcome  # before the first lead
    played: Sequence[PlayedCard]
    cards: Sequence[SolvedCard]


@dataclass(frozen=True, repr=False)
class Solution:
    """What `solve` returns. The attributes are named as the keys of `to_dict()`.

    With a contract `strains` is empty, and without one `cards`, `line` and `played` are.
    """

    dealt: tuple[Hand, ...]
    rules: Rules
    strains: Mapping[str, Mapping[str, Take]]  # by strain, and by each of `SIDES`
    perfect: Perfect | None = None

    @property
    def hands(self) -> list[str]:
        return list(map(str, self.dealt))

    @property
    def seat(self) -> int | None:
        """The seat on turn, from 1."""
        return self.perfect.so_far.turn + 1 if self.perfect and self.cards else None

    @property
    def cards(self) -> list[SolvedCard]:
        return list(self.perfect.cards) if self.perfect else []

    @property
    def line(self) -> list[str]:
        return list(map(str, self.perfect.to_the_end.cards[len(self.played) :])) if self.perfect else []

    @property
    def played(self) -> list[PlayedCard]:
        return list(self.perfect.played) if self.perfect else []

    @property
    def start(self) -> Outcome | None:
        return self.perfect.start if self.perfect else None

    def to_dict(self) -> dict[str, Any]:
        document = {"format": 1, "version": __version__, "hands": self.hands, "rules": self.rules.to_dict()}
        if not (perfect := self.perfect):
            by_strain = {name: {side: asdict(takes[side]) for side in SIDES} for name, takes in self.strains.items()}
            return document | {"strains": by_strain}
        return document | {
            "contract": str(perfect.contract.bid),
            "declarer": perfect.contract.declarer + 1,
            "doubling": perfect.contract.doubling.name.lower(),
            "bonuses": {"declarers": sum(perfect.bonuses[0]), "defenders": sum(perfect.bonuses[1])},
            "start": asdict(perfect.start),
            "seat": self.seat,
            "cards": [{"card": row.card} | asdict(row) for row in self.cards],
            "line": self.line,
            "played": [
                {"seat": row.seat, "card": row.card} | asdict(row) | {"best": list(row.best)} for row in self.played
            ],
        }

    def __repr__(self) -> str:
        return f"<Solution of {' / '.join(self.hands)}>"


@dataclass(frozen=True)
class Hindsight:
    """A graded card, seen with all hands open."""

    loss: int
    best: tuple[str, ...]
    luck: Literal["bad", "good"] | None  # a good card that lost, or a mistake that lost nothing
    makeable: bool  # whether the contract makes against any defence, from the first lead


class ReviewedCard(CardAdvice):
    """A card of a whole deal. Its grade still goes by what the player knew."""

    def __init__(self, advice: CardAdvice, perfect: Perfect) -> None:
        assert advice.question
        vars(self).update(vars(advice))
        card = perfect.played[len(advice.played)]
        self.hindsight = Hindsight(card.loss, card.best, _luck(advice.question.grade, card.loss), perfect.start.made)

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"hindsight": asdict(self.hindsight) | {"best": list(self.hindsight.best)}}


def _luck(grade: str, loss: int) -> Literal["bad", "good"] | None:
    if loss:
        return "bad" if grade == "good" else None
    return "good" if grade in ("mistake", "blunder") else None
