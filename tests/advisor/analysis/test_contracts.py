from dataclasses import astuple
from functools import cache

import numpy as np
import pytest

import advisor
from advisor import Rules
from advisor.analysis.encoding import game_of
from advisor.game.calls import Bid, Doubling
from advisor.game.scoring import score
from benchmarks.arena.board import taken_in
from benchmarks.reference.bonuses import counted_bonuses
from kernels.deals.dealing import WEIGHT, deal, new_deals
from kernels.deals.random import stream_key
from kernels.play.capot_playout import CAPOT_MADE
from kernels.play.playout import ALL_TRICKS
from kernels.results import runs
from kernels.results.tally import BinSums, Terms, tally
from kernels.sampling.keeping import MAX_WEIGHT
from kernels.simd.arrays import words
from tests.helpers import HAND, MIDDLING, hands_in, spread_over_error

HOUSE = Rules("traditional", max_bid=27, max_capot=28, made_on="rounded", belote_stays=True, belote_always=False)


@pytest.mark.parametrize("seat", [1, 2])
@pytest.mark.parametrize("rules", [Rules(), HOUSE], ids=["club", "house"])
def test_every_figure_is_the_mean_of_deals_scored_one_by_one(rules, seat):
    count, hand, side = 150, "JH KH QH 7H AS 10S AD 8C", seat - 1
    advice = advisor.ask("13NT", hand, no_auction=True, deals=count, seed=9, seat=seat, rules=rules)
    deals = new_deals(count)
    deal(words(advice.situation.hand.bits * (at == side) for at in range(4)), stream_key(9, 0), 0, deals, count)
    results = runs.play(game_of(rules), deals, (side,), count).results[side]
    played = {
        strain: [
            (results[strain, at], *counted_bonuses(hands_in(deals, at), strain, rules)[:: 1 - 2 * side])
            for at in range(count)
        ]
        for strain in rules.strains
    }

    @cache
    def scores(bid, plan, doubling=Doubling.PLAIN):
        """With the declarers playing for `plan`. Where that fails, it is taken to fail badly."""
        rows = []
        for result, ours, theirs in played[bid.strain]:
            taken = taken_in(result, plan, ours)
            if not score(plan, doubling, taken, ours, theirs, rules).made and taken not in ("none", "all"):
                taken = 0
            rows.append(astuple(score(bid, doubling, taken, ours, theirs, rules)))
        return np.array(rows)

    nets, plans = {}, {}
    for bid in rules.bids:
        levels = range(bid.level, rules.max_capot + 1)
        higher = (Bid(level, bid.strain, capot) for level in levels for capot in (bid.capot, True))
        plans[bid] = max(higher, key=lambda plan: scores(plan, plan)[:, 0].sum())
        plain, coinched = (scores(bid, plans[bid], doubling) for doubling in (Doubling.PLAIN, Doubling.COINCHED))
        nets[str(bid)] = net = plain[:, 1] - plain[:, 2]
        expected = (*plain.mean(0), net.mean(), net.std(ddof=1) / count**0.5, (coinched[:, 1] - coinched[:, 2]).mean())
        assert astuple(advice.contract(bid))[4:] == pytest.approx(expected)
    assert np.mean([plan == bid for bid, plan in plans.items()]) > 0.9
    for strain, each in played.items():
        rows = [
            (np.clip(result % CAPOT_MADE - 1, 0, 162), sum(ours), sum(theirs), result % CAPOT_MADE == ALL_TRICKS)
            for result, ours, theirs in each
        ]
        assert astuple(advice.strains[strain.name]) == pytest.approx(np.mean(rows, axis=0))
    cost = nets[advice.best] - nets["13NT"]
    assert (advice.question.cost, advice.question.cost_error) == pytest.approx(
        (cost.mean(), cost.std(ddof=1) / count**0.5)
    )


@pytest.mark.parametrize("renaming", ["HDCS", "CHSD", "DSCH"])
def test_renaming_suits_changes_nothing_beyond_the_error(renaming):
    rename = str.maketrans("SHDC", renaming)
    first, second = (
        advisor.advise(hand, no_auction=True, deals=100_000) for hand in (MIDDLING, MIDDLING.translate(rename))
    )
    for row in first.contracts:
        twin = second.contract(row.contract.translate(rename))
        assert abs(row.net - twin.net) <= 4 * np.hypot(row.net_error, twin.net_error)


