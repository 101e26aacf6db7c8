"""Where each player loses points. Only sums and the worst few calls are kept, so memory stays flat."""

import heapq
import math
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from advisor.answer.advice import FORMAT
from advisor.answer.grades import CARD_KINDS, GRADES, KINDS
from advisor.game.rules import Rules
from advisor.game.table import Table, TableLike
from advisor.language import Message
from advisor.study.decisions import DIRECTIONS, CardDecision, Decision
from advisor.version import __version__

# With fewer calls, one blunder decides the mean, and its error is itself a guess.
FEWEST_CALLS = 30

_WORST_KEPT = 5
_PROBLEMS_KEPT = 1000


@dataclass
class Costs:
    calls: int = 0
    total: float = 0.0
    squares: float = 0.0

    def add(self, cost: float) -> None:
        self.calls = self.calls + 1
        self.total = self.total + cost
        self.squares = self.squares + cost * cost

    @property
    def mean(self) -> float:
        return self.total / max(self.calls, 1)

    @property
    def error(self) -> float | None:
        """The error of the mean cost, from the spread between calls. One call alone has none."""
        if self.calls < 2:
            return None
        return math.sqrt(max(self.squares / self.calls - self.mean**2, 0) / (self.calls - 1))

    def to_dict(self, counted: str = "calls") -> dict[str, Any]:
        return {counted: self.calls, "cost": self.total, "mean_cost": self.mean, "mean_cost_error": self.error}


class Cards:
    """The grades of one player's cards, which are kept apart from their calls."""

    def __init__(self) -> None:
        self.costs = Costs()
        self.win_costs = Costs()
        self.grades = dict.fromkeys(GRADES, 0)
        self.kinds = {kind: Costs() for kind in CARD_KINDS}
        self.worst: list[CardDecision] = []

    def add(self, decision: CardDecision) -> None:
        self.costs.add(decision.cost)
        self.kinds[decision.kind].add(decision.cost)
        self.grades[decision.grade] += 1
        if decision.win_cost is not None:
            self.win_costs.add(decision.win_cost)
        if decision.grade != "good":
            self.worst = heapq.nlargest(_WORST_KEPT, [*self.worst, decision], key=lambda each: each.severity)

    def to_dict(self) -> dict[str, Any]:
        return self.costs.to_dict("cards") | {
            "mean_win_cost": self.win_costs.mean if self.win_costs.calls else None,
            "grades": dict(self.grades),
            "kinds": {kind: costs.to_dict("cards") for kind, costs in self.kinds.items() if costs.calls},
            "worst": [
                asdict(each) | {"auction": list(each.auction), "played": list(each.played)} for each in self.worst
            ],
        }


class Player:
    """The attributes are named as the keys of `to_dict()`."""

    def __init__(self, name: str) -> None:
        self.player = name
        self.cards = Cards()
        self.costs = Costs()
        self.win_costs = Costs()
        self.grades = dict.fromkeys(GRADES, 0)
        self.directions = {direction: Costs() for direction in DIRECTIONS}
        self.worst: list[Decision] = []
        self._kinds = defaultdict[str, Costs](Costs)
        self._excess = Costs()

    def add(self, decision: Decision) -> None:
        self.costs.add(decision.cost)
        self._kinds[decision.kind].add(decision.cost)
        self.grades[decision.grade] += 1
        if decision.win_cost is not None:
            self.win_costs.add(decision.win_cost)
        self._excess.add({"too_much": 1, "too_little": -1}.get(decision.direction or "", 0) * decision.severity)
        if decision.direction:
            self.directions[decision.direction].add(decision.cost)
            self.worst = heapq.nlargest(_WORST_KEPT, [*self.worst, decision], key=lambda each: each.severity)

    @property
    def calls(self) -> int:
        return self.costs.calls

    @property
    def mean_cost(self) -> float:
        return self.costs.mean

    @property
    def mean_cost_error(self) -> float | None:
        return self.costs.error

    @property
    def mean_win_cost(self) -> float | None:
        """Over the calls that had a match score."""
        return self.win_costs.mean if self.win_costs.calls else None

    @property
    def too_few(self) -> bool:
        return self.calls < FEWEST_CALLS

    @property
    def kinds(self) -> dict[str, Costs]:
        return {kind: self._kinds[kind] for kind in KINDS if kind in self._kinds}

    @property
    def leaning(self) -> str | None:
        """`too_much` or `too_little`, if the one costs more than the other by over two errors."""
        if self.too_few or abs(self._excess.mean) <= 2 * (self._excess.error or 0):
            return None
        return "too_much" if self._excess.mean > 0 else "too_little"

    def to_dict(self) -> dict[str, Any]:
        figures = ("player", "calls", "mean_cost", "mean_cost_error", "mean_win_cost", "too_few", "leaning")
        return {name: getattr(self, name) for name in figures} | {
            "grades": dict(self.grades),
            "kinds": {kind: costs.to_dict() for kind, costs in self.kinds.items()},
            "directions": {direction: costs.to_dict() for direction, costs in self.directions.items()},
            "worst": [asdict(decision) | {"auction": list(decision.auction)} for decision in self.worst],
            "cards": self.cards.to_dict(),
        }


def told_apart(first: Player, second: Player) -> bool:
    error = math.hypot(first.mean_cost_error or 0, second.mean_cost_error or 0)
    return not (first.too_few or second.too_few) and abs(first.mean_cost - second.mean_cost) > 2 * error


class Problem(NamedTuple):
    file: str | None
    line: int
    problem: Message


class Report:
    """What `report` returns. The attributes are named as the keys of `to_dict()`."""

    def __init__(self, rules: Rules, seed: int, table: TableLike = "mixed") -> None:
        self.rules = rules
        self.seed = seed
        self.table = Table.load(table).to_json()
        self.rows = self.failed = 0
        self.problems: list[Problem] = []  # the first thousand
        self._players: dict[str, Player] = {}

    def add(self, name: str, decisions: Iterable[Decision | CardDecision], problem: Problem | None = None) -> None:
        """Count one row. Names that differ only in case or spacing are one player's."""
        name = " ".join(unicodedata.normalize("NFC", name).split())
        for decision in decisions:
            player = self._players.setdefault(name.casefold(), Player(name))
            if isinstance(decision, Decision):
                player.add(decision)
            else:
                player.cards.add(decision)
        self.rows = self.rows + 1
        self.failed = self.failed + bool(problem)
        if problem and self.failed <= _PROBLEMS_KEPT:
            self.problems.append(problem)

    @property
    def players(self) -> list[Player]:
        """The players, from the lowest mean cost of a call. Any who have only cards come last."""
        return sorted(self._players.values(), key=lambda player: (not player.calls, player.mean_cost))

    def to_dict(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "version": __version__,
            "rules": self.rules.to_dict(),
            "table": self.table,
            "seed": self.seed,
            "rows": self.rows,
            "failed": self.failed,
            "problems": [each._asdict() | {"problem": str(each.problem)} for each in self.problems],
            "players": [player.to_dict() for player in self.players],
        }
