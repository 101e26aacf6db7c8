"""What the player's decisions have cost, by week and by kind."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from advisor.answer.grades import CARD_KINDS, LEAST_COST
from advisor.saved.decisions import Spent

_WEEKS_SHOWN = 6
_KINDS_SHOWN = 5


@dataclass
class Tally:
    decisions: int = 0
    cost: float = 0.0

    def add(self, spent: Spent) -> None:
        self.decisions += spent.decisions
        self.cost += spent.cost

    @property
    def mean(self) -> float:
        return self.cost / max(self.decisions, 1)


class Week(NamedTuple):
    monday: date
    calls: Tally
    cards: Tally


class Costs:
    """All in one unit: wins in 100 within a match, and otherwise points."""

    def __init__(self, in_match: bool, spent: Sequence[Spent]) -> None:
        self.in_match = in_match
        self._weeks: dict[date, Week] = {}
        self._kinds = defaultdict[str, Tally](Tally)
        for each in spent:
            day = each.started.astimezone().date()
            monday = day - timedelta(days=day.weekday())
            week = self._weeks.setdefault(monday, Week(monday, Tally(), Tally()))
            (week.cards if each.kind in CARD_KINDS else week.calls).add(each)
            self._kinds[each.kind].add(each)

    @property
    def weeks(self) -> list[Week]:
        """The last few in which a game began, from the oldest."""
        return [self._weeks[monday] for monday in sorted(self._weeks)[-_WEEKS_SHOWN:]]

    @property
    def tallest(self) -> float:
        """The mean that fills the chart. It is at least 1, so that a trifle looks like one."""
        return max(1, *(tally.mean for week in self.weeks for tally in (week.calls, week.cards)))

    @property
    def kinds(self) -> list[tuple[str, Tally]]:
        """Those that cost most in all, from the costliest."""
        costly = [(kind, tally) for kind, tally in self._kinds.items() if tally.cost >= LEAST_COST]
        return sorted(costly, key=lambda pair: -pair[1].cost)[:_KINDS_SHOWN]


def costs_by_unit(spent: Sequence[Spent]) -> list[Costs]:
    """The two units cannot be averaged, so each that occurs has figures of its own."""
    parts = {in_match: [each for each in spent if each.in_match == in_match] for in_match in (True, False)}
    return [Costs(in_match, own) for in_match, own in parts.items() if own]
