"""The answer to a question about a card, as objects and as a JSON document."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from advisor.answer.advice import question_fields, remark_fields, row_fields
from advisor.answer.contrast import Contrast
from advisor.answer.grades import LEAST_COST, deciding_cost, grade_of, verdict_on
from advisor.answer.rows import Caveat, Reason
from advisor.errors import InputError
from advisor.game.cards import DECK, Card
from advisor.game.scoring import CARD_POINTS, Bonuses, Taken, score
from advisor.game.seats import OTHERS
from advisor.language import _, quoted
from advisor.notation import parse_played
from advisor.question.card_play import CardPlay

# Cards that score the same still differ if one takes so many more card points.
POINTS_GAP = 0.5


@dataclass(frozen=True)
class CardRow:
    """A legal card, with the deal played to its end. The `win_` figures are None without a match score."""

    card: str
    net: float
    net_error: float
    cost: float
    cost_error: float
    make_chance: float  # the declarers', whichever side they are
    card_points: float  # our side's, with those already taken
    equals: tuple[str, ...] = ()  # the other cards that it makes no difference to play in its place
    win_chance: float | None = None
    win_chance_error: float | None = None
    win_cost: float | None = None
    win_cost_error: float | None = None


@dataclass(frozen=True)
class CardQuestion(CardRow):
    """The card that was asked about. Its kind is `lead`, `card` or `forced`."""

    verdict: str = "yes"
    kind: str = ""
    grade: str = ""


class TrickChances(NamedTuple):
    """Who wins the trick after a card. Each field is keyed by "you" and `OTHERS`."""

    takes: dict[str, float]  # the trick in progress
    ruffs: dict[str, float]  # takes it with a trump, when another suit was led


class CardFindings(NamedTuple):
    rows: tuple[CardRow, ...]
    exact: bool
    deals: int
    effective_deals: float
    holdings: list[list[float]]  # by seat and the card's bit
    bonuses: dict[int, float]  # the chance of each total that counts for the declarers, in points
    tricks: dict[str, TrickChances]  # by card
    warnings: tuple[Caveat, ...]


class CardAdvice:
    """What `play` returns. The attributes are named as the keys of `to_dict()`."""

    def __init__(self, play: CardPlay, seed: int, findings: CardFindings, asked: Card | None = None) -> None:
        self.play = play
        self.situation = play.situation
        self.seed = seed
        self.findings = findings
        self.cards = findings.rows
        self.best = findings.rows[0].card
        self.warnings = findings.warnings
        self.exact = findings.exact
        self.deals = findings.deals
        self.effective_deals = findings.effective_deals
        self.hand = str(play.situation.hand)
        self.seat = play.seat + 1
        self.auction = [str(call) for call in play.situation.auction.calls] if play.situation.auction else []
        self.contract = str(play.contract.bid)
        self.doubling = play.contract.doubling.name.lower()
        self.declarer = play.situation.name_of(play.contract.declarer)
        self.played = list(map(str, play.played))
        self.taken = {
            "us": play.tricks.card_points(play.seat % 2),
            "them": play.tricks.card_points(1 - play.seat % 2),
        }
        self.reasons: list[Reason] | None = None  # only with the option `explain`
        self.contrast: Contrast | None = None  # likewise, if there is a rival
        self.question = asked and self._judged(self.card(asked))

    def _judged(self, row: CardRow) -> CardQuestion:
        kind = "forced" if len(self.play.choices) == 1 else "card" if self.played else "lead"
        verdict = verdict_on(row, self.best in (row.card, *row.equals))
        return CardQuestion(**vars(row), verdict=verdict, kind=kind, grade=grade_of(row))

    @property
    def verdict(self) -> str | None:
        return self.question.verdict if self.question else None

    @cached_property
    def rival(self) -> CardRow | None:
        """What the best is held against: the card asked about, the next that is not good, or else the worst.

        A lead is first of all the choice of a suit, so a poor suit's best card comes before the other poor cards.
        """
        poor = [row for row in self.cards if grade_of(row) != "good"]
        best_by_suit = {row.card[-1]: row for row in reversed(self.cards)}.values()
        poor_suits = [] if self.play.tricks.trick.cards else [row for row in poor if row in best_by_suit]
        for row in (self.question, *poor_suits, *poor, self.cards[-1]):
            if row and deciding_cost(row)[0] >= LEAST_COST:
                return row
        poorest = min(self.cards, key=lambda row: row.card_points)
        return poorest if self.cards[0].card_points - poorest.card_points >= POINTS_GAP else None

    def card(self, card: str | Card) -> CardRow:
        """The row of a card in any notation. Raises `InputError` unless it is a legal one."""
        name = " ".join(map(str, parse_played(str(card))))
        for row in self.cards:
            if row.card == name:
                return row
        raise InputError(_("{card} is not a card that you may play now.", card=quoted(card)))

    @cached_property
    def inferred(self) -> dict[str, dict[str, float]]:
        """For partner, left and right, the chance that they hold each card that we have not seen."""
        unseen = [card for card in DECK if card not in self.situation.hand and card not in self.play.played]
        holdings = {other: self.findings.holdings[self.situation.seat_of(other)] for other in OTHERS}
        return {
            other: {str(card): chances[card.bit.bit_length() - 1] for card in unseen}
            for other, chances in holdings.items()
        }

    @property
    def bonus(self) -> int:
        """The points of declarations and belote that the declarers count at least as often as not."""
        return max(points for points in self.findings.bonuses if self.bonus_chance(points) >= 1 / 2)

    def bonus_chance(self, points: int) -> float:
        """The chance that the declarers count at least so many points in bonuses."""
        return 1 - sum(chance for total, chance in self.findings.bonuses.items() if total < points)

    def would_make(self, taken: Taken, bonus: int | None = None) -> bool:
        """Whether the contract makes with so many card points, by default with the likely bonus."""
        bid, _declarer, doubling = self.play.contract
        return score(
            bid, doubling, taken, Bonuses(self.bonus if bonus is None else bonus), Bonuses(), self.situation.rules
        ).made

    @cached_property
    def sure_bonus(self) -> int:
        """The points in bonuses that the declarers count however the cards lie. A sample cannot prove that."""
        least = min(self.findings.bonuses)
        return least if self.exact else min(least, self.play.known_bonus)

    def _needed_beside(self, bonus: int) -> int | None:
        """The card points that the declarers still need, or None if a deal has too few."""
        enough = next((taken for taken in range(CARD_POINTS + 1) if self.would_make(taken, bonus)), None)
        return None if enough is None else max(enough - self.play.tricks.card_points(self.play.contract.side), 0)

    @cached_property
    def needed(self) -> int | None:
        return self._needed_beside(self.bonus)

    @cached_property
    def needed_beside_sure_bonus(self) -> int | None:
        return self._needed_beside(self.sure_bonus)

    def to_dict(self) -> dict[str, Any]:
        plain = ("contract", "declarer", "doubling", "played", "seed", "deals", "effective_deals", "exact", "best")
        document = question_fields(self.situation) | {name: getattr(self, name) for name in plain}
        document |= {
            **remark_fields(self.warnings, self.reasons),
            "cards": list(map(_fields, self.cards)),
            "taken": dict(self.taken),
            "bonus": self.bonus,
            "needed": self.needed,
            "inferred": self.inferred,
        }
        return document | ({"question": _fields(self.question)} if self.question else {})

    def __repr__(self) -> str:
        return f"<CardAdvice {self.best} with {self.hand}, from {self.deals} deals>"


def _fields(row: CardRow) -> dict[str, Any]:
    return row_fields(row) | {"equals": list(row.equals)}
