"""What one hand holds, as players count it."""

from typing import TYPE_CHECKING, Any, TypeVar

from advisor.game.cards import RANKS, SUITS, Card, Hand, Strain
from advisor.game.rules import Rules

if TYPE_CHECKING:
    from numpy.typing import NDArray

Holdings = TypeVar("Holdings", int, "NDArray[Any]")

# By two for the jack and one for the nine.
HONOURS = ("none", "9", "J", "J9")

_JACK, _NINE = RANKS.index("J"), RANKS.index("9")
_SHORTEST_RUN, _KINDS_OF_RUN = 3, 3

KING_AND_QUEEN = Card("K", Strain.S).bit | Card("Q", Strain.S).bit


def holding(hand: Hand, suit: Strain) -> int:
    """A suit's cards as a byte, in the order of sequences."""
    return hand.bits >> 8 * suit & 0xFF


def honours(cards: int) -> int:
    """A holding's place in `HONOURS`."""
    return 2 * (cards >> _JACK & 1) + (cards >> _NINE & 1)


def trump_strength(cards: int) -> int:
    """Orders holdings by length, with two more for the jack and one for the nine; then by length alone."""
    return (cards.bit_count() + honours(cards)) << 12 | cards.bit_count() << 8 | cards


def best_suit(hand: Hand) -> Strain:
    return max(SUITS, key=lambda suit: trump_strength(holding(hand, suit)))


def runs(cards: int, rules: Rules) -> list[int]:
    """How many terzes, fifties and hundreds a holding has. One that scores nothing is none."""
    kinds = [min(len(run) - _SHORTEST_RUN, _KINDS_OF_RUN - 1) for run in f"{cards:b}".split("0")]
    return [kinds.count(kind) if points else 0 for kind, points in enumerate(rules.sequences)]


def scoring_ranks(rules: Rules) -> dict[int, int]:
    """The points of each carré that scores in a suit contract, by its bit in a holding."""
    return {Card(rank, Strain.S).bit: points for rank, points in rules.carres.items() if points}


def free_for_sequences(cards: Holdings, carres: Holdings, rules: Rules) -> Holdings:
    """The part of a holding, or of each in an array, that may be in sequences beside carrés of those ranks."""
    return cards if rules.carre_cards_in_sequences else cards & ~carres
