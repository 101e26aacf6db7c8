"""Traps and bluffs are priced and named, and advised only when they are asked for."""

import csv
import io
from random import Random

import numpy as np
import pytest

import advisor
from advisor import Rules, Table
from advisor.analysis.practice import turns
from advisor.analysis.racing.estimates import Estimates
from advisor.analysis.racing.prices import Prices
from kernels.bidders.merit import LAST_SHARE

FOUR_KINGS, A_HUNDRED = "K8.K7.KQ.K9", "AKQJT.87.8.-"
NATURAL_OPPONENTS = {"left": {"sound": 0.02}, "right": {"sound": 0.02}}


def positions(count, where):
    random = Random(3)
    for seed, hand in enumerate(advisor.random_hands(count, where=where, seed=5)):
        choices = [turn for turn in turns(hand, seed % 4, Rules(), Table(), seed) if turn.deal.auction.has_choice]
        yield from ((hand, list(map(str, random.choice(choices).deal.auction.calls))) for _ in choices[:1])


@pytest.mark.parametrize("where", [None, "hundred", "carre"])
def test_a_call_deceives_by_what_it_would_lose_as_the_last(where):
    for hand, auction in positions(12, where):
        advice = advisor.advise(hand, auction=auction, deals=600)
        legal = {str(bid): advice.contract(bid).net for bid in advice.situation.auction.legal_bids()}
        highest = max([*legal.values(), *(row.net_if_last for row in advice.calls)])
        for row in advice.calls:
            assert row.net_if_last == legal.get(row.call, row.net_if_last)
            assert row.deceptive == (highest - row.net_if_last > 10 and (row.call != "pass" or highest > 10))
            earned = row.net - max(row.net_from_coinches, 0)
            assert row.merit == pytest.approx((1 - LAST_SHARE) * earned + LAST_SHARE * row.net_if_last)
            assert row.cost == pytest.approx(max(advice.calls[0].merit - row.merit, 0))
        best, *others = advice.calls
        assert not best.deceptive
        assert all(row.merit - best.merit < 0.5 for row in others if not row.deceptive)


@pytest.mark.parametrize(
    ("auction", "call"),
    [
        ("pass pass pass", "pass"),
        ("9S pass pass", "pass"),
        ("9H coinche pass pass", "pass"),
        ("9H coinche", "surcoinche"),
    ],
)
def test_a_call_that_ends_the_auction_is_worth_what_it_is_as_the_last(auction, call):
    row = advisor.ask(call, "AT.AJ97.K.8", auction=auction, match_score="70:85", deals=2000).question
    assert (row.net_if_last, row.win_chance_if_last) == pytest.approx((row.net, row.win_chance))


def test_a_coinche_as_the_last_call_is_their_contract_coinched():
    advice = advisor.advise("AT.AJ97.K.8", auction="11S", deals=1000)
    (theirs,) = (row for row in advice.their_contracts if row.contract == "11S")
    assert (advice.call("pass").net_if_last, advice.call("coinche").net_if_last) == (theirs.net, theirs.net_coinched)


@pytest.mark.parametrize(
    ("hand", "auction", "strains", "levels"),
    [
        ("J8.JT.J7.J9", "", "SHDC", range(21, 25)),
        ("J8.JT.J7.J9", "10S pass 12S", "SHDC", range(21, 25)),
        ("9A.9J.97.98", "", "SHDC", range(8, 25)),
        ("8.789TJ.87.-", "", "H", range(17, 25)),
        ("8.789TJ.87.-", "10S", "H", range(17, 25)),
        (A_HUNDRED, "8H", "S", range(18, 23)),
        ("JA.J9.JT.JA", "", "H", [24]),
    ],
)
def test_big_declarations_are_bid(hand, auction, strains, levels):
    advice = advisor.advise(hand, auction=auction)
    assert advice.contract(advice.best).strain in strains
    assert advice.contract(advice.best).level in levels


@pytest.mark.parametrize("where", ["hundred", "carre"])
def test_an_opening_pass_with_a_big_declaration_is_a_mistake_or_worse(where):
    for at, hand in enumerate(advisor.random_hands(4, where=where, seed=29)):
        assert advisor.ask("pass", hand, seat=at + 1, quick=True).question.grade in ("mistake", "blunder"), hand


def test_a_trap_keeps_its_net_and_no_call_is_graded_against_it(sound_table):
    honest, sly = (advisor.ask("pass", FOUR_KINGS, deals=4000, bluffs=bluffs) for bluffs in (False, True))
    assert (honest.question.grade, honest.question.deceptive) == ("mistake", True)
    assert honest.question.net > honest.calls[0].net + 2
    assert (sly.best, sly.question.net, sly.question.deceptive) == ("pass", honest.question.net, True)
    assert advisor.ask(honest.best, FOUR_KINGS, deals=4000).question.grade == "good"
    assert advisor.ask(honest.best, FOUR_KINGS, deals=4000, bluffs=True).question.cost > 2


def test_in_a_match_a_call_that_loses_only_points_is_honest():
    advice = advisor.advise("Q8.K7.Q9.87", auction="10S pass pass", match_score="60:95", deals=2000)
    coinche, passing = advice.call("coinche"), advice.call("pass")
    assert coinche.net_if_last < passing.net_if_last - 10
    assert (advice.best, coinche.deceptive) == ("coinche", False)


def test_a_bid_on_nothing_is_still_a_bluff_in_a_match_that_is_all_but_lost():
    advice = advisor.ask("14NT", "Q8.K7.Q9.87", auction="10S pass pass", match_score="60:95", deals=2000)
    assert advice.call("coinche").win_chance_if_last < 0.05
    assert (advice.best, advice.question.deceptive) == ("coinche", True)


def test_bluffs_reach_a_batch_a_report_and_the_live_table(blot, tmp_path, monkeypatch, sound_table):
    (hands := tmp_path / "hands.csv").write_text(f"hand,call\n{FOUR_KINGS},8D\n")
    for flags in ([], ["--bluffs"]):
        options = ["--deals", 2000, *flags]
        (row,) = csv.DictReader(io.StringIO(blot("batch", hands, *options).out))
        assert (row["best"] == "pass") == bool(flags)
        assert ("--bluffs" in blot("report", hands, "--json", *options).out) == bool(flags)
        monkeypatch.setattr("sys.stdin", io.StringIO(FOUR_KINGS + "\n"))
        assert (blot("live", "--json", *options).json["best"] == "pass") == bool(flags)


def test_what_coinches_bring_is_part_of_the_net(sound_table):
    advice = advisor.ask("10NT", FOUR_KINGS, deals=2000)
    assert advice.sequels["10NT"].they_coinche > 0.05
    assert 1 < advice.question.net_from_coinches < advice.question.net
    assert advisor.ask("pass", FOUR_KINGS, seat=4, deals=500).question.net_from_coinches == 0


def test_chances_that_come_out_alike_by_luck_are_not_settled_by_the_net():
    nets = Estimates(np.array([-40.0, -20.0]), np.eye(2))
    noisy, exact = (Estimates(np.array([0.01501, 0.015]), np.eye(2) * variance) for variance in (1e-6, 0))
    assert (Prices("ab", nets, noisy).ranking, Prices("ab", nets, exact).ranking) == ([0, 1], [1, 0])


@pytest.mark.parametrize("seed", range(1, 5))
def test_a_free_coinche_is_found_though_the_contract_seldom_fails(seed):
    assert advisor.advise("Q8.K7.Q9.87", auction="10S pass pass", match_score="60:95", seed=seed).best == "coinche"
