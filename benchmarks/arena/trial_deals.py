"""Random deals that are worth a bid, with the strain chosen from one hand alone."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from advisor.game.cards import DECK, SUITS, Card, Strain


class TrialDeal(NamedTuple):
    hands: list[list[Card]]  # from the seat that leads
    strain: Strain
    bidder: int
    seed: int  # for the players' own dice


def random_hands(random: Random) -> list[list[Card]]:
    deck = random.sample(DECK, len(DECK))
    return [deck[first : first + 8] for first in range(0, len(DECK), 8)]


def strength_in(hand: Sequence[Card], strain: Strain) -> int:
    if strain is Strain.NT:
        return sum({"A": 4, "10": 2, "K": 1}.get(card.rank, 0) for card in hand)
    trumps = sum({"J": 6, "9": 4}.get(card.rank, 2) for card in hand if card.suit is strain)
    return trumps + 2 * sum(card.rank == "A" for card in hand if card.suit is not strain)


def trial_deals(count: int, seed: int, no_trump: bool) -> Iterator[TrialDeal]:
    random = Random(seed)
    while count:
        hands, bidder = random_hands(random), random.randrange(4)
        strengths = {strain: strength_in(hands[bidder], strain) for strain in ([Strain.NT] if no_trump else SUITS)}
        strain = max(strengths, key=strengths.__getitem__)
        if random.random() < (strengths[strain] - 6) / 10:
            count -= 1
            yield TrialDeal(hands, strain, bidder, random.getrandbits(31))
