"""All that a player knows when it is their turn to speak."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import Self

from advisor.cards import HAND_SIZE, Hand
from advisor.errors import InputError, wrong_value
from advisor.language import _, quoted
from advisor.notation import parse_cards, parse_hand
from advisor.numbers import whole_number
from advisor.rules import Rules, RulesLike

SEATS = 4

# The other players, by how many turns after us they speak.
OTHERS = {"partner": 2, "left": 1, "right": 3}


@dataclass(frozen=True)
class Situation:
    hand: Hand
    seat: int  # from 1
    known: Mapping[str, Hand]  # keyed as OTHERS
    rules: Rules

    @classmethod
    def read(
        cls,
        hand: object,
        *,
        seat: object = None,
        no_auction: bool = False,
        partner: object = None,
        left: object = None,
        right: object = None,
        rules: RulesLike = None,
    ) -> Self:
        """Check what the user gave, each part and the parts together."""
        own = parse_hand(hand)
        known = _known_cards(own, {"partner": partner, "left": left, "right": right})
        return cls(own, 1 if seat is None else whole_number("seat", seat, 1, SEATS), known, Rules.load(rules))

    def place_of(self, other: str) -> int:
        """Another player's place in the order of speaking, from 0."""
        return (self.seat - 1 + OTHERS[other]) % SEATS

    @property
    def possible_deals(self) -> int:
        """In how many ways the unseen cards can lie."""
        free = [HAND_SIZE - len(self.known.get(other, ())) for other in OTHERS]
        return math.factorial(sum(free)) // math.prod(map(math.factorial, free))


def _known_cards(own: Hand, given: Mapping[str, object]) -> dict[str, Hand]:
    known = {other: parse_cards(text) for other, text in given.items() if text is not None}
    for other, cards in known.items():
        if not 1 <= len(cards) <= HAND_SIZE:
            raise wrong_value(other, given[other], _("1 to 8 cards"))
    holders = [(_("your hand"), own), *((f"--{other}", cards) for other, cards in known.items())]
    for (first, cards), (second, others) in combinations(holders, 2):
        if shared := cards & others:
            raise InputError(
                _(
                    "{cards} cannot be in both {a} and {b}. Take it out of one.",
                    cards=quoted(shared),
                    a=first,
                    b=second,
                )
            )
    return known
