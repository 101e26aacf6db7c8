"""A Monte Carlo bidding advisor for Bazar Blot. The names here are the public interface."""

from advisor.answer.advice import Advice
from advisor.answer.guide import Guide
from advisor.api import advise, ask, review
from advisor.batch.many import advise_many
from advisor.batch.random_hands import random_hands
from advisor.errors import InputError
from advisor.game.cards import Hand
from advisor.game.rules import Rules
from advisor.game.scoring import Score
from advisor.notation import parse_hand
from advisor.question.finished_deal import score_deal
from advisor.study.guide import guide
from advisor.study.leaks import Report
from advisor.study.report import report
from advisor.version import __version__

__all__ = [
    "Advice",
    "Guide",
    "Hand",
    "InputError",
    "Report",
    "Rules",
    "Score",
    "__version__",
    "advise",
    "advise_many",
    "ask",
    "guide",
    "parse_hand",
    "random_hands",
    "report",
    "review",
    "score_deal",
]
