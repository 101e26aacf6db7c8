"""The question, as it was understood."""

from collections.abc import Iterator

from advisor.game.cards import WRITTEN_RANKS, Strain
from advisor.game.conditions import Combination, Condition, Count, Lacks
from advisor.game.rules import Rules
from advisor.game.seats import OTHERS
from advisor.language import current_language, say
from advisor.question.situation import Situation
from advisor.render.spelling import calls_text, card_text, hand_text, player_name, strain_text
from advisor.render.terminal import sign


def condition_text(condition: Condition) -> str:
    if isinstance(condition, Lacks):
        return say("no {what}", what=card_text(condition.card))
    if current_language() == "en":
        return str(condition)
    if isinstance(condition, Count):
        ranks = dict(zip(WRITTEN_RANKS, say("aces tens kings queens jacks nines eights sevens").split(), strict=True))
        kind = strain_text(condition.kind.name) if isinstance(condition.kind, Strain) else ranks[condition.kind]
        return (
            say("{amount} {kind}", amount=condition.amount, kind=kind)
            if condition.most
            else say("no {what}", what=kind)
        )
    name = {
        Combination.TERZ: say("terz"),
        Combination.FIFTY: say("fifty"),
        Combination.HUNDRED: say("hundred"),
        Combination.CARRE: say("carré"),
        Combination.BELOTE: say("belote"),
        Combination.ANY: say("declarations"),
    }[condition.combination]
    what = name if condition.suit is None else f"{name} {strain_text(condition.suit.name)}"
    return what if condition.held else say("no {what}", what=what)


def rules_name(rules: Rules) -> str:
    changed = rules.to_dict()
    return str(changed.pop("base")) + (f" + {', '.join(changed)}" if changed else "")


def table_name(table: object) -> str:
    """The name to print for an answer's `table`."""
    return say("table: {name}", name=table if isinstance(table, str) else say("your own"))


def known_lines(situation: Situation) -> Iterator[str]:
    """All but the auction."""
    name = rules_name(situation.rules)
    parts = [hand_text(situation.hand), say("seat {seat}", seat=situation.seat + 1), say("rules: {name}", name=name)]
    if situation.auction and situation.table.name != "mixed":
        parts.append(table_name(situation.table.name))
    if situation.match_score:
        parts.append(say("match {ours}:{theirs}", ours=situation.match_score[0], theirs=situation.match_score[1]))
    yield say("Hand") + ": " + f" {sign('·')} ".join(parts)
    for other in OTHERS:
        cards = [hand_text(situation.known[other])] if other in situation.known else []
        if facts := [*cards, *map(condition_text, situation.conditions.get(other, ()))]:
            yield f"{player_name(other)}: {', '.join(facts)}"


def situation_lines(situation: Situation) -> Iterator[str]:
    yield from known_lines(situation)
    if situation.auction and situation.auction.calls:
        yield say("Auction") + ": " + calls_text(situation.auction.calls)
