"""A Monte Carlo bidding advisor for Bazar Blot. The names here are the public interface."""

from advisor.answer.advice import Advice
from advisor.api import advise, ask, review
from advisor.batch.many import advise_many
from advisor.errors import InputError
from advisor.game.cards import Hand
from advisor.game.rules import Rules
from advisor.game.scoring import Score
from advisor.notation import parse_hand
from advisor.question.finished_deal import score_deal
from advisor.version import __version__

__all__ = [
    "Advice",
    "Hand",
    "InputError",
    "Rules",
    "Score",
    "__version__",
    "advise",
    "advise_many",
    "ask",
    "parse_hand",
    "review",
    "score_deal",
]
