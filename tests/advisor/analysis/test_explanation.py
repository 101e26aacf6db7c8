"""Reasons in cards, where auctions end, and how high to go."""

import pickle

import pytest

import advisor
from advisor.answer.limits import Limits, limits
from advisor.answer.rows import ContractRow
from advisor.game.calls import Bid, Word
from advisor.game.cards import Card, Strain
from advisor.notation import parse_auction, parse_call
from tests.helpers import HAND

RULES = advisor.Rules()


@pytest.fixture(scope="module")
def contested():
    return advisor.advise(HAND, auction="8S pass 9S", deals=5000, explain=True)


def test_explaining_changes_no_figure(contested):
    plain = advisor.advise(HAND, auction="8S pass 9S", deals=5000)
    explained = pickle.loads(pickle.dumps(contested)).to_dict()
    assert explained.pop("reasons")
    assert (plain.explanation, plain.to_dict()) == (None, explained)


def test_the_chances_with_and_without_a_card_are_those_of_knowing_it():
    hand, bid, given = "A8.9AT7.A8.-", Bid(12, Strain.H), {"no_auction": True, "deals": 30_000}
    key = advisor.advise(hand, explain=True, **given).explanation.key_cards(bid, True)
    held, lacked = (advisor.advise(hand, partner=text, **given).contract(bid).make_chance for text in ("JH", "no JH"))
    assert key.holding == Card("J", Strain.H)
    assert (key.chance_with, key.chance_without) == pytest.approx((held, lacked), abs=0.02)


def test_they_average_to_the_contracts_own_chance():
    advice = advisor.advise("A8.9AT7.A8.-", auction="pass", deals=5000, explain=True)
    for ours, rows in ((True, advice.contracts), (False, advice.their_contracts)):
        keys = [(row, advice.explanation.key_cards(parse_call(row.contract, RULES), ours)) for row in rows]
        cards = [(row, key) for row, key in keys if key and isinstance(key.holding, Card)]
        assert cards
        for row, key in cards:
            share = advice.inferred["partner"][str(key.holding)]
            assert share * key.chance_with + (1 - share) * key.chance_without == pytest.approx(row.make_chance)


def test_the_finishes_agree_with_the_sequels(contested):
    for row in contested.calls:
        finishes = contested.explanation.finishes(parse_call(row.call, RULES))
        assert sum(finish.chance for finish in finishes) == pytest.approx(1)
        coinched = sum(finish.chance for finish in finishes if finish.ours and finish.coinched)
        assert coinched == pytest.approx(contested.sequels[row.call].they_coinche)


def priced(makes_up_to, sign):
    """Contracts that make for sure up to a level in their strain, and fail above it."""

    def row(bid):
        makes = bid.level <= makes_up_to.get(bid.strain, 0)
        net, coinched = (bid.level + 8, 2 * bid.level + 16) if makes else (-bid.level - 16, -2 * bid.level - 16)
        return ContractRow(str(bid), bid.level, bid.strain.name, False, makes, 0, 0, sign * net, 0, sign * coinched)

    return row


@pytest.mark.parametrize(
    ("calls", "ours", "theirs", "expected"),
    [
        ("8S", 12, 13, Limits("S", "12H", "14S")),
        ("8S", 14, 10, Limits("S", "11H", "11S")),
        ("10S", 9, 10, Limits("S", None, "11S")),
        ("8S 11H pass", 14, 11, Limits("S", None, "12S")),
        ("24S", 9, 24, Limits("S", None, None)),
        ("8H pass", 12, 9, None),
        ("8S x pass pass", 12, 9, None),
        ("capot-S", 12, 9, None),
    ],
)
def test_how_high_to_go(calls, ours, theirs, expected):
    auction = parse_auction(calls, RULES)
    assert limits(auction, Word.PASS, priced({Strain.H: ours}, 1), priced({Strain.S: theirs}, -1)) == expected


def test_without_jumps_the_best_opening_is_one_that_can_be_made():
    given = {"no_auction": True, "rules": advisor.Rules(jumps=False), "deals": 2000}
    assert advisor.advise(HAND, **given).best == "8H"
    assert advisor.ask("10H", HAND, **given).question.net > 15
