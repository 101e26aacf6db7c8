"""Endings in which a beginner would not go wrong. Each stands for a kind that the solver found the maxims to miss."""

from random import Random

import pytest

from advisor import Rules
from advisor.analysis.model_cards import CardBits
from advisor.game.cards import SUITS, Strain
from advisor.game.play import Tricks
from benchmarks.arena.cards.moments import moment_of, play_of, side_by_side
from benchmarks.reference.open_deal import OpenDeal
from kernels.play.onward import finish_trick
from tests.helpers import cards


def ending(trump, hand, trick, unseen, declaring):
    """The cards that are not named went to the defenders, and nobody has shown a void."""
    hand, trick, unseen = cards(hand), cards(trick), cards(unseen)
    rest = iter(unseen)
    hands = [hand if seat == len(trick) else [next(rest) for _ in hand[seat < len(trick) :]] for seat in range(4)]
    deal = OpenDeal(hands, Strain[trump], (len(trick) + (not declaring)) % 2, Rules())
    deal.seen = Tricks.of(trick, deal.trump, deal.rules)
    assert next(rest, None) is None
    return deal


@pytest.mark.parametrize(
    ("trump", "hand", "trick", "unseen", "wrong"),
    [
        pytest.param("C", "KH KD QD", "QC", "QH AD 10D JD 9D 7D AC 9C", "KH", id="no master is thrown on their trick"),
        pytest.param(
            "S", "JH 7D AC KC 8C", "QC 9C JC", "AH 10H KH QH 9H 8H 7H 10D KD JD 10C 7C", "8C", id="last hand wins"
        ),
        pytest.param("C", "10S 8H 8D", "", "AS KS JS 9S 8S 10H KH 10D JD", "10S", id="no bare ten is led to the ace"),
        pytest.param("C", "JC 10H", "", "QH 9H AC 9C 8C 7C", "JC", id="the best trump is kept for the last trick"),
        pytest.param("NT", "AD JD 8D", "10D", "QD AC 10C KC QC JC 9C 7C", "JD 8D", id="the ace takes the ten"),
        pytest.param("NT", "AS QS JS", "10S 9S", "KS 8S KH 10D KD QD 9D", "AS", id="partner's winner is not overtaken"),
        pytest.param(
            "NT", "AH AC 10C QC", "AD 8H", "10H KH QH JH JD 9D 8D KC 9C 8C", "AH AC 10C", id="masters are not fed"
        ),
        pytest.param("NT", "10S AH 10H", "KD JH KC", "KS 9S 8S KH QH 10C", "10S", id="a master is kept in each suit"),
    ],
)
def test_what_a_beginner_would_keep(trump, hand, trick, unseen, wrong):
    for seed in range(8):
        deal = ending(trump, hand, trick, unseen, declaring=seed % 2)
        layout = CardBits(deal.trump, Random(seed).sample(SUITS, 4))
        turns = finish_trick(side_by_side([moment_of(layout, deal)]), play_of(deal), 1)
        assert layout.card(turns.cards[len(deal.trick.cards), 0]) not in cards(wrong)
