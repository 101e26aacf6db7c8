"""A saved deal, stopped after one of its moves, and the player's decisions in it."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from urllib.parse import urlencode

from advisor.game.cards import Card, Hand
from advisor.game.deal import Deal, View
from advisor.game.moves import Action
from advisor.game.seats import SEATS, name_of
from advisor.game.table import Table
from advisor.page.studies import Studies, Verdict
from advisor.question.open_hands import hands_of
from advisor.saved.games import SavedGame
from advisor.wording.score_sheet import ScoredDeal

_MISTAKES = ("mistake", "blunder")

# As many targets as fit across a phone.
_MARKS_ACROSS = 8


class Decision(NamedTuple):
    view: View  # what the player knew
    action: Action
    verdict: Verdict | None  # until it is graded

    @property
    def turn(self) -> int:
        """That of the step which shows it made."""
        return self.view.turn + 1

    @property
    def trick(self) -> int | None:
        return len(self.view.played) // SEATS + 1 if isinstance(self.action, Card) else None

    @property
    def grade(self) -> str | None:
        return self.verdict.grade if self.verdict else None

    @property
    def is_mistake(self) -> bool:
        return self.grade in _MISTAKES


@dataclass(frozen=True)
class Replay:
    saved: SavedGame
    number: int  # of the deal, from 1
    turn: int  # how many calls and cards have been made
    wants_open: bool
    studies: Studies
    table: Table

    @property
    def deal(self) -> Deal:
        return self.saved.game.deals[self.number - 1]

    @property
    def deals(self) -> int:
        return len(self.saved.game.deals)

    @property
    def scored(self) -> ScoredDeal | None:
        return self.every_deal[self.number]

    @property
    def every_deal(self) -> dict[int, ScoredDeal | None]:
        """By number, with None for one that is not over."""
        deals = enumerate(self.saved.game.deals, 1)
        return {number: ScoredDeal(deal, number) if deal.over else None for number, deal in deals}

    @property
    def hands(self) -> tuple[Hand, ...] | None:
        """All four, if they are known and the player may see them."""
        return hands_of(self.deal) if self.deal.over else None

    @property
    def is_open(self) -> bool:
        return self.wants_open and self.hands is not None

    @property
    def last_move(self) -> tuple[str, Action] | None:
        """With who made it."""
        if not self.turn:
            return None
        seat = self.deal.view(turn=self.turn - 1).on_turn
        assert seat is not None
        return name_of(seat, self.deal.seat), self.deal.actions[self.turn - 1]

    @cached_property
    def _choices(self) -> list[tuple[View, Action]]:
        return [(view, action) for view, action in self.deal.decisions() if view.has_choice]

    def as_known(self, view: View, action: Action) -> Decision:
        return Decision(view, action, self.studies.known(view, action, self.table))

    def graded(self, decision: Decision) -> Decision:
        """May wait for a simulation."""
        return decision._replace(verdict=self.studies.graded(decision.view, decision.action, self.table))

    @property
    def decisions(self) -> list[Decision]:
        """With the grades that are known by now."""
        return [self.as_known(view, action) for view, action in self._choices]

    @property
    def decision(self) -> Decision | None:
        """The last move, if it was one."""
        return next((each for each in self.decisions if each.turn == self.turn), None)

    @property
    def ungraded(self) -> list[Decision]:
        """Those that lie ahead come first."""
        return sorted((each for each in self.decisions if not each.grade), key=lambda each: each.turn < self.turn)

    @property
    def near(self) -> range:
        """The places of the decisions whose marks a narrow screen shows."""
        passed = sum(view.turn < self.turn for view, _action in self._choices)
        first = max(0, min(passed - _MARKS_ACROSS // 2, len(self._choices) - _MARKS_ACROSS))
        return range(first, first + _MARKS_ACROSS)

    def link(self, part: str = "", **changes: object) -> str:
        """To this step, or with a `part` to something that loads beside it."""
        fields = {"deal": self.number, "turn": self.turn, "open": int(self.wants_open)} | changes
        query = urlencode({name: value for name, value in fields.items() if value})
        return f"/games/{self.saved.id}/review{part and '/'}{part}?{query}"

    @property
    def back(self) -> str | None:
        if self.turn:
            return self.link(turn=self.turn - 1)
        if self.number == 1:
            return None
        return self.link(deal=self.number - 1, turn=self.saved.game.deals[self.number - 2].turn)

    @property
    def forward(self) -> str | None:
        if self.turn < self.deal.turn:
            return self.link(turn=self.turn + 1)
        return self.link(deal=self.number + 1, turn=0) if self.number < self.deals else None
