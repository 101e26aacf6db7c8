"""The verdict, in words."""

from collections.abc import Iterable, Iterator

from advisor.answer.advice import Advice
from advisor.answer.grades import Costed, deciding_cost
from advisor.answer.rows import Caveat
from advisor.language import say
from advisor.render.calls.deception import amount_text, deception, preference
from advisor.render.spelling import call_text, with_error

VERDICT_STYLES = {None: "bold", "yes": "bold green", "close": "bold yellow", "unsure": "bold yellow", "no": "bold red"}

# A smaller cost would print as 0.0.
_LEAST_COST = 0.05


def verdict_word(verdict: str) -> str:
    return {"yes": say("yes"), "close": say("close"), "unsure": say("unsure"), "no": say("no")}[verdict]


def cost_of(row: Costed) -> float:
    """A row's cost, in points or in hundredths of the chance of winning the match."""
    return deciding_cost(row)[0]


def costs_nothing(row: Costed) -> bool:
    return cost_of(row) < _LEAST_COST


def cost_text(row: Costed) -> str:
    """A cost with its error, for a printed column."""
    if row.win_cost is None or row.win_cost_error is None:
        return with_error(row.cost, row.cost_error, plus=False)
    return with_error(100 * row.win_cost, 100 * row.win_cost_error, plus=False) + "%"


def cost_words(row: Costed) -> str:
    return amount_text(cost_of(row), row.win_cost is not None)


def comparison(question: Costed, verdict: str, name: str, best: str) -> str:
    """Says how a call or a card that is not the best compares with it."""
    terms = {"call": name, "best": best, "cost": cost_words(question)}
    if verdict == "close" and costs_nothing(question):
        return say("Close: there is nothing to choose between {call} and {best}.", **terms)
    return {
        "close": say("Close: {call} is nearly as good as {best}, which is better by {cost}.", **terms),
        "unsure": say("Unsure: {best} seems better than {call} by {cost}. Try more --deals.", **terms),
        "no": say("No: {best} is better than {call} by {cost}.", **terms),
    }[verdict]


def headline(advice: Advice) -> str:
    best, question = call_text(advice.best), advice.question
    if question is None:
        return say("Your best call is {best}.", best=best)
    terms = {"call": call_text(question.call), "best": best}
    if question.verdict == "yes":
        return say("Yes: {call} is your best call.", **terms)
    if kind := deception(advice, question):
        return say("Close: {call} would be a {kind}. The best honest call is {best}.", kind=kind, **terms)
    if reason := preference(advice, question):
        return say("Close: {call} is as good as {best}, but {reason}.", reason=reason, **terms)
    return comparison(question, question.verdict, terms["call"], best)


def warning_lines(caveats: Iterable[Caveat]) -> Iterator[str]:
    return (say("Warning: {text}", text=caveat.text) for caveat in caveats)
