"""The score of a played deal. Kernels get these rules as a lookup, from `card_score`."""

from dataclasses import asdict, dataclass
from typing import Any, Literal, NamedTuple, TypeAlias

from advisor.game.calls import Bid, Doubling
from advisor.game.rules import Rules

CARD_POINTS = 162
CAPOT_BONUS = 90
POT = CARD_POINTS // 10  # what the cards of a deal score

# The declarers' card points when each side took a trick, or else how many tricks they took.
Taken: TypeAlias = int | Literal["all", "none"]
EVERY_TAKEN: tuple[Taken, ...] = ("none", *range(CARD_POINTS + 1), "all")


class CardScore(NamedTuple):
    """What the tricks alone are worth. Bonuses are whole tens, so they simply add to each figure."""

    reach: int | None  # the highest level made; None if no bonus could make any
    declarers: int
    defenders: int
    pot: int


class Bonuses(NamedTuple):
    """One side's counted bonuses, in points."""

    declarations: int = 0
    belote: int = 0

    @property
    def tens(self) -> int:
        return (self.declarations + self.belote) // 10


@dataclass(frozen=True)
class Score:
    made: bool
    declarers: int
    defenders: int

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def _rounded(points: int, up_from: int = 6) -> int:
    return (points + 10 - up_from) // 10


def card_score(taken: Taken, rules: Rules) -> CardScore:
    if isinstance(taken, int):
        points = taken
        total = CARD_POINTS
    else:
        total = CARD_POINTS + CAPOT_BONUS
        points = total if taken == "all" else 0
    pot = _rounded(total)
    defenders = _rounded(total - points, 5 if rules.rounding == "defenders" else 6)
    declarers = _rounded(points) if rules.rounding == "each" else pot - defenders
    reach = points // 10 if rules.made_on == "points" else declarers
    return CardScore(None if taken == "none" and rules.needs_a_trick else reach, declarers, defenders, pot)


def score(bid: Bid, doubling: Doubling, taken: Taken, ours: Bonuses, theirs: Bonuses, rules: Rules) -> Score:
    """The score of a contract, where `ours` are the declarers' bonuses."""
    cards = card_score(taken, rules)
    stake = rules.stake(bid, doubling)
    made = cards.reach is not None and cards.reach + ours.tens >= bid.level and (taken == "all" or not bid.capot)
    if made and doubling is Doubling.PLAIN:
        return Score(True, stake + cards.declarers + ours.tens, cards.defenders + theirs.tens)
    kept = (theirs if made else ours).belote // 10 if rules.belote_stays else 0
    won = stake + cards.pot + ours.tens + theirs.tens - kept
    return Score(True, won, kept) if made else Score(False, kept, won)
