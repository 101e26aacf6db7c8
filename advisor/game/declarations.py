"""What one hand can declare, and what counts once all four have."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from advisor.game.cards import RANKS, SUITS, Card, Hand, Strain
from advisor.game.holdings import KING_AND_QUEEN, SEQUENCES, free_for_sequences, holding, scoring_ranks, sequences
from advisor.game.play import strength
from advisor.game.rules import Rules
from advisor.game.scoring import Bonuses

CARRE = "carre"
BELOTE = "belote"

# Those that are compared with the other side's. Belote stands apart.
KINDS = (*SEQUENCES, CARRE)

# A holding times this is the same ranks in all four suits.
EVERY_SUIT = 0x01010101

_FOUR_EIGHTS = Hand.of(Card("8", suit) for suit in SUITS)


class Declaration(NamedTuple):
    kind: str  # one of `KINDS`, or `BELOTE`
    cards: Hand
    points: int


@lru_cache(maxsize=256)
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


def _standing(declared: Declaration, strain: Strain, rules: Rules) -> tuple[int, bool, int, bool]:
    """What declarations are compared by: their value, a carré over a sequence, their height, and trumps."""
    top = max(declared.cards, key=lambda card: card.bit)
    if declared.kind == CARRE:
        return declared.points, True, strength(top, strain if strain is Strain.NT else top.suit), False
    return rules.sequences[SEQUENCES.index(declared.kind)], False, RANKS.index(top.rank), top.suit is strain


def counted_declarations(
    hands: Sequence[Hand], strain: Strain, rules: Rules, unsaid: Collection[Declaration] = ()
) -> list[list[Declaration]]:
    """The declarations that score, by seat. Everyone declares all that they hold, but for `unsaid`."""
    held = [[each for each in declarations(hand, strain, rules) if each not in unsaid] for hand in hands]
    cancelled = {
        1 - seat % 2 for seat, hand in enumerate(hands) if rules.eights_cancel and hand & _FOUR_EIGHTS == _FOUR_EIGHTS
    }
    claims = [
        (_standing(each, strain, rules), -seat)
        for seat, own in enumerate(held)
        for each in own
        if each.kind != BELOTE and seat % 2 not in cancelled
    ]
    best_side = max(claims)[1] % 2 if claims else None

    def counts(declared: Declaration, side: int) -> bool:
        return side == best_side or (declared.kind == BELOTE and (rules.belote_always or best_side is None))

    return [[each for each in own if counts(each, seat % 2)] for seat, own in enumerate(held)]


def bonuses_of(counted: Sequence[Sequence[Declaration]], side: int) -> Bonuses:
    own = [each for seat in counted[side::2] for each in seat]
    belote = sum(each.points for each in own if each.kind == BELOTE)
    return Bonuses(sum(each.points for each in own) - belote, belote)
