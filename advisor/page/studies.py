"""The grades and solutions that reviews have asked for, kept so that a step waits for none of them."""

import threading
from collections import OrderedDict
from functools import lru_cache
from typing import NamedTuple

from advisor import api
from advisor.answer.cards import CardAdvice
from advisor.answer.grades import deciding_cost
from advisor.answer.solved import Perfect
from advisor.game.deal import Deal, View
from advisor.game.moves import Action
from advisor.game.table import Table
from advisor.language import Phrase
from advisor.page.advice import Choice, Shown
from advisor.page.questions import Questions

_VERDICTS_KEPT = 512
_SOLUTIONS_KEPT = 64


class Verdict(NamedTuple):
    """What a review needs of an answer. The whole answer on a call takes a megabyte."""

    grade: str
    cost: str  # in points, or in a match in hundredths of the chance of winning it
    headline: Phrase
    reason: Phrase
    further: list[Phrase]
    warnings: list[Phrase]
    choices: list[Choice]
    on_card: CardAdvice | None


class Studies:
    def __init__(self, questions: Questions) -> None:
        self._questions = questions
        self._verdicts: OrderedDict[tuple[View, Action, Table], Verdict] = OrderedDict()
        self._lock = threading.Lock()
        self.solved = lru_cache(_SOLUTIONS_KEPT)(self._solved)

    def known(self, view: View, action: Action, table: Table) -> Verdict | None:
        """The verdict on a move if it is kept. Nothing is simulated."""
        key = view, action, table
        with self._lock:
            if (verdict := self._verdicts.get(key)) is not None:
                self._verdicts.move_to_end(key)
            return verdict

    def graded(self, view: View, action: Action, table: Table) -> Verdict:
        if (verdict := self.known(view, action, table)) is None:
            verdict = self._judged(view, action, table)
            with self._lock:
                self._verdicts[view, action, table] = verdict
                if len(self._verdicts) > _VERDICTS_KEPT:
                    self._verdicts.popitem(last=False)
        return verdict

    def _judged(self, view: View, action: Action, table: Table) -> Verdict:
        answer = self._questions.answer(view, action, table)
        assert answer.question
        cost, _error = deciding_cost(answer.question)
        shown = Shown(answer, view)
        return Verdict(
            grade=answer.question.grade,
            cost=f"{cost:.1f}{'%' if view.match_score else ''}",
            headline=shown.headline,
            reason=shown.reason,
            further=[line for line in shown.lines if line is not shown.reason],
            warnings=list(shown.warnings),
            choices=shown.choices,
            on_card=answer if isinstance(answer, CardAdvice) else None,
        )

    def _solved(self, deal: Deal, turn: int) -> Perfect:
        """The deal must have a contract, and hands that are all known."""
        with self._questions.turn():
            perfect = api.solve_deal(deal, turn).perfect
        assert perfect
        return perfect
