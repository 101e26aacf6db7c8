"""The columns of `--features`: what an analyst would group hands by."""

from advisor.game.cards import SUITS, Hand
from advisor.game.holdings import (
    HONOURS,
    KING_AND_QUEEN,
    best_suit,
    free_for_sequences,
    holding,
    honours,
    runs,
    scoring_ranks,
)
from advisor.game.rules import Rules

_LENGTHS = ("spades_length", "hearts_length", "diamonds_length", "clubs_length")
_BEST_SUIT = ("best_suit", "best_suit_length", "best_suit_honours")
_RANKS = {"jacks": "J", "nines": "9", "aces": "A", "tens": "10"}
_BONUSES = ("terzes", "fifties", "hundreds", "carres", "belotes", "declarations")

FEATURES = (*_LENGTHS, *_BEST_SUIT, *_RANKS, *_BONUSES)

_WHOLE_SUIT = 0xFF


def _bonuses(holdings: list[int], rules: Rules) -> list[int]:
    """As in a suit contract."""
    carres = {bit: points for bit, points in scoring_ranks(rules).items() if all(cards & bit for cards in holdings)}
    by_suit = (runs(free_for_sequences(cards, sum(carres), rules), rules) for cards in holdings)
    counts = [sum(kind) for kind in zip(*by_suit, strict=True)]
    points = sum(carres.values()) + sum(count * each for count, each in zip(counts, rules.sequences, strict=True))
    if _WHOLE_SUIT in holdings and rules.eight_card_run is not None:
        points = rules.eight_card_run
    belotes = sum(cards & KING_AND_QUEEN == KING_AND_QUEEN for cards in holdings) if rules.belote else 0
    return [*counts, len(carres), belotes, points]


def features(hand: Hand, rules: Rules) -> dict[str, int | str]:
    holdings, best, ranks = [holding(hand, suit) for suit in SUITS], best_suit(hand), [card.rank for card in hand]
    values: list[int | str] = [
        *(cards.bit_count() for cards in holdings),
        *(best.name, holdings[best].bit_count(), HONOURS[honours(holdings[best])]),
        *map(ranks.count, _RANKS.values()),
        *_bonuses(holdings, rules),
    ]
    return dict(zip(FEATURES, values, strict=True))
