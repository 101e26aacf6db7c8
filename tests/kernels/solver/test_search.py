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


def plain_value(deal, first_trick, prizes):
    """By trying everything. Each side's prize is for taking every trick from that one on."""
    if not deal.over:
        best = max if deal.turn % 2 == deal.declarers else min
        return best(plain_value(deal.after(card), first_trick, prizes) for card in deal.legal())
    declarers_won = [trick.winning_seat(deal.trump) % 2 == deal.declarers for trick in deal.tricks[first_trick:]]
    return deal.card_points(deal.declarers) + prizes[0] * all(declarers_won) - prizes[1] * (not any(declarers_won))


@pytest.mark.parametrize("prizes", [(-90, 90), (90, -90), (-90, -90), (-5, 0), (0, -5)])
def test_a_side_shuns_a_capot_whose_prize_is_below_zero(prizes):
    random, rules = Random(2), Rules()
    prize_mattered = False
    for strain in (Strain.S, Strain.NT):
        house = layouts.Strain(int(strain), game_of(rules).duties)
        solver = house.solver(house.board(0, []))
        for count in (*range(19, 30), *[20] * 4):
            hands, deal = random_deal(random, rules, strain, count)
            board = house.board(deal.declarers, [card.bit for card in deal.cards])
            board = board._replace(declarers_prize=prizes[0], defenders_prize=prizes[1])
            (values,) = house.card_values(solver, board, np.array([hands]), [card.bit for card in deal.legal()])
            expected = [plain_value(deal.after(card), count // 4, prizes) for card in deal.legal()]
            assert values.tolist() == expected, deal
            prize_mattered = prize_mattered or expected[0] != plain_value(deal.after(deal.legal()[0]), 0, (0, 0))
    assert prize_mattered
