"""Positions in which any player knows the direction of the answer."""

import numpy as np
import pytest

import advisor
from advisor import Rules
from advisor.analysis.encoding import match_chances_of
from kernels.results import match
from tests.helpers import HAND, MIDDLING, RUBBISH, spread_over_error

SUPPORT = "9H 8H AS 10S AD 7D QC 8C"


def advise(hand, **options):
    return advisor.advise(hand, deals=4000, **options)


@pytest.mark.parametrize(
    ("hand", "auction", "best"),
    [
        (HAND, "", "H"),
        (RUBBISH, "", "pass"),
        (RUBBISH, "12S", "pass"),
        (RUBBISH, "9H pass", "pass"),
        (SUPPORT, "9H 10S", "H"),
        ("JS 9S AS 10S AH 10H AD 8C", "13S", "coinche"),
        ("AH 10H AS 10S AD 10D AC 10C", "", "capot-NT"),
        ("JH 9H AH 10H KH AS 10S AD", "10H coinche pass pass", "surcoinche"),
    ],
)
def test_the_obvious_call(hand, auction, best):
    assert advise(hand, auction=auction).best.endswith(best)


def test_every_trick_in_hand_is_bid_to_the_top():
    assert advise("JH 9H AH KH QH 8H 7H AS", auction="8S").best in ("24H", "capot-H")


def test_no_bluffs_or_traps():
    assert advise("JH 9H AH KH QH 8H 7H AS", auction="8S").sequels["capot-H"].they_coinche < 0.2
    assert advise(HAND, match_score="88:95").best.endswith("H")
    assert not advise("JH JS JD JC 9H 9S 9D 9C").best.endswith("NT")


def test_a_bid_places_cards_and_a_pass_does_too():
    quiet, partners, theirs = (advise(SUPPORT, auction=calls) for calls in ("pass pass", "10H pass", "pass 10H"))
    assert partners.inferred["partner"]["JH"] > 0.6 > 1 / 3 > theirs.inferred["partner"]["JH"]
    assert quiet.inferred["left"]["JH"] > 1 / 3
    assert partners.contract("11H").make_chance > quiet.contract("11H").make_chance > theirs.contract("11H").make_chance
    assert partners.effective_deals < partners.deals == 4000
    assert advise(SUPPORT, seat=3).to_dict() == quiet.to_dict()


def test_calls_are_legal_ranked_and_costed():
    advice = advisor.ask("17C", HAND, auction="8S pass 9S", deals=3000)
    names = [row.call for row in advice.calls]
    assert {"pass", "coinche", "10S", "10H", "10D", "10C", "10NT", "17C"} <= set(names)
    assert not {"9H", "surcoinche"} & set(names)
    assert [row.cost for row in advice.calls] == sorted(
        max(advice.calls[0].merit - row.merit, 0) for row in advice.calls
    )
    assert (advice.verdict, advice.question.cost > 30) == ("no", True)
    assert all(sum(vars(sequel).values()) == pytest.approx(1) for sequel in advice.sequels.values())


def test_a_last_pass_is_worth_what_the_contract_is():
    assert advise(RUBBISH, seat=4).call("pass").net == 0
    advice = advise(MIDDLING, auction="9S pass pass pass", rules="traditional")
    assert advice.call("pass").net == pytest.approx(advice.contract("9S").net)


def test_costs_are_differences_of_merit():
    advice = advise(HAND, auction="8S pass 9S", match_score="40:70")
    best = advice.calls[0]
    for row in advice.calls:
        assert row.cost == pytest.approx(best.merit - row.merit)
        assert row.win_cost == pytest.approx(max(best.win_merit - row.win_merit, 0))
    assert 0.8 < sum(row.usual for row in advice.calls) <= 1.001


@pytest.mark.parametrize("auction", ["pass pass pass", "8S", "9H 10S", "12S"])
def test_the_levels_beside_the_best_are_listed(auction):
    advice = advisor.advise("JH 9H AH 10H AS AD KD 8C", auction=auction, deals=300)
    best, legal = advice.contract(advice.best), set(map(str, advice.situation.auction.legal_bids()))
    assert {f"{best.level + step}{best.strain}" for step in (-1, 1)} & legal <= {row.call for row in advice.calls}


@pytest.mark.parametrize("seed", range(3))
def test_a_call_that_ends_the_auction_is_worth_just_what_that_brings(seed):
    assert advisor.advise(HAND, seat=4, seed=seed).call("pass").net == 0


def test_a_match_that_is_decided_is_bid_for_points():
    advice = advise(HAND, auction="8S", rules="traditional", match_score="300:0")
    nets = [row.net - max(row.net_from_coinches, 0) for row in advice.calls if row.win_cost < 1e-4]
    assert nets[0] > max(nets) - 1
    assert advice.best.endswith("H")


