"""Declarations and belote."""

from collections.abc import Collection, Sequence
from itertools import groupby
from typing import TypeAlias

from advisor.game.cards import RANKS, SUITS, Card, Strain
from advisor.game.rules import Rules
from advisor.game.scoring import Bonuses

# Its value, whether it is a carré, its height, and whether it is in trumps.
Declaration: TypeAlias = tuple[int, bool, int, bool]


def declarations(hand: Collection[Card], trump: Strain, rules: Rules) -> list[Declaration]:
    """Each as a tuple that compares as the rules say, with its value first."""
    values = rules.no_trump_carres if trump == Strain.NT else rules.carres
    order = ["9", "J", "Q", "K", "10", "A"] if trump == Strain.NT else ["Q", "K", "10", "A", "9", "J"]
    carres = [rank for rank in order if values[rank] and all(Card(rank, suit) in hand for suit in SUITS)]
    found = [(values[rank], True, order.index(rank), False) for rank in carres]
    for suit in SUITS:
        free = {rank for rank in RANKS if Card(rank, suit) in hand and rank not in carres}
        for held, ranks in groupby(RANKS, free.__contains__):
            run = list(ranks)
            if held and len(run) >= 3 and (value := rules.sequences[min(len(run), 5) - 3]):
                found.append((value, False, RANKS.index(run[-1]), suit == trump))
    return found


def counted_bonuses(hands: Sequence[Collection[Card]], trump: Strain, rules: Rules) -> list[Bonuses]:
    """The bonuses of side 0 and of side 1."""
    held = [declarations(hand, trump, rules) for hand in hands]
    claims = [(declaration, -seat) for seat in range(4) for declaration in held[seat]]
    declared, belote = [0, 0], [0, 0]
    if claims:
        side = -max(claims)[1] % 2
        declared[side] = sum(value for value, *_ in held[side] + held[side + 2])
    for seat, hand in enumerate(hands):
        if Card("K", trump) in hand and Card("Q", trump) in hand:
            belote[seat % 2] = rules.belote if rules.belote_always or not declared[1 - seat % 2] else 0
    return [Bonuses(declared[side], belote[side]) for side in (0, 1)]
