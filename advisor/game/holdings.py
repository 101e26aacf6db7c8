"""What one hand holds, as players count it."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, TypeVar

from advisor.game.cards import RANKS, SUITS, Card, Hand, Strain
from advisor.game.rules import Rules

if TYPE_CHECKING:
    from numpy.typing import NDArray

Holdings = TypeVar("Holdings", int, "NDArray[Any]")

# The index is 2 for the jack plus 1 for the nine.
HONOURS = ("none", "9", "J", "J9")
SEQUENCES = ("terz", "fifty", "hundred")

_JACK = RANKS.index("J")
_NINE = RANKS.index("9")
_SHORTEST_RUN = 3
_WHOLE_SUIT = 0xFF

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


def sequences(cards: int, rules: Rules) -> Iterator[tuple[int, int, int]]:
    """Each of a holding's runs that scores: its place in `SEQUENCES`, its cards and its points."""
    while cards:
        run = cards & ~(cards + (cards & -cards))  # the carry clears the lowest run
        cards ^= run
        if (kind := min(run.bit_count() - _SHORTEST_RUN, len(SEQUENCES) - 1)) >= 0:
            special = rules.eight_card_run if run == _WHOLE_SUIT else None
            if points := rules.sequences[kind] if special is None else special:
                yield kind, run, points


def runs(cards: int, rules: Rules) -> list[int]:
    """How many terzes, fifties and hundreds a holding has."""
    kinds = [kind for kind, _run, _points in sequences(cards, rules)]
    return [kinds.count(kind) for kind in range(len(SEQUENCES))]


def scoring_ranks(rules: Rules, no_trump: bool = False) -> dict[int, int]:
    """The points of each carré that scores, by its bit in a holding."""
    carres = rules.no_trump_carres if no_trump else rules.carres
    return {Card(rank, Strain.S).bit: points for rank, points in carres.items() if points}


def free_for_sequences(cards: Holdings, carres: Holdings, rules: Rules) -> Holdings:
    """The part of a holding, or of each in an array, that may be in sequences beside carrés of those ranks."""
    return cards if rules.carre_cards_in_sequences else cards & ~carres
