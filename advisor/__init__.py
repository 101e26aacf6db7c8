"""A Monte Carlo bidding advisor for Bazar Blot. The names here are the public interface."""

from importlib import import_module
from typing import TYPE_CHECKING

from advisor.answer.advice import Advice
from advisor.answer.cards import CardAdvice
from advisor.answer.solved import Solution
from advisor.api import advise, ask, play, review, solve
from advisor.errors import InputError
from advisor.game.cards import Hand
from advisor.game.habits import Habits
from advisor.game.rules import Rules
from advisor.game.scoring import Score
from advisor.game.table import Table
from advisor.notation import parse_hand
from advisor.question.finished_deal import score_deal
from advisor.version import __version__
from kernels.forking import no_fork

# A single question should not wait for these, most of which need the readers of sheets.
_IMPORTED_ON_USE = {
    "Guide": "advisor.answer.guide",
    "Learned": "advisor.answer.learned",
    "advise_many": "advisor.batch.many",
    "random_hands": "advisor.batch.random_hands",
    "guide": "advisor.study.guide",
    "Report": "advisor.study.leaks",
    "learn": "advisor.study.learn",
    "report": "advisor.study.report",
}

if TYPE_CHECKING:
    from advisor.answer.guide import Guide
    from advisor.answer.learned import Learned
    from advisor.batch.many import advise_many
    from advisor.batch.random_hands import random_hands
    from advisor.study.guide import guide
    from advisor.study.leaks import Report
    from advisor.study.learn import learn
    from advisor.study.report import report
else:

    def __getattr__(name: str) -> object:
        if name not in _IMPORTED_ON_USE:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        with no_fork:
            return getattr(import_module(_IMPORTED_ON_USE[name]), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *_IMPORTED_ON_USE})


__all__ = [
    "Advice",
    "CardAdvice",
    "Guide",
    "Habits",
    "Hand",
    "InputError",
    "Learned",
    "Report",
    "Rules",
    "Score",
    "Solution",
    "Table",
    "__version__",
    "advise",
    "advise_many",
    "ask",
    "guide",
    "learn",
    "parse_hand",
    "play",
    "random_hands",
    "report",
    "review",
    "score_deal",
    "solve",
]
