"""What one hand can declare."""

from typing import NamedTuple

from advisor.game.cards import SUITS, Hand, Strain
from advisor.game.holdings import KING_AND_QUEEN, SEQUENCES, free_for_sequences, holding, scoring_ranks, sequences
from advisor.game.rules import Rules

CARRE, BELOTE = "carre", "belote"

# Those that are compared with the other side's. Belote stands apart.
KINDS = (*SEQUENCES, CARRE)

# A holding times this is the same ranks in all four suits.
EVERY_SUIT = 0x01010101


class Declaration(NamedTuple):
    kind: str  # one of `KINDS`, or `BELOTE`
    cards: Hand
    points: int


def declarations(hand: Hand, strain: Strain, rules: Rules) -> tuple[Declaration, ...]:
    """All that score in a strain, the dearest first and belote last."""
    ranks = scoring_ranks(rules, strain is Strain.NT)
    carres = {bit: points for bit, points in ranks.items() if hand.bits & bit * EVERY_SUIT == bit * EVERY_SUIT}
    found = [Declaration(CARRE, Hand(bit * EVERY_SUIT), points) for bit, points in carres.items()]
    for suit in SUITS:
        for kind, run, points in sequences(free_for_sequences(holding(hand, suit), sum(carres), rules), rules):
            found.append(Declaration(SEQUENCES[kind], Hand(run << 8 * suit), points))
    found.sort(key=lambda each: -each.points)
    if strain in SUITS and rules.belote and holding(hand, strain) & KING_AND_QUEEN == KING_AND_QUEEN:
        found.append(Declaration(BELOTE, Hand(KING_AND_QUEEN << 8 * strain), rules.belote))
    return tuple(found)
