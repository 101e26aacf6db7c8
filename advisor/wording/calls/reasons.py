"""What lies behind a verdict, a sentence each. Every figure is the simulation's own."""

from collections.abc import Iterable, Iterator

from advisor.answer.advice import Advice
from advisor.answer.explanation import Finish, KeyBonus, KeyCards
from advisor.answer.rows import Reason
from advisor.game.calls import Bid, Call, Word
from advisor.game.cards import Card, Strain
from advisor.language import Phrase, _, counted, joined
from advisor.notation import parse_call
from advisor.wording.calls.agreement import against_the_tables
from advisor.wording.calls.declarations import likely_declarations, own_declarations
from advisor.wording.calls.sentences import cost_words, costs_nothing
from advisor.wording.figures import signed
from advisor.wording.spelling import CallText, CardText, Percent, StrainText, call_text, with_remark

# The commonest finishes are named only if each, and all together, are common enough.
_MOST_FINISHES = 3
_WORTH_TELLING = 0.05
_SCATTERED = 0.2
_COINCHE_RISK = 0.15
_CARD_POINTS = 162


def _named_calls(advice: Advice) -> list[Call]:
    """The call asked about, if any, and then the best."""
    names = dict.fromkeys([advice.question.call if advice.question else advice.best, advice.best])
    return [parse_call(name, advice.situation.rules) for name in names]


def _holding_text(key: KeyCards) -> Phrase:
    if isinstance(key.holding, Card):
        return _("the {card}", card=CardText(key.holding))
    kind = key.holding.kind
    least = key.holding.least
    if isinstance(kind, Strain):
        return counted("a {suit} card", "{n} or more {suit}", least, suit=StrainText(kind))
    return counted("an ace", "{n} or more aces", least)


def _bonus_line(subject: Phrase, chance: float, key: KeyBonus, ours: bool) -> Phrase:
    figures = {
        "points": key.points,
        "share": Percent(key.share),
        "held": Percent(key.chance_with),
        "lacked": Percent(key.chance_without),
    }
    if ours:
        split = _(
            "{held} when your side has {points} or more in bonuses ({share} of deals), {lacked} when not", **figures
        )
    else:
        split = _("{held} when they have {points} or more in bonuses ({share} of deals), {lacked} when not", **figures)
    terms = {"contract": subject, "chance": Percent(chance), "split": split}
    if not key.needed:
        return _("{contract} makes {chance} of the time: {split}.", **terms)
    if key.chance_without:
        return _("{contract} makes {chance} of the time, almost only with declarations: {split}.", **terms)
    return _("{contract} makes {chance} of the time, and only with declarations: {split}.", **terms)


def chance_line(bid: Bid, chance: float, owner: str, key: KeyBonus | KeyCards | None, ours: bool) -> Phrase:
    """`owner` is "us" or "them" to name the side that has made the bid, and otherwise ""."""
    name = CallText(bid)
    subject = {"us": _("Your {bid}", bid=name), "them": _("Their {bid}", bid=name), "": name}[owner]
    if isinstance(key, KeyBonus):
        return _bonus_line(subject, chance, key, ours)
    if key is None:
        return _("{contract} makes {chance} of the time.", contract=subject, chance=Percent(chance))
    return _(
        "{contract} makes {chance} of the time: {held} when partner has {cards}, {lacked} when not.",
        contract=subject,
        chance=Percent(chance),
        cards=_holding_text(key),
        held=Percent(key.chance_with),
        lacked=Percent(key.chance_without),
    )


def _key(advice: Advice, bid: Bid, ours: bool) -> KeyBonus | KeyCards | None:
    found = advice.explanation
    return (found.key_bonus(bid, ours) or found.key_cards(bid, ours)) if found else None


def _at_stake(advice: Advice, call: Call) -> tuple[Bid, bool] | None:
    """The bid itself, or for another call the standing bid; and whether it is ours."""
    auction = advice.situation.auction
    if isinstance(call, Bid):
        return call, True
    return (auction.bid, auction.ours) if auction and auction.bid else None


def _contract_at_stake(advice: Advice, call: Call) -> Phrase:
    """The chance of the bid itself; for another call, of the standing bid, or else of our best contract."""
    if isinstance(call, Bid):
        return chance_line(call, advice.contract(call).make_chance, "", _key(advice, call, True), True)
    if (standing := _at_stake(advice, call)) and advice.standing_make_chance is not None:
        bid, ours = standing
        return chance_line(bid, advice.standing_make_chance, "us" if ours else "them", _key(advice, bid, ours), ours)
    best = max(advice.contracts, key=lambda row: row.net)
    terms = {"bid": call_text(best.contract), "chance": Percent(best.make_chance)}
    return _("Your best contract would be {bid}, which makes {chance} of the time.", **terms)


def _needed_declarations(advice: Advice, call: Call) -> Phrase | None:
    if (contract := _at_stake(advice, call)) is None:
        return None
    bid, ours = contract
    key = _key(advice, bid, ours)
    own = advice.declarations[bid.strain.name] if ours else []
    # A bid may rest on declarations so surely that there are no deals without to compare with.
    needs = key.points if isinstance(key, KeyBonus) else 0 if bid.capot else 10 * bid.level - _CARD_POINTS
    return likely_declarations(advice, bid, ours) if needs > sum(each["points"] for each in own) else None


