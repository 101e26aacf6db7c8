"""The verdict and its reasons, in words. Every figure is the simulation's own."""

from collections.abc import Iterator

from advisor.advice import Advice
from advisor.language import say
from advisor.render.spelling import call_text, percent, signed, with_error


def headline(advice: Advice) -> str:
    best, question = call_text(advice.best), advice.question
    if question is None:
        return say("Your best call is {best}.", best=best)
    terms = {
        "call": call_text(question.call),
        "best": best,
        "cost": with_error(question.cost, question.cost_error, plus=False),
    }
    return {
        "yes": say("Yes: {call} is your best call.", **terms),
        "close": say("Close: {call} is nearly as good as {best}, which is better by {cost}.", **terms),
        "unsure": say("Unsure: {best} seems better than {call} by {cost}. Try more --deals.", **terms),
        "no": say("No: {best} is better than {call} by {cost}.", **terms),
    }[question.verdict]


def _contract_reason(advice: Advice, bid: str) -> str:
    row, outcomes = advice.contract(bid), advice.outcomes(bid)
    terms = {
        "bid": call_text(bid),
        "net": with_error(row.net, row.net_error),
        "chance": percent(row.make_chance),
    }
    if outcomes.made is None:
        return say("{bid} failed in every deal, for a net of {net}.", **terms)
    if outcomes.failed is None:
        return say("{bid} made in every deal, for a net of {net}.", **terms)
    return say(
        "{bid} makes {chance} of the time ({made} made, {failed} failed), for a net of {net}.",
        made=signed(outcomes.made),
        failed=signed(outcomes.failed),
        **terms,
    )


def reasons(advice: Advice) -> Iterator[str]:
    calls = dict.fromkeys([advice.question.call if advice.question else advice.best, advice.best])
    for bid in [call for call in calls if call != "pass"] or [max(advice.contracts, key=lambda row: row.net).contract]:
        yield _contract_reason(advice, bid)