def test_errors_match_the_spread_over_seeds():
    answers = [advisor.ask("9NT", MIDDLING, no_auction=True, deals=1000, seed=seed) for seed in range(200)]
    for bid in ("8S", "12S", "9NT"):
        rows = [advice.contract(bid) for advice in answers]
        assert 0.85 < spread_over_error([row.net for row in rows], [row.net_error for row in rows]) < 1.15


@pytest.mark.parametrize("size", [{"deals": 30_001}, {"error": 0.08}])
def test_threads_change_nothing(size):
    one, three = (advisor.advise(HAND, no_auction=True, threads=threads, **size).to_dict() for threads in (1, 3))
    assert one == three


def test_error_stops_the_run_early_and_deals_alone_does_not():
    advice = advisor.advise(HAND, no_auction=True, deals=1_000_000, error=0.2)
    assert advice.deals < 50_000
    assert all(row.net_error <= 0.2 for row in sorted(advice.contracts, key=lambda row: -row.net)[:5])
    assert advisor.advise(HAND, no_auction=True, deals=2).deals == 2


def test_known_cards_count():
    alone, helped = (advisor.advise(HAND, no_auction=True, deals=2000, partner=cards) for cards in (None, "KH QH"))
    assert alone.strains["H"].bonus < 20 <= helped.strains["H"].bonus
    assert not helped.warnings


def test_open_hands_are_no_estimate():
    partner, left = "KS QS JS 9S 8S 7S 10H KH", "QH 8H AD 10D QD JD 9D 8D"
    advice = advisor.advise(HAND, no_auction=True, deals=100, partner=partner, left=left)
    assert [warning.code for warning in advice.warnings] == ["few-unseen-cards"]


def test_defenders_take_their_trick_when_the_contract_needs_them_all():
    rules = Rules(sequences=[0] * 3, no_trump_carres=dict.fromkeys(("10", "K", "Q", "J"), 0))
    advice = advisor.advise("AS 10S KS AH 10H 10C KC AD", no_auction=True, deals=4000, left="AC 8C", rules=rules)
    assert advice.contract("capot-NT").make_chance == advice.contract("24NT").make_chance == 0
    assert advice.contract("capot-NT").them == advice.contract("24NT").them + 2 == 50 + 16


def test_a_capot_bid_has_a_playout_of_its_own():
    advice = advisor.advise(HAND, no_auction=True, deals=20_000, rules=Rules(sequences=[0] * 3, belote=0))
    assert advice.contract("capot-H").make_chance > advice.strains["H"].capot_chance + 0.005 > 0.01
    assert advice.contract("24H").make_chance == pytest.approx(advice.contract("capot-H").make_chance, abs=0.005)


def test_a_heavy_deal_is_summed_without_overflow():
    rules, deals = Rules(carres={"J": 500, "9": 500}), new_deals(1)
    deal(words([advisor.parse_hand("J9.J9.J9.J9").bits, 0, 0, 0]), stream_key(1, 0), 0, deals, 1)
    played, terms = runs.play(game_of(rules), deals, (0,), 1), Terms(0, 25, 1)
    light = tally(deals, played, terms).bins
    deals[WEIGHT] = MAX_WEIGHT
    powers = [1 + (place >= BinSums._fields.index("square")) for place in range(len(BinSums._fields))]
    assert np.array_equal(tally(deals, played, terms).bins, light * MAX_WEIGHT ** np.array(powers))
    assert light.max() * MAX_WEIGHT**2 > 2**32


@pytest.mark.parametrize(
    ("hand", "seat", "strain"),
    [("AKQJ98.-.-.A8", 1, "S"), ("ATKJ9.ATK.-.-", 3, "NT"), ("A7.ATKQ.A.T", 1, "NT"), ("ATJ98.AQ.-.A", 3, "S")],
)
def test_no_bid_is_harder_than_a_higher_one(hand, seat, strain):
    advice = advisor.advise(hand, seat=seat, no_auction=True, deals=4000)
    chances = [row.make_chance for row in advice.contracts if row.strain == strain]
    assert chances == sorted(chances, reverse=True)
    assert chances[-1] > 0.3
