"""Guesses at the best card with all hands open, for the search to try first. A wrong guess only costs time."""

from kernels.deals.cards import ACES, EVERY_SUIT, JACKS, KINGS, QUEENS, TENS
from kernels.simd.compiled import step
from kernels.solver.rules import Position, Rules, strongest, weakest

_DEAR = ACES | TENS
_COURTS = KINGS | QUEENS | JACKS
_BLANKS = ~(_DEAR | _COURTS)
_SEVENS = EVERY_SUIT << 7


@step
def _suits_of(cards: int) -> int:
    """All the cards of every suit that has a card in the set."""
    # Any stronger card carries into the seven's bit.
    return ((((cards & ~_SEVENS) + _SEVENS - EVERY_SUIT | cards) & _SEVENS) >> 7) * 0xFF


@step
def _above_best(cards: int) -> int:
    """In each suit, all but the seven that beats every card of the set."""
    return (cards | _SEVENS) - EVERY_SUIT & ~cards


@step
def masters_of(live: int) -> int:
    """The best card of each suit, of those that are still out."""
    return live & ~((live | _SEVENS) - EVERY_SUIT)


@step
def best_reply(rules: Rules, hand: int, led: int) -> int:
    """The hand's strongest card in a trick of that suit, or 0 if it can only discard."""
    return strongest(hand & led or hand & rules.trumps)


@step
def unbeaten_by(rules: Rules, hand: int, led: int) -> int:
    """The cards that this hand cannot beat, in a trick of that suit."""
    return best_reply(rules, hand, led) - 1 & (led | rules.trumps)


@step
def promising_leads(rules: Rules, at: Position) -> tuple[int, int]:
    """The suits that both opponents must follow, which leaves them few choices; and the leads that win for our side."""
    followed = _suits_of(at.second), _suits_of(at.fourth)
    ruffed = (~followed[0] if at.second & rules.trumps else 0) | (~followed[1] if at.fourth & rules.trumps else 0)
    ruffed &= ~rules.trumps
    winners = _above_best(at.second | at.fourth) & ~ruffed
    partner_ruffs = ~_suits_of(at.third) & ~ruffed if at.third & rules.trumps else 0
    return followed[0] & followed[1], winners | _suits_of(at.third & winners) | partner_ruffs


@step
def next_card(rules: Rules, cards: int, winning: int, masters: int) -> int:
    """The dearest that is `winning` the trick for our side, or else the cheapest. Trumps and `masters` are spared."""
    can_win = cards & winning != 0
    cards = cards & winning or cards
    cards = cards & ~rules.trumps or cards
    if can_win:
        cards = cards & ~masters or cards
        return strongest(cards & _DEAR or cards & _COURTS or cards)
    return weakest(cards & _BLANKS or cards & _COURTS or cards)
