"""The weights of deals, against two answers that need none."""

import tracemalloc
from functools import cache
from itertools import combinations
from math import comb

import numpy as np
import pytest

import advisor
from advisor import Habits, Hand, Rules, Table
from advisor.analysis.encoding import model_of
from advisor.game.auction import Auction
from advisor.game.cards import DECK
from advisor.notation import parse_auction, parse_call, parse_cards
from benchmarks.arena.bidding.replays import replays
from benchmarks.reference import bidding as twin
from kernels.auction.state import new_auction
from kernels.bidders.players import STRANGER
from kernels.deals.cards import EVERY_SUIT
from kernels.deals.random import stream_key
from kernels.deals.viewpoint import Viewpoint
from kernels.network.model import shipped
from kernels.sampling.likelihood import heard_in, new_batch, read
from kernels.sampling.proposal import Proposal
from kernels.simd.arrays import words

# Seat 4's hand, and what it knows of the others: left is seat 1, partner seat 2 and right seat 3.
HAND = "KS 8S QH 7H 10D 9D AC 7C"
KNOWN = {"left": "9S 7S 8H KD 8C", "partner": "QS 9H KH 7D QC", "right": "10S 8D QD 9C KC"}


@pytest.mark.parametrize("calls", ["8S 9H pass", "pass 11H 12C", "8S pass 9S pass 10S 11H capot-D"])
def test_inferred_cards_follow_the_exact_posterior(calls):
    auction, held = parse_auction(calls, Rules()), [frozenset(parse_cards(cards)) for cards in KNOWN.values()]
    unseen = sorted(set(DECK).difference(parse_cards(HAND), *held))

    @cache
    def likelihood(seat, hand):
        turns = range(seat, len(auction.calls), 4)
        by_call = [
            twin.chances(shipped(), STRANGER, hand, Auction.of(auction.calls[:at], Rules()), auction.calls[at])
            for at in turns
        ]
        return STRANGER.shares() @ np.prod(by_call, axis=0)

    exact = np.zeros((3, len(unseen)))
    for first in combinations(unseen, 3):
        for second in combinations([card for card in unseen if card not in first], 3):
            shares = first, second, [card for card in unseen if card not in first + second]
            weight = np.prod([likelihood(seat, held[seat].union(cards)) for seat, cards in enumerate(shares)])
            exact += weight * np.array([[card in cards for card in unseen] for cards in shares])
    exact /= exact.sum(axis=0)
    inferred = advisor.advise(HAND, auction=calls, table=Table(*[Habits()] * 3), deals=12_000, **KNOWN).inferred
    found = [[inferred[other][str(card)] for card in unseen] for other in KNOWN]
    assert np.abs(exact - 1 / 3).max() > 0.3
    assert np.abs(found - exact).max() < 0.03


@pytest.mark.parametrize(("calls", "seat"), [("9H", 1), ("8S pass", 2), ("pass 8D pass", 3)])
def test_nets_are_what_calls_bring_when_the_table_really_bids_so(calls, seat):
    hand = advisor.parse_hand("AS 10S 9H 8H AD 7D QC 8C")
    viewpoint = Viewpoint(seat, words(hand.bits * (at == seat) for at in range(4)))
    found = replays(viewpoint, parse_auction(calls, Rules()), Table(), seed=3, wanted=4000, most_deals=1_000_000)
    advice = advisor.advise(hand, auction=calls, deals=8000)
    for row in advice.calls[:3]:
        nets = found.nets(parse_call(row.call, Rules()))
        assert abs(row.net - nets.mean()) < 3.5 * np.hypot(row.net_error, nets.std() / len(nets) ** 0.5)
    rights = found.deals[seat - 1, : len(found.tables)]
    for card in Hand(~hand.bits):
        assert advice.inferred["right"][str(card)] == pytest.approx(
            np.mean(rights.view(np.uint32) & card.bit > 0), abs=0.04
        )


@pytest.mark.parametrize("calls", ["8S 9H 10S pass 11D 12H 13S 14H pass", "20H 21S 22D", "8C 9D 10H 11S 12NT 13C 14D"])
def test_no_auction_starves_the_sample(calls):
    assert advisor.advise(HAND, auction=calls, deals=4000).effective_deals > 400


@pytest.mark.parametrize("call", ["13H", "17H", "24H", "capot-H"])
def test_the_strangest_bid_still_shows_its_suit(call):
    chances = advisor.advise(HAND, auction=call, deals=2000).inferred["right"]
    assert chances["JH"] > 0.7


def test_deals_drawn_for_carres_weigh_as_much_as_they_should():
    """With no call read, the weights must undo the whole tilt, and leave every deal as likely as any other."""
    hand, (nines, jacks) = advisor.parse_hand("87.Q7.Q8.K7"), (EVERY_SUIT << rank for rank in (2, 4))
    proposal = Proposal(Viewpoint(3, words([0, 0, 0, hand.bits])).dealer, [0, 1], [2, 4])
    for seat, carre in enumerate((nines, jacks) * 2):
        hands = proposal.deals(stream_key(seat, 0), 0, 2000)[seat % 2, :2000]
        proposal.learn(seat % 2, hands, np.where(hands & carre == carre, 4.0, 1.0) * (1 + (hands >> 7 & 1) / 2))
        proposal.update(exactly=True)
    count, model = 200_000, model_of(Rules())
    batch = new_batch(proposal.deals(stream_key(9, 0), 0, count), np.zeros((8, count), np.int32))
    for seat in (0, 1):
        read(
            model, heard_in(new_auction()[:0], words([]), STRANGER, model, shipped()), batch, seat, proposal.tilt(seat)
        )
    first, second = (batch.deals[seat, :count] & carre == carre for seat, carre in enumerate((nines, jacks)))
    one = comb(20, 4) / comb(24, 8)
    for held, chance in (
        (first, one),
        (second, one),
        (first & second, comb(16, 4) * comb(12, 4) / comb(24, 8) / comb(16, 8)),
    ):
        assert held.mean() > 5 * chance
        assert np.average(held, weights=batch.weights) == pytest.approx(chance, rel=0.05)


@pytest.mark.parametrize("hand", ["AT.AJ97.K.8", "87.Q7.Q8.K7"])
def test_carres_that_explain_the_bidding_make_no_deal_very_heavy(hand):
    advice = advisor.advise(hand, auction="8S 9H 10S pass 11D 12H pass", deals=40_000)
    assert advice.effective_deals > 15_000
    assert advice.call("pass").net_error < 0.3


def test_many_carres_and_many_conditions_take_little_memory():
    question = {"auction": "8S 9D 10S", "partner": "terz", "left": "terz", "right": "fifty", "deals": 100}
    advisor.advise("87.87.87.87", **question)  # compiles, and builds the dealer
    tracemalloc.start()
    advisor.advise("87.87.87.87", **question)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 60 << 20


def test_a_very_long_auction_is_answered():
    rules = Rules("traditional", min_bid=1, max_bid=100)
    calls = " ".join(f"{level}{'SH'[level % 2]} pass pass" for level in range(1, 100))
    advice = advisor.advise(HAND, auction=calls, rules=rules, deals=200)
    assert np.isfinite([row.net for row in advice.calls]).all()
    assert {"unlikely-auction", "unfamiliar-rules"} <= {warning.code for warning in advice.warnings}
