from random import Random

import pytest

from advisor import InputError, Rules
from advisor.game.auction import Auction
from advisor.notation import parse_auction

RULES = [Rules(), Rules("traditional"), Rules(jumps=False, no_trump=False, max_bid=10, belote_stays=True, min_bid=6)]


@pytest.mark.parametrize(
    ("calls", "reason"),
    [
        ("8S coinche 9H", 'Call 3, "9H" by seat 3.*follow a coinche'),
        ("8S pass coinche", "Call 3.*its own bid"),
        ("coinche", "no bid to coinche"),
        ("8S coinche pass coinche", "already coinched"),
        ("8S coinche pass surcoinche", "only declarers"),
        ("9S 9NT", "higher level than 9S"),
        ("capot-S 24H", "higher capot"),
        ("8S pass pass pass 9H", "Call 5.*over"),
        ("pass pass pass pass pass", "over"),
        ("8S pass 9 heartz", "Call 3.*heartz"),
        ("8 spades 7 hearts", "Call 2.*start at 8"),
        ("8S 9 pass", "Call 2.*no strain"),
    ],
)
def test_illegal_calls_are_refused_with_place_and_reason(calls, reason):
    with pytest.raises(InputError, match=reason):
        parse_auction(calls, Rules())


@pytest.mark.parametrize(
    ("calls", "preset", "over"),
    [
        ("capot-S coinche", "club", False),
        ("capot-S coinche surcoinche", "club", True),
        ("pass pass pass 8S", "club", False),
        ("8S pass pass coinche pass pass", "club", False),
        ("8S pass pass pass", "traditional", False),
        ("8S pass pass pass 9S pass pass pass pass", "traditional", True),
        ("8S coinche pass pass pass", "traditional", True),
    ],
)
def test_when_it_ends(calls, preset, over):
    assert parse_auction(calls, Rules(preset)).over == over


@pytest.mark.parametrize("rules", RULES)
def test_the_list_of_legal_bids_is_what_is_not_refused(rules):
    random = Random(3)
    for _ in range(30):
        auction = Auction(rules)
        while not auction.over:
            legal = auction.legal_bids()
            assert legal == [bid for bid in rules.bids if not auction.objection(bid)]
            assert auction.lowest_bids() == [
                bid for bid in legal if (bid.level, bid.capot) == (legal[0].level, legal[0].capot)
            ]
            auction = auction.after(random.choice(auction.legal_words() + random.sample(legal, min(3, len(legal)))))