def declarations_at_stake(advice: Advice) -> Phrase | None:
    """The player's own, in the first strain at stake that has any, or else in that of our best contract."""
    contracts = filter(None, (_at_stake(advice, call) for call in reversed(_named_calls(advice))))
    strains = [bid.strain for bid, _ours in contracts]
    strains = strains or [Strain[max(advice.contracts, key=lambda row: row.net).strain]]
    return next(filter(None, (own_declarations(advice, strain) for strain in strains)), None)


def _stakes(advice: Advice, bid: Bid) -> Phrase:
    made, failed = advice.outcomes(bid)
    name = CallText(bid)
    if made is None or failed is None:
        return _("If {bid} is played, your side nets {net}.", bid=name, net=signed(advice.contract(bid).net))
    terms = {"bid": name, "made": signed(made), "failed": signed(failed)}
    return _("If {bid} is played, your side nets {made} when it makes and {failed} when it fails.", **terms)


def _sacrifice(advice: Advice) -> Phrase | None:
    """A line that explains the best call, if that is a bid that usually fails."""
    best = parse_call(advice.best, advice.situation.rules)
    chance = advice.contract(best).make_chance if advice.calls and isinstance(best, Bid) else 1
    if round(chance, 2) >= 1 / 2:  # as it is printed
        return None
    passing = advice.call(Word.PASS)
    terms = {"bid": call_text(advice.best), "chance": Percent(chance), "cost": cost_words(passing)}
    if costs_nothing(passing):
        return _("{bid} is a sacrifice: it makes only {chance}, and passing is as good.", **terms)
    return _("{bid} is a sacrifice: it makes only {chance}, but passing costs {cost}.", **terms)


def _worth(advice: Advice, call: Call) -> Phrase:
    row = advice.call(call)
    name = CallText(call)
    if row.win_chance is not None:
        return _(
            "After {call} you go on to win the match {chance} of the time.", call=name, chance=Percent(row.win_chance)
        )
    if advice.situation.auction and advice.situation.auction.after(call).over:
        return _("{call} ends the auction, and is worth {net} points on average.", call=name, net=signed(row.net, 1))
    return _(
        "With the bidding still to come, {call} is worth {net} points on average.", call=name, net=signed(row.net, 1)
    )


def _finish_text(finish: Finish) -> Phrase:
    if finish.bid is None:
        text = _("a new deal")
    else:
        name = CallText(finish.bid)
        text = _("your {bid}", bid=name) if finish.ours else _("their {bid}", bid=name)
    if finish.coinched:
        text = _("{bid} coinched", bid=text)
    return with_remark(text, Percent(finish.chance))


def _sequel(advice: Advice, call: Call) -> Iterator[Reason]:
    finishes = advice.explanation.finishes(call) if advice.explanation else []
    common = [each for each in finishes[:_MOST_FINISHES] if each.chance >= _WORTH_TELLING]
    if finishes and sum(each.chance for each in common) < _SCATTERED:
        ours = Percent(sum(each.chance for each in finishes if each.ours))
        text = _("The auction can end in many ways; your side plays the contract {chance} of the time.", chance=ours)
        yield Reason("endings", text)
    elif len(finishes) > 1:
        *most, last = map(_finish_text, common)
        endings = _("{a} or {b}", a=joined(", ", most), b=last) if most else last
        yield Reason("endings", _("The auction most often ends in {endings}.", endings=endings))
    if (risk := advice.sequels[str(call)].they_coinche) >= _COINCHE_RISK:
        yield Reason("coinche-risk", _("Your side ends up coinched {chance} of the time.", chance=Percent(risk)))


def card_points(advice: Advice) -> Iterator[Phrase]:
    """A line on the card points to expect in the strain of the call in question, if it is a bid."""
    for bid in [call for call in _named_calls(advice) if isinstance(call, Bid)][:1]:
        means = advice.strains[bid.strain.name]
        yield _(
            "In {strain} you average {cards} card points, and {ours} in bonuses to their {theirs}.",
            strain=StrainText(bid.strain),
            cards=round(means.card_points),
            ours=round(means.bonus),
            theirs=round(means.their_bonus),
        )


def chance_reason(advice: Advice) -> Reason:
    """Of the call in question, or of the best call after an opening pass or a pass that misses a sacrifice."""
    calls = _named_calls(advice)
    call = next((call for call in calls if _at_stake(advice, call)), calls[-1])
    if (call is Word.PASS or str(call) == advice.best) and (line := _sacrifice(advice)):
        return Reason("sacrifice", line)
    return Reason("make-chance", _contract_at_stake(advice, call))


def _coded(code: str, lines: Iterable[Phrase | None]) -> Iterator[Reason]:
    return (Reason(code, line) for line in lines if line)


def further_reasons(advice: Advice) -> Iterator[Reason]:
    calls = _named_calls(advice)
    contracts = [call for call in calls if _at_stake(advice, call)]
    yield from _coded("make-chance", (_contract_at_stake(advice, call) for call in contracts))
    yield from _coded("likely-declarations", (_needed_declarations(advice, call) for call in contracts))
    yield from _coded("sacrifice", [_sacrifice(advice)])
    yield from _coded("own-declarations", [declarations_at_stake(advice)])
    yield from _coded("stakes", [_stakes(advice, call) for call in calls if isinstance(call, Bid)][:1])
    if advice.calls:
        yield Reason("worth", _worth(advice, calls[0]))
        yield from _sequel(advice, calls[0])
    yield from _coded("other-figure", [against_the_tables(advice)])
