"""The grades and solutions that reviews have asked for, kept so that a step waits for none of them."""

import threading
from collections import OrderedDict
from functools import lru_cache

from advisor import api
from advisor.answer.advice import Advice
from advisor.answer.cards import CardAdvice
from advisor.answer.solved import Perfect
from advisor.game.deal import Deal, View
from advisor.game.moves import Action
from advisor.game.table import Table
from advisor.page.questions import Questions
from advisor.question.open_hands import as_heard

_ANSWERS_KEPT = 256  # about two matches
_SOLUTIONS_KEPT = 64


class Studies:
    def __init__(self, questions: Questions) -> None:
        self._questions = questions
        self._answers: OrderedDict[tuple[View, Action, Table], Advice | CardAdvice] = OrderedDict()
        self._lock = threading.Lock()
        self.solved = lru_cache(_SOLUTIONS_KEPT)(self._solved)

    def known(self, view: View, action: Action, table: Table) -> Advice | CardAdvice | None:
        """The answer on a move if it is kept. Nothing is simulated."""
        key = view, action, table
        with self._lock:
            if (answer := self._answers.get(key)) is not None:
                self._answers.move_to_end(key)
            return answer

    def graded(self, view: View, action: Action, table: Table) -> Advice | CardAdvice:
        if (answer := self.known(view, action, table)) is None:
            answer = self._questions.answer(view, action, table)
            with self._lock:
                self._answers[view, action, table] = answer
                if len(self._answers) > _ANSWERS_KEPT:
                    self._answers.popitem(last=False)
        return answer

    def _solved(self, deal: Deal, turn: int) -> Perfect:
        """The deal must have a contract, and hands that are all known."""
        with self._questions.turn():
            perfect = api.solve_deal(as_heard(deal), turn).perfect
        assert perfect
        return perfect
