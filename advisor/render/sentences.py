"""The verdict and its reasons, in words. Every figure is the simulation's own."""

from collections.abc import Iterator

from advisor.answer.advice import Advice
from advisor.answer.rows import CallRow
from advisor.game.calls import Word
from advisor.language import say
from advisor.render.spelling import call_text, decimals_for, percent, signed, with_error

VERDICT_STYLES = {None: "bold", "yes": "bold green", "close": "bold yellow", "unsure": "bold yellow", "no": "bold red"}

_WORTH_TELLING = 0.1


def verdict_word(verdict: str) -> str:
    return {"yes": say("yes"), "close": say("close"), "unsure": say("unsure"), "no": say("no")}[verdict]


def cost_text(row: CallRow) -> str:
    if row.win_cost is None or row.win_cost_error is None:
        return with_error(row.cost, row.cost_error, plus=False)
    return with_error(100 * row.win_cost, 100 * row.win_cost_error, plus=False) + "%"


def headline(advice: Advice) -> str:
    best, question = call_text(advice.best), advice.question
    if question is None:
        return say("Your best call is {best}.", best=best)
    cost = cost_text(question)
    if question.win_cost is not None:
        cost = say("{share} of matches won", share=cost)
    terms = {"call": call_text(question.call), "best": best, "cost": cost}
    return {
        "yes": say("Yes: {call} is your best call.", **terms),
        "close": say("Close: {call} is nearly as good as {best}, which is better by {cost}.", **terms),
        "unsure": say("Unsure: {best} seems better than {call} by {cost}. Try more --deals.", **terms),
        "no": say("No: {best} is better than {call} by {cost}.", **terms),
    }[question.verdict]


def _net_text(net: float, error: float) -> str:
    return with_error(net, error, min(decimals_for(error), 1))


def _is_bid(call: str) -> bool:
    return call not in [word.value for word in Word]


def _contract_reason(advice: Advice, bid: str) -> str:
    row, (made, failed) = advice.contract(bid), advice.outcomes(bid)
    terms = {"bid": call_text(bid), "net": _net_text(row.net, row.net_error), "chance": percent(row.make_chance)}
    if made is None:
        return say("{bid} failed in every deal, for a net of {net}.", **terms)
    if failed is None:
        return say("{bid} made in every deal, for a net of {net}.", **terms)
    return say(
        "{bid} makes {chance} of the time: {made} if made, {failed} if not, {net} in all.",
        made=signed(made),
        failed=signed(failed),
        **terms,
    )


def _standing_reason(advice: Advice) -> Iterator[str]:
    auction = advice.situation.auction
    if auction and auction.bid and advice.standing_make_chance is not None:
        terms = {"bid": call_text(str(auction.bid)), "chance": percent(advice.standing_make_chance)}
        if auction.ours:
            yield say("Your side's {bid} makes {chance} of the time.", **terms)
        else:
            yield say("Their {bid} makes {chance} of the time.", **terms)


def _sequel_reason(advice: Advice, call: str) -> str:
    row, sequel, auction = advice.call(call), advice.sequels[call], advice.situation.auction
    some_bid = _is_bid(call) or bool(auction and auction.bid)
    endings = {
        say("the bid stands {chance}", chance="{}")
        if some_bid
        else say("all pass {chance}", chance="{}"): sequel.stands,
        say("your side bids on {chance}", chance="{}"): sequel.we_bid_on,
        say("they outbid you {chance}", chance="{}"): sequel.they_bid_on,
        say("they coinche {chance}", chance="{}"): sequel.they_coinche,
        say("your side coinches {chance}", chance="{}"): sequel.we_coinche,
    }
    usual = sorted(endings.items(), key=lambda ending: -ending[1])
    terms = {
        "call": call_text(call),
        "endings": ", ".join(text.format(percent(chance)) for text, chance in usual if chance >= _WORTH_TELLING),
    }
    if row.win_chance is not None:
        return say("With {call} you win {chance} of matches. Then {endings}.", chance=percent(row.win_chance), **terms)
    net = _net_text(row.net, row.net_error)
    return say("Saying {call} is worth {net}. Then {endings}.", net=net, **terms)


def reasons(advice: Advice) -> Iterator[str]:
    calls = list(dict.fromkeys([advice.question.call if advice.question else advice.best, advice.best]))
    bids = list(filter(_is_bid, calls))
    if len(bids) < len(calls):
        yield from _standing_reason(advice)
    if not bids and advice.standing_make_chance is None:
        bids = [max(advice.contracts, key=lambda row: row.net).contract]
    for bid in bids:
        yield _contract_reason(advice, bid)
    if bids:
        means = advice.strains[advice.contract(bids[0]).strain]
        points = {"cards": round(means.card_points), "ours": round(means.bonus), "theirs": round(means.their_bonus)}
        yield say("Expect {cards} card points, and bonuses of {ours} to their {theirs}.", **points)
    if advice.calls:
        yield from (_sequel_reason(advice, call) for call in calls)
