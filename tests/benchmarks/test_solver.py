from random import Random

import pytest

from advisor import Rules, parse_hand
from advisor.game.cards import DECK, Strain
from benchmarks.arena.cards.trials import random_hands
from benchmarks.reference.open_deal import OpenDeal
from benchmarks.reference.solver import solve, solve_cards


def unpruned(deal):
    if deal.over:
        return deal.card_points(deal.declarers) + {"all": 90, "none": -90}.get(deal.taken(), 0)
    return (max if deal.turn % 2 == deal.declarers else min)(unpruned(deal.after(card)) for card in deal.legal())


def random_deal(random, rules, played):
    """In half of them one side has the high cards, so that capots are at stake."""
    hands, strain = random_hands(random), random.choice(list(Strain))
    if random.random() < 0.5:
        deck = sorted(
            DECK, key=lambda card: random.random() + 2 * (card.rank in ("A", "10", "K") or card.suit is strain)
        )
        hands = [deck[16::2], deck[:16:2], deck[17::2], deck[1:16:2]]
    deal = OpenDeal(hands, strain, random.randrange(2), rules)
    for _ in range(played):
        deal.play(random.choice(deal.legal()))
    return deal


@pytest.mark.parametrize("rules", [Rules(), Rules(undertrump=True, beat_trump_lead=False)], ids=["club", "house"])
def test_short_endings_are_solved_as_an_unpruned_search_does(rules):
    random = Random(1)
    deals = [random_deal(random, rules, played) for played in [*range(20, 33)] * 6 + [17, 18, 19]]
    values = list(map(unpruned, deals))
    assert list(map(solve, deals)) == values
    assert {-90, 252} < set(values)


def test_a_whole_deal_keeps_its_value_under_best_play():
    random = Random(2)
    for deal in (random_deal(random, Rules(), 0) for _ in range(4)):
        value = solve(deal)
        while not deal.over:
            values = solve_cards(deal, deal.legal())
            deal.play((max if deal.turn % 2 == deal.declarers else min)(values, key=values.get))
            assert solve(deal) == value
        assert unpruned(deal) == value


def test_a_certain_capot():
    hands = [parse_hand(hand) for hand in ("J9A87.ATK.-.-", "TKQ.QJ9.A.A", "-.87.TKQJ.TK", "-.-.987.QJ987")]
    assert [solve(OpenDeal(hands, Strain.S, side, Rules())) for side in (0, 1)] == [252, -90]
