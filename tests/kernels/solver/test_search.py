"""The solver against its plain twin."""

from random import Random

import numpy as np
import pytest

from advisor import Hand, Rules
from advisor.analysis.encoding import game_of
from advisor.game.cards import DECK, Strain
from benchmarks.reference.open_deal import OpenDeal
from benchmarks.reference.solver import solve_cards
from kernels.solver import layouts


def random_deal(random, rules, strain, cards):
    deck = random.sample(DECK, len(DECK))
    if random.random() < 0.3:  # a side that may take every trick
        deck.sort(key=lambda card: "A10J9".find(card.rank) + random.random() * 4)
        deck[8:16], deck[16:24] = deck[16:24], deck[8:16]
    hands = [deck[at : at + 8] for at in range(0, 32, 8)]
    deal = OpenDeal(hands, strain, random.randrange(2), rules)
    for _card in range(cards):
        deal.play(random.choice(deal.legal()))
    return [Hand.of(hand).bits for hand in hands], deal


@pytest.mark.parametrize("undertrump", [False, True])
@pytest.mark.parametrize("beat_trump_lead", [False, True])
def test_every_card_has_the_twins_value(undertrump, beat_trump_lead):
    random, rules = Random(1), Rules(undertrump=undertrump, beat_trump_lead=beat_trump_lead)
    for strain in Strain:
        house = layouts.Strain(int(strain), game_of(rules).duties)
        solver = house.solver(house.board(0, []))  # one table serves every layout
        for count in (*range(6, 32), *range(8, 24), 2):
            hands, deal = random_deal(random, rules, strain, count)
            board, cards = house.board(deal.declarers, [card.bit for card in deal.cards]), deal.legal()
            (values,) = house.card_values(solver, board, np.array([hands]), [card.bit for card in cards])
            assert values.tolist() == list(solve_cards(deal, cards).values()), deal
