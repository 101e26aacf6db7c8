"""A Monte Carlo bidding advisor for Bazar Blot. The names here are the public interface."""

from advisor.advice import Advice
from advisor.api import advise, ask, review
from advisor.batch.many import advise_many
from advisor.cards import Hand
from advisor.errors import InputError
from advisor.finished_deal import score_deal
from advisor.notation import parse_hand
from advisor.rules import Rules
from advisor.scoring import Score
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
