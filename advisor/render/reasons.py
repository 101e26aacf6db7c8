"""The reasons for a verdict, a sentence each. Every figure is the simulation's own."""

from collections.abc import Iterator

from advisor.answer.advice import Advice
from advisor.answer.explanation import Finish, KeyCards
from advisor.game.calls import Bid, Call, Word
from advisor.game.cards import Card, Strain
from advisor.language import counted, say
from advisor.notation import parse_call
from advisor.render.deception import deception_lines, preference
from advisor.render.sentences import cost_words, costs_nothing
from advisor.render.spelling import call_text, card_text, percent, signed, strain_text

# The commonest finishes are named only if each, and all together, are common enough.
_MOST_FINISHES, _WORTH_TELLING, _SCATTERED = 3, 0.05, 0.2
_COINCHE_RISK = 0.15


def _named_calls(advice: Advice) -> list[Call]:
    """The call asked about, if any, and then the best."""
    names = dict.fromkeys([advice.question.call if advice.question else advice.best, advice.best])
    return [parse_call(name, advice.situation.rules) for name in names]


def _holding_text(key: KeyCards) -> str:
    if isinstance(key.holding, Card):
        return say("the {card}", card=card_text(key.holding))
    kind, least = key.holding.kind, key.holding.least
    if isinstance(kind, Strain):
        return counted("a {suit} card", "{n} or more {suit}", least, suit=strain_text(kind.name)).translated()
    return counted("an ace", "{n} or more aces", least).translated()


def chance_line(bid: Bid, chance: float, owner: str, key: KeyCards | None = None) -> str:
    """`owner` is "us" or "them" for a bid that has been made, and "" for one that we might make."""
    name = call_text(str(bid))
    subject = {"us": say("Your {bid}", bid=name), "them": say("Their {bid}", bid=name), "": name}[owner]
    if key is None:
        return say("{contract} makes {chance} of the time.", contract=subject, chance=percent(chance))
    return say(
        "{contract} makes {chance} of the time: {held} when partner has {cards}, {lacked} when not.",
        contract=subject,
        chance=percent(chance),
        cards=_holding_text(key),
        held=percent(key.chance_with),
        lacked=percent(key.chance_without),
    )


def _own_chance(advice: Advice, bid: Bid) -> str:
    key = advice.explanation.key_cards(bid, True) if advice.explanation else None
    return chance_line(bid, advice.contract(bid).make_chance, "", key)


def contract_at_stake(advice: Advice, call: Call) -> str:
    """The chance of the bid itself; for another call, of the standing bid, or else of our best contract."""
    auction = advice.situation.auction
    if isinstance(call, Bid):
        return _own_chance(advice, call)
    if auction and auction.bid and advice.standing_make_chance is not None:
        key = advice.explanation.key_cards(auction.bid, auction.ours) if advice.explanation else None
        return chance_line(auction.bid, advice.standing_make_chance, "us" if auction.ours else "them", key)
    best = max(advice.contracts, key=lambda row: row.net)
    terms = {"bid": call_text(best.contract), "chance": percent(best.make_chance)}
    return say("Your best contract would be {bid}, which makes {chance} of the time.", **terms)


def _stakes(advice: Advice, bid: Bid) -> str:
    (made, failed), name = advice.outcomes(bid), call_text(str(bid))
    if made is None or failed is None:
        return say("If {bid} is played, your side nets {net}.", bid=name, net=signed(advice.contract(bid).net))
    terms = {"bid": name, "made": signed(made), "failed": signed(failed)}
    return say("If {bid} is played, your side nets {made} when it makes and {failed} when it fails.", **terms)


def sacrifice(advice: Advice) -> str | None:
    """If the best call is a bid that usually fails."""
    best = parse_call(advice.best, advice.situation.rules)
    chance = advice.contract(best).make_chance if advice.calls and isinstance(best, Bid) else 1
    if round(chance, 2) >= 1 / 2:  # as it is printed
        return None
    passing = advice.call(Word.PASS)
    terms = {"bid": call_text(advice.best), "chance": percent(chance), "cost": cost_words(passing)}
    if costs_nothing(passing):
        return say("{bid} is a sacrifice: it makes only {chance}, and passing is as good.", **terms)
    return say("{bid} is a sacrifice: it makes only {chance}, but passing costs {cost}.", **terms)


