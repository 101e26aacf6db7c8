"""Declarations and belote."""

from collections.abc import Collection, Sequence
from itertools import groupby
from typing import TypeAlias

from advisor.game.cards import RANKS, SUITS, Card, Strain
from advisor.game.rules import Rules
from advisor.game.scoring import Bonuses

# The value that it is compared by, whether it is a carré, its height, whether it is in trumps, and its worth.
Declaration: TypeAlias = tuple[int, bool, int, bool, int]


def declarations(hand: Collection[Card], trump: Strain, rules: Rules) -> list[Declaration]:
    """Each as a tuple that compares as the rules say, with its value first."""
    values = rules.no_trump_carres if trump == Strain.NT else rules.carres
    order = ["9", "J", "Q", "K", "10", "A"] if trump == Strain.NT else ["Q", "K", "10", "A", "9", "J"]
    carres = [rank for rank in order if values[rank] and all(Card(rank, suit) in hand for suit in SUITS)]
    found = [(values[rank], True, order.index(rank), False, values[rank]) for rank in carres]
    spent = [] if rules.carre_cards_in_sequences else carres
    for suit in SUITS:
        free = {rank for rank in RANKS if Card(rank, suit) in hand and rank not in spent}
        for held, ranks in groupby(RANKS, free.__contains__):
            run = list(ranks)
            if held and len(run) >= 3:
                value = rules.sequences[min(len(run), 5) - 3]
                worth = rules.eight_card_run if len(run) == 8 and rules.eight_card_run is not None else value
                if worth:
                    found.append((value, False, RANKS.index(run[-1]), suit == trump, worth))
    return found


def counted_bonuses(hands: Sequence[Collection[Card]], trump: Strain, rules: Rules) -> list[Bonuses]:
    """The bonuses of side 0 and of side 1."""
    held = [declarations(hand, trump, rules) for hand in hands]
    for seat, hand in enumerate(hands):
        if rules.eights_cancel and all(Card("8", suit) in hand for suit in SUITS):
            held[(seat + 1) % 4] = held[(seat + 3) % 4] = []
    claims = [(declaration[:-1], -seat) for seat in range(4) for declaration in held[seat]]
    declared = [0, 0]
    belote = [0, 0]
    if claims:
        side = -max(claims)[1] % 2
        declared[side] = sum(worth for *_, worth in held[side] + held[side + 2])
    for seat, hand in enumerate(hands):
        if Card("K", trump) in hand and Card("Q", trump) in hand:
            belote[seat % 2] = rules.belote if rules.belote_always or not declared[1 - seat % 2] else 0
    return [Bonuses(declared[side], belote[side]) for side in (0, 1)]