def test_their_contracts_are_from_our_side():
    advice = advise(RUBBISH, auction="10S pass pass")
    (theirs,) = (row for row in advice.their_contracts if row.contract == "10S")
    assert (theirs.net, theirs.make_chance) == pytest.approx((advice.call("pass").net, advice.standing_make_chance))
    assert theirs.us - theirs.them == pytest.approx(theirs.net)


@pytest.mark.slow
@pytest.mark.usefixtures("one_fit")
def test_a_default_answer_is_exact_enough_and_its_errors_are_true():
    answers = [advisor.advise(RUBBISH, auction="11S pass pass", seed=seed) for seed in range(60)]
    assert max(advice.calls[0].net_error for advice in answers) <= 0.25
    assert min(advice.effective_deals for advice in answers) > 1000
    for call in ("pass", "12H"):  # one is played to the end, and the other is soon out of the race
        rows = [advice.call(call) for advice in answers]
        assert 0.75 < spread_over_error([row.net for row in rows], [row.net_error for row in rows]) < 1.25


def test_asking_about_a_call_changes_no_other():
    plain, asked = advise(HAND, auction="8S"), advisor.ask("17C", HAND, auction="8S", deals=4000)
    assert list(plain.calls) == [row for row in asked.calls if row.call != "17C"]


def test_an_absurd_auction_is_answered_with_a_warning():
    assert "unlikely-auction" in [w.code for w in advise(HAND, auction="20H 21H 22H").warnings]
    assert "unlikely-auction" not in [w.code for w in advise(HAND, auction="8S pass 9S").warnings]


@pytest.mark.slow
@pytest.mark.usefixtures("one_fit")
def test_errors_match_the_spread_after_a_long_auction():
    answers = [advisor.advise(SUPPORT, auction="8S 9H 10S pass 11D 12H pass", deals=400, seed=n) for n in range(360)]
    for rows in (
        [a.call("pass") for a in answers],
        [a.call("13H") for a in answers],
        [a.contract("9C") for a in answers],
    ):
        # One heavy deal can make a sample's error ten times the usual, so each net is held to its own.
        nets = np.array([row.net for row in rows])
        assert 0.8 < np.std((nets - nets.mean()) / [row.net_error for row in rows], ddof=1) < 1.2


def test_threads_change_nothing():
    one, three = (advisor.advise(HAND, auction="8S", match_score="40:70", deals=9000, threads=n) for n in (1, 3))
    assert one.to_dict() == three.to_dict()


def test_the_match_table():
    table = match_chances_of(Rules())[:-1] / match.WON
    assert 0.45 < table[0, 0] < 0.55
    assert table[95, 60] > 0.7 > 0.3 > table[60, 95]
    assert np.diff(table, axis=0).min() > -1e-4
    assert np.diff(table, axis=1).max() < 1e-4


def test_defenders_who_pass_the_target_win_and_a_tie_plays_on():
    standing = match.MatchState(match_chances_of(Rules()), (98, 60), True)
    ours, theirs = np.array([[4, 20], [4, 45], [4, 42]], np.int32).T
    won, lost, tied = standing.chances(ours, theirs) / match.CERTAIN
    assert (won, lost, round(tied, 1)) == (1, 0, 0.5)


def test_the_score_changes_the_call():
    assert advise("JH 9H AH 10H KH AS 10S 7D", match_score="95:60").best != "capot-H"
    # They win the match by making their bid, so a coinche can cost nothing.
    level, desperate = (advise(MIDDLING, auction="10H pass pass", match_score=score) for score in ("0:0", "70:100"))
    assert desperate.call("coinche").win_cost < level.call("coinche").win_cost


def test_review_knows_only_the_calls_before(blot):
    arguments = ["review", HAND, "--seat", 2, "--auction", "8S 9H 10S pass pass pass", "--deals", 2000]
    first, second = blot(*arguments, "--json").json
    assert first == advisor.ask("9H", HAND, auction="8S", deals=2000, explain=True).to_dict()
    assert (second["question"]["call"], second["question"]["verdict"]) == ("pass", "no")
    assert "Turn 6" in blot(*arguments).out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["advise", "--auction", "8S pass pass pass"], "review"),
        (["advise", "--auction", "8S", "--seat", 3], "seat 2"),
        (["advise", "--auction", "8S", "--no-auction"], "--auction"),
        (["advise", "--match-score", "1:2", "--no-auction"], "--match-score"),
        (["advise", "--match-score", "120:60"], "traditional"),
        (["advise", "--match-score", "-1:60"], "from 0"),
        (["advise", "--match-score", "lots"], "88:95"),
        (["ask", "8H", "--auction", "9S"], "higher level"),
        (["ask", "coinche", "--no-auction"], "--auction"),
        (["review"], "--auction"),
        (["review", "--auction", "8S", "--seat", 3], "no call"),
    ],
)
def test_refusals(blot, arguments, cause):
    assert blot(*arguments, HAND).refused(cause)