def _worth(advice: Advice, call: Call) -> str:
    row, name = advice.call(call), call_text(str(call))
    if row.win_chance is not None:
        return say(
            "After {call} you go on to win the match {chance} of the time.", call=name, chance=percent(row.win_chance)
        )
    return say(
        "With the bidding still to come, {call} is worth {net} points on average.", call=name, net=signed(row.net, 1)
    )


def _finish_text(finish: Finish) -> str:
    if finish.bid is None:
        text = say("a new deal")
    else:
        name = call_text(str(finish.bid))
        text = say("your {bid}", bid=name) if finish.ours else say("their {bid}", bid=name)
    if finish.coinched:
        text = say("{bid} coinched", bid=text)
    return f"{text} ({percent(finish.chance)})"


def _sequel(advice: Advice, call: Call) -> Iterator[str]:
    finishes = advice.explanation.finishes(call) if advice.explanation else []
    common = [each for each in finishes[:_MOST_FINISHES] if each.chance >= _WORTH_TELLING]
    if finishes and sum(each.chance for each in common) < _SCATTERED:
        ours = percent(sum(each.chance for each in finishes if each.ours))
        yield say("The auction can end in many ways; your side plays the contract {chance} of the time.", chance=ours)
    elif len(finishes) > 1:
        *most, last = map(_finish_text, common)
        endings = say("{a} or {b}", a=", ".join(most), b=last) if most else last
        yield say("The auction most often ends in {endings}.", endings=endings)
    if (risk := advice.sequels[str(call)].they_coinche) >= _COINCHE_RISK:
        yield say("Your side ends up coinched {chance} of the time.", chance=percent(risk))


def _preferred(advice: Advice) -> Iterator[str]:
    if advice.verdict in (None, "yes"):
        passed_over = [(row, reason) for row in advice.calls or () if (reason := preference(advice, row))]
        for row, reason in passed_over[:1]:
            yield say("Although {call} is as good, {reason}.", call=call_text(row.call), reason=reason)


def how_high(advice: Advice) -> str | None:
    if (limits := advice.limits) is None:
        return None
    if limits.bid_up_to:
        advice_text = say("bidding beats defending up to {bid}", bid=call_text(limits.bid_up_to))
    else:
        advice_text = say("defending beats outbidding them")
    if limits.coinche_from:
        advice_text = say("{first}; a coinche pays from {bid}", first=advice_text, bid=call_text(limits.coinche_from))
    if advice.situation.match_score:
        return say("On points alone, {limits}.", limits=advice_text)
    return say("On the calls so far, {limits}.", limits=advice_text)


def card_points(advice: Advice) -> Iterator[str]:
    """In the strain of the call in question, if it is a bid."""
    for bid in [call for call in _named_calls(advice) if isinstance(call, Bid)][:1]:
        means = advice.strains[bid.strain.name]
        yield say(
            "In {strain} you average {cards} card points, and {ours} in bonuses to their {theirs}.",
            strain=strain_text(bid.strain.name),
            cards=round(means.card_points),
            ours=round(means.bonus),
            theirs=round(means.their_bonus),
        )


def reasons(advice: Advice) -> Iterator[str]:
    calls = _named_calls(advice)
    yield from dict.fromkeys(contract_at_stake(advice, call) for call in calls)
    yield from filter(None, [sacrifice(advice)])
    yield from [_stakes(advice, call) for call in calls if isinstance(call, Bid)][:1]
    if advice.calls:
        yield _worth(advice, calls[0])
        yield from _sequel(advice, calls[0])
    yield from _preferred(advice)
    yield from deception_lines(advice)
    yield from filter(None, [how_high(advice)])
