"""The columns of `--features`: what an analyst would group hands by."""

from advisor.game.cards import SUITS, Hand
from advisor.game.declarations import BELOTE, KINDS, declarations
from advisor.game.holdings import HONOURS, best_suit, holding, honours
from advisor.game.rules import Rules
from advisor.sheets.headings import FEATURES

_RANKS = ("J", "9", "A", "10")


def _bonuses(hand: Hand, rules: Rules) -> list[int]:
    """The counts of each kind of declaration and of belotes, and the declarations' points, as in a suit contract."""
    by_suit = [declarations(hand, suit, rules) for suit in SUITS]
    kinds = [each.kind for each in by_suit[0]]
    belotes = sum(each.kind == BELOTE for held in by_suit for each in held)
    return [*map(kinds.count, KINDS), belotes, sum(each.points for each in by_suit[0] if each.kind != BELOTE)]


def features(hand: Hand, rules: Rules) -> dict[str, int | str]:
    holdings = [holding(hand, suit) for suit in SUITS]
    best = best_suit(hand)
    ranks = [card.rank for card in hand]
    values: list[int | str] = [
        *(cards.bit_count() for cards in holdings),
        *(best.name, holdings[best].bit_count(), HONOURS[honours(holdings[best])]),
        *map(ranks.count, _RANKS),
        *_bonuses(hand, rules),
    ]
    return dict(zip(FEATURES, values, strict=True))
