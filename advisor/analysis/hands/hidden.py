"""The deals that fit what is known of the other three hands. This needs NumPy, but no kernels."""

import math
from functools import lru_cache

import numpy as np

from advisor.analysis.hands.matching import fitting_hands
from advisor.game.cards import HAND_SIZE, Hand
from advisor.game.conditions import Condition, Description
from advisor.game.rules import Rules
from advisor.game.seats import SEATS
from advisor.question.situation import Situation
from kernels.deals.dealer import Dealer
from kernels.deals.patterns import Pattern, any_hand, one_of, without


def known_cards(situation: Situation) -> tuple[int, ...]:
    """The known cards of each seat, as bits, in the order of speaking."""
    hands = {situation.seat_of(other): cards for other, cards in situation.known.items()}
    hands[situation.seat] = situation.hand
    return tuple(hands.get(place, Hand()).bits for place in range(SEATS))


def dealer_of(situation: Situation) -> Dealer:
    conditions = {situation.seat_of(other): each for other, each in situation.conditions.items()}
    barred = tuple(situation.barred.get(situation.name_of(place), Hand()).bits for place in range(SEATS))
    wanted = tuple(conditions.get(place, ()) for place in range(SEATS))
    return _dealer(known_cards(situation), wanted, barred, situation.rules)


def needs_dealer(situation: Situation) -> bool:
    """Whether more is known than where some cards are."""
    return bool(situation.conditions or situation.barred)


def possible_deals(situation: Situation) -> int:
    """In how many ways the unseen cards can lie."""
    if needs_dealer(situation):
        return dealer_of(situation).possible_deals()
    free = [HAND_SIZE - cards.bit_count() for cards in known_cards(situation)]
    return math.factorial(sum(free)) // math.prod(map(math.factorial, free))


# A question is checked before it is answered, and a live deal asks about the same hands at every turn.
@lru_cache(maxsize=4)
def _dealer(
    known: tuple[int, ...], conditions: tuple[tuple[Condition, ...], ...], barred: tuple[int, ...], rules: Rules
) -> Dealer:
    patterns = [
        _pattern(Description(Hand(own), wanted), Hand(sum(known) - own), rules) if wanted else any_hand()
        for own, wanted in zip(known, conditions, strict=True)
    ]
    return Dealer(np.array(known, np.uint32).view(np.int32), list(map(without, patterns, barred)))


@lru_cache(maxsize=16)
def _pattern(description: Description, elsewhere: Hand, rules: Rules) -> Pattern:
    return one_of(fitting_hands(description, rules, elsewhere))
