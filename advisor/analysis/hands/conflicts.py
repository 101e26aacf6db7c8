"""Refuses conditions that no deal meets, and names the ones at fault."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeAlias

from advisor.analysis.hands.hidden import possible_deals
from advisor.errors import InputError
from advisor.game.conditions import Condition, Count, Lacks, cards_of
from advisor.game.seats import OTHERS
from advisor.language import Message, _, quoted
from advisor.question.situation import Situation

# A condition, with the player that it is about.
_Claim: TypeAlias = tuple[str, Condition]


def refuse_impossible(situation: Situation) -> None:
    if possible_deals(situation):
        return
    claims = [(other, condition) for other, conditions in situation.conditions.items() for condition in conditions]
    alone = ([claim for claim in claims if claim[0] == other] for other in situation.conditions)
    claims = next((own for own in alone if not _can_hold(situation, own)), claims)
    for claim in claims[:]:
        if not _can_hold(situation, rest := [other for other in claims if other != claim]):
            claims = rest
    listed = ", ".join(f"{other} {quoted(condition)}" for other, condition in claims)
    raise InputError(_("No deal fits {conditions}: {reason}", conditions=listed, reason=_reason(situation, claims)))


def _can_hold(situation: Situation, claims: Sequence[_Claim]) -> bool:
    conditions = {other: tuple(each for about, each in claims if about == other) for other, _each in claims}
    return possible_deals(replace(situation, conditions=conditions)) > 0


def _reason(situation: Situation, claims: Sequence[_Claim]) -> Message:
    counts = {other: each for other, each in claims if isinstance(each, Count)}
    if len(counts) == len(claims) and len(kinds := {each.kind for each in counts.values()}) == 1:
        cards = cards_of(kinds.pop())
        own = len(cards & situation.hand)
        unseen = len(cards) - own
        least = sum(each.least for each in counts.values())
        if least > unseen or (len(counts) == len(OTHERS) and sum(each.most for each in counts.values()) < unseen):
            return _("you hold {own} of those cards, so the other three players have {unseen}.", own=own, unseen=unseen)
    if len(claims) == len(OTHERS) and len({each for _other, each in claims}) == 1 and isinstance(claims[0][1], Lacks):
        return _("one of them must hold that card.")
    if len(claims) > 1:
        return _("with the cards that are known, these cannot all be true. Leave one of them out.")
    return _("with the cards that are known, and under these rules, no hand is like that.")
