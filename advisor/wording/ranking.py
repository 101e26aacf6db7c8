"""The best few calls or cards, in one line."""

from collections.abc import Sequence

from advisor.answer.advice import Advice
from advisor.answer.cards import CardAdvice, CardRow
from advisor.answer.rows import CallRow
from advisor.language import Phrase, _, joined
from advisor.wording.calls.sentences import best_text, cost_of, costs_nothing, headline
from advisor.wording.calls.useful import best_range, useful_calls
from advisor.wording.cards import sentences as cards
from advisor.wording.cards.position import choice_text
from advisor.wording.figures import signed
from advisor.wording.spelling import Percent, call_text

_RUNNERS_UP = 2


def _ranking_line(named: Sequence[tuple[Phrase, CallRow | CardRow]]) -> Phrase:
    """The best few calls in one line, from the best."""
    (name, best), *others = named
    if best.win_chance is None:
        text = _("Best: {call}, worth {net}.", call=name, net=signed(best.net, 1))
    else:
        text = _("Best: {call}, match won {chance}.", call=name, chance=Percent(best.win_chance))
    unit = "" if best.win_chance is None else "%"
    runners_up = [
        _("{call} (as good)", call=name)
        if costs_nothing(row)
        else _("{call} (loses {cost})", call=name, cost=f"{cost_of(row):.1f}{unit}")
        for name, row in others[:_RUNNERS_UP]
    ]
    return joined(" ", [text, _("Next: {calls}.", calls=joined(", ", runners_up))]) if others else text


def call_ranking(advice: Advice) -> Phrase:
    if advice.question:
        return headline(advice)
    best, *others = useful_calls(advice)
    named = best_range(advice)
    runners_up = [(call_text(row.call), row) for row in others if row.call not in named]
    return _ranking_line([(best_text(advice), best), *runners_up])


def card_ranking(advice: CardAdvice) -> Phrase:
    if advice.question:
        return cards.headline(advice)
    return _ranking_line([(choice_text(row), row) for row in cards.choices(advice)])
