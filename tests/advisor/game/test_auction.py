from random import Random

import numpy as np
import pytest
from benchmarks.arena.bid_table import Board
from benchmarks.training.self_play import Club

from advisor import InputError, Rules
from advisor.analysis.engine import call_word, model_of
from advisor.game.auction import Auction
from advisor.game.calls import Word
from advisor.notation import parse_auction
from kernels.bidding.auction import new_auctions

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


@pytest.mark.parametrize("rules", RULES)
def test_kernels_bid_legally_and_score_as_the_rules_do(rules):
    model, known = model_of(rules), {call_word(call): call for call in (*rules.bids, Word.PASS)}
    doubled = 0
    for seed in range(300):
        board, auction, state = Board(rules, seed), Auction(rules), new_auctions(1)
        for _, calls in board.club.turns([model, model], board.club.appraisals(model), state):
            auction = auction.after(known.get(calls[0, 0]) or auction.legal_words()[-1])
        assert auction.over
        assert tuple(board.club.scores(model, state)[:, 0]) == board.scores(auction)
        doubled += bool(auction.doubling)
    assert doubled or not rules.jumps


def test_a_call_does_not_depend_on_other_hands():
    model, first, second = model_of(Rules()), Club(Rules(), 500, 1), Club(Rules(), 500, 2)
    second.deals[0], second.deals[4:] = first.deals[0], first.deals[4:]
    (_, ours), (_, again) = (
        next(c.turns([model] * 2, c.appraisals(model), new_auctions(500))) for c in (first, second)
    )
    assert np.array_equal(ours[0, :500], again[0, :500])
    assert len(set(ours[0, :500])) > 10
