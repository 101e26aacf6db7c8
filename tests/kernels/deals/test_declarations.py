from random import Random

import pytest

from advisor import Rules
from advisor.analysis.encoding import game_of
from advisor.game.cards import DECK, RANKS, Hand, Strain
from advisor.game.scoring import Bonuses
from benchmarks.reference.bonuses import counted_bonuses
from kernels.deals.dealing import new_deals
from kernels.deals.declarations import declare
from kernels.simd.arrays import columns, words
from tests.helpers import cards

ODD = Rules(
    belote_always=False, sequences=[100, 0, 100], carres={"9": 0, "J": 100, "A": 500}, no_trump_carres={"9": 100}
)
HOUSES = {
    "club": Rules(),
    "coinche": Rules("coinche-bonuses"),
    "odd": ODD,
    "eights": Rules(eight_card_run=500, eights_cancel=True, belote_always=False),
    "shared cards": Rules(carre_cards_in_sequences=True),
    "only a run of eight": Rules(eight_card_run=120, sequences=[20, 50, 0]),
    "no run of eight": Rules(eight_card_run=0),
}
SPADES = "7S 8S 9S 10S JS QS KS AS"


def counted(deals_of_hands, rules):
    deals, bonuses = new_deals(len(deals_of_hands)), columns(5, deals=len(deals_of_hands))
    for column, hands in enumerate(deals_of_hands):
        deals[:4, column] = words(Hand.of(hand).bits for hand in hands)
    declare(deals, game_of(rules).bonuses, bonuses, len(deals_of_hands))
    tens = bonuses.view("u1").reshape(5, -1, 4).astype(int) * 10
    return [[[Bonuses(*word[0::2]), Bonuses(*word[1::2])] for word in deal] for deal in tens.swapaxes(0, 1)]


def rich_hands(random):
    """A barely shuffled deck, so that carrés and long runs meet."""
    deck = sorted(DECK, key=random.choice([lambda card: card.bit, lambda card: RANKS.index(card.rank)]))
    for _ in range(random.randrange(25)):
        a, b = random.sample(range(32), 2)
        deck[a], deck[b] = deck[b], deck[a]
    return random.sample([deck[first : first + 8] for first in range(0, 32, 8)], 4)


@pytest.mark.parametrize("rules", HOUSES.values(), ids=HOUSES)
def test_kernel_counts_as_the_twin_does(rules):
    random = Random(5)
    deals = [rich_hands(random) for _ in range(700)]
    for hands, found in zip(deals, counted(deals, rules), strict=False):
        assert found == [counted_bonuses(hands, strain, rules) for strain in Strain], hands


@pytest.mark.parametrize(
    ("hands", "ours", "theirs"),
    [
        (["7S 8S 9S 10S QD KD AD", "7C 8C 9C", "7H 8H 9H", ""], (90, 0), (0, 0)),
        (["7S 8S 9S", "7H 8H 9H", "KH QH", ""], (0, 20), (20, 0)),
        (["7S 8S 9S", "7D 8D 9D", "", ""], (20, 0), (0, 0)),
        (["JS JH JD JC QS KS", "7D 8D 9D 10D", "", ""], (200, 0), (0, 0)),
        (["7S 7H 7D 7C 8S 9S", "", "", ""], (20, 0), (0, 0)),
        ([SPADES, "", "", ""], (100, 0), (0, 0)),
    ],
    ids=["all of a side's", "trumps win a tie", "earlier seat", "carre first", "sevens use no card", "one run"],
)
def test_what_counts_in_hearts(hands, ours, theirs):
    assert counted([[cards(hand) for hand in hands]], Rules())[0][Strain.H] == [ours, theirs]


@pytest.mark.parametrize(
    ("hands", "ours", "theirs"),
    [
        ([SPADES, "7D 8D 9D 10D JD", "", ""], (120, 0), (0, 0)),
        ([SPADES, "10H JH QH KH AH", "", ""], (0, 0), (100, 20)),
        (["8S 8H 8D 8C 7S 9S", "JS JH JD JC KH QH", "", ""], (20, 0), (0, 20)),
        (["JS JH JD JC", "7S 7H", "9D 10D", "8S 8H 8D 8C"], (0, 0), (0, 0)),
        (["8S 8H", "JS JH JD JC", "8D 8C", ""], (0, 0), (200, 0)),
    ],
    ids=["run of eight", "compared as five", "eights cancel", "and score nothing", "only in one hand"],
)
def test_house_rules_in_hearts(hands, ours, theirs):
    rules = Rules(eight_card_run=120, eights_cancel=True)
    assert counted([[cards(hand) for hand in hands]], rules)[0][Strain.H] == [ours, theirs]
