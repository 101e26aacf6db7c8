"""The score of a deal whose cards have all been played."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from advisor.game.auction import Contract
from advisor.game.cards import Strain
from advisor.game.conditions import Combination, Declares, Description
from advisor.game.declarations import BELOTE, Declaration, bonuses_of, counted_declarations, declarations
from advisor.game.facts import announcement_of
from advisor.game.play import Tricks
from advisor.game.scoring import Score, score


class Declared(NamedTuple):
    seat: int
    declaration: Declaration


class Reckoning(NamedTuple):
    score: Score
    declared: list[Declared]  # all that count
    unconfirmed: Declared | None  # the first of those that nobody has said was announced


def _is_denied(held: Declaration, known: Description) -> bool:
    def denies(denial: Declares) -> bool:
        is_any = denial.combination is Combination.ANY
        is_of_the_kind = held.kind != BELOTE if is_any else held.kind == denial.combination.value
        return is_of_the_kind and all(denial.suit in (None, card.suit) for card in held.cards)

    return any(denies(each) for each in known.conditions if isinstance(each, Declares) and not each.held)


def _is_known(held: Declaration, known: Description, trump: Strain) -> bool:
    named = (each.combination for each in known.conditions if isinstance(each, Declares) and each.held)
    return announcement_of(held, trump).combination in named or not held.cards - known.cards


def reckon(
    contract: Contract, tricks: Tricks, known: Sequence[Description], announced: Mapping[Declaration, bool]
) -> Reckoning:
    """The cards show what each player held. All of it counts, unless it was denied or is not `announced`.

    `known` has, by seat, what was known of each hand apart from its play.
    """
    hands = tricks.played_by
    trump = tricks.trump
    rules = tricks.rules
    unsaid = [
        each
        for seat, hand in enumerate(hands)
        for each in declarations(hand, trump, rules)
        if not announced.get(each, not _is_denied(each, known[seat]))
    ]
    counted = counted_declarations(hands, trump, rules, unsaid)
    bonuses = bonuses_of(counted, contract.side), bonuses_of(counted, 1 - contract.side)
    declared = [Declared(seat, each) for seat, own in enumerate(counted) for each in own]
    unconfirmed = (
        each
        for each in declared
        if each.declaration not in announced and not _is_known(each.declaration, known[each.seat], trump)
    )
    result = score(contract.bid, contract.doubling, tricks.taken(contract.side), *bonuses, rules)
    return Reckoning(result, declared, next(unconfirmed, None))
