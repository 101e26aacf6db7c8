"""The verdict, in words."""

from collections.abc import Iterable, Iterator

from advisor.answer.advice import Advice
from advisor.answer.grades import LEAST_COST, Costed, deciding_cost
from advisor.answer.rows import Caveat
from advisor.language import Phrase, _, counted, joined
from advisor.wording.calls.deception import amount_text, deception
from advisor.wording.calls.useful import best_range
from advisor.wording.figures import with_error
from advisor.wording.spelling import CountText, call_text


def verdict_word(verdict: str) -> Phrase:
    return {"yes": _("yes"), "close": _("close"), "unsure": _("unsure"), "no": _("no")}[verdict]


def cost_of(row: Costed) -> float:
    """A row's cost, in points or in hundredths of the chance of winning the match."""
    return deciding_cost(row)[0]


def costs_nothing(row: Costed) -> bool:
    return cost_of(row) < LEAST_COST


def cost_text(row: Costed) -> str:
    """A cost with its error, for a printed column."""
    if row.win_cost is None or row.win_cost_error is None:
        return with_error(row.cost, row.cost_error, plus=False)
    return with_error(100 * row.win_cost, 100 * row.win_cost_error, plus=False) + "%"


def cost_words(row: Costed) -> Phrase:
    return amount_text(cost_of(row), row.win_cost is not None)


def comparison(question: Costed, verdict: str, name: Phrase, best: Phrase) -> Phrase:
    """Says how a call or a card that is not the best compares with it."""
    terms = {"call": name, "best": best, "cost": cost_words(question)}
    if verdict == "close" and costs_nothing(question):
        return _("Close: there is nothing to choose between {call} and {best}.", **terms)
    return {
        "close": _("Close: {call} is nearly as good as {best}, which is better by {cost}.", **terms),
        "unsure": _("Unsure: {best} seems better than {call} by {cost}, but that may be chance.", **terms),
        "no": _("No: {best} is better than {call} by {cost}.", **terms),
    }[verdict]


def best_text(advice: Advice) -> Phrase:
    """One call, or one range."""
    lowest, *higher = map(call_text, best_range(advice))
    return _("{lowest} to {highest}", lowest=lowest, highest=higher[-1]) if higher else lowest


def headline(advice: Advice) -> Phrase:
    best = call_text(advice.best)
    question = advice.question
    if question is None:
        return _("Your best call is {best}.", best=best_text(advice))
    terms = {"call": call_text(question.call), "best": best}
    if question.verdict == "yes":
        return _("Yes: {call} is your best call.", **terms)
    if question.verdict == "close" and not advice.bluffs and (kind := deception(advice, question)):
        return _("Close: {call} would be a {kind}. The best honest call is {best}.", kind=kind, **terms)
    return comparison(question, question.verdict, terms["call"], best)


def warning_lines(caveats: Iterable[Caveat]) -> Iterator[Phrase]:
    return (_("Warning: {text}", text=caveat.text) for caveat in caveats)


def call_notes(advice: Advice) -> Iterator[Phrase]:
    if advice.calls:
        yield _("Worth and Net are your side's score less theirs, on average.")
        if not advice.bluffs:
            yield _(
                "Merit ranks the calls. Unlike a plain average, it allows that nobody may bid again, and gives no "
                "credit for drawing a coinche that fails."
            )
        yield _("Cost is what a call loses against the best one.")
    else:
        yield _("Net is your side's score less theirs, on average.")
        yield _("The auction is left out, and a pass counts as 0.")
    yield joined(" ", [sample_note(advice), _("{sign} is one standard error.", sign="±")])


def sample_note(advice: Advice) -> Phrase:
    deals = counted("{count} deal", "{count} deals", advice.deals, count=CountText(advice.deals))
    return _("{deals}, seed {seed}.", deals=deals, seed=advice.seed)
