"""The choice of a call, on rows made by hand, so that no training changes these."""

from dataclasses import replace

import numpy as np
import pytest

from advisor import Rules
from advisor.analysis.calls.honesty import IfLast
from advisor.analysis.calls.merit import Figures, Merits, mixed
from advisor.analysis.racing.estimates import Estimates
from advisor.analysis.racing.prices import Prices
from advisor.answer.grades import graded
from advisor.answer.rows import Ground, Question, Ranking
from advisor.game.auction import Auction
from advisor.notation import parse_call
from kernels.bidders.merit import LAST_SHARE


def call(text):
    return parse_call(text, Rules())


def merits(rows, error=0.01, deceptive=(), bluffs=False, wins=None):
    """Each row is a call's net, its net if last and its net from coinches. `wins` are the same in chances."""
    calls = list(map(call, rows))
    nets, if_last, lures = np.array(list(rows.values()), float).T
    chances, chances_if_last, chance_lures = np.array(wins, float).T if wins else (None, None, 0 * nets)

    def prices(points, chances):
        variances = np.eye(len(calls)) * error**2 / 2
        return Prices(calls, Estimates(points, variances), wins and Estimates(chances, variances / 100**2))

    last = IfLast(if_last, chances_if_last, np.array([name in deceptive for name in rows]))
    figures = Figures(prices(nets, chances), last, lures, chance_lures)
    return Merits.of(figures, prices(mixed(nets, if_last), wins and mixed(chances, chances_if_last)), bluffs)


def answer(found, usual=(), point_value=None):
    usual = {call(name): chance for name, chance in dict(usual).items()}
    choice = found.choose(usual, point_value)
    return choice, {row.call: row for row in found.rows(choice.call, found.choices, usual)}


@pytest.mark.parametrize(
    ("rows", "best", "ground"),
    [
        pytest.param({"pass": (5, 0, 0), "10H": (12, 15, 0)}, "10H", Ground.HIGHEST, id="plainly"),
        pytest.param({"pass": (21, 0, 0), "12S": (20, 25, 0)}, "12S", Ground.IF_LAST, id="a pass on a big hand"),
        pytest.param({"11H": (40, 31, 0), "20H": (39, 40, 0)}, "20H", Ground.IF_LAST, id="an underbid"),
        pytest.param({"10H": (23, 20, 4), "12H": (21, 20, 0)}, "12H", Ground.NO_LURE, id="bait"),
        pytest.param({"10H": (20, 20, 0), "14H": (18, 20, -3)}, "10H", Ground.HIGHEST, id="a coinche that beats us"),
    ],
)
def test_the_highest_merit_is_best_and_the_choice_says_why(rows, best, ground):
    choice, found = answer(merits(rows))
    (other,) = rows.keys() - {best}
    assert choice == (call(best), ground, None if ground is Ground.HIGHEST else call(other))
    for name, (net, if_last, lure) in rows.items():
        assert found[name].net == net
        assert found[name].merit == pytest.approx((1 - LAST_SHARE) * (net - max(lure, 0)) + LAST_SHARE * if_last)
        assert found[name].cost == pytest.approx(found[best].merit - found[name].merit)


@pytest.mark.parametrize(
    ("merit", "expected", "best"),
    [
        pytest.param(10.3, {"pass": 0.7, "10H": 0.2, "11H": 0.1}, "10H", id="the expected call, if it is close"),
        pytest.param(10.6, {"10H": 0.9, "11H": 0.1}, "11H", id="but not otherwise"),
        pytest.param(10.3, {"10S": 0.4, "10H": 0.35, "11H": 0.25}, "10H", id="the levels of a strain count together"),
        pytest.param(10.3, {}, "11H", id="the highest, if none is expected"),
    ],
)
def test_calls_that_cannot_be_told_apart(merit, expected, best):
    rows = {"pass": (0, 0, 0), "10S": (10, 10, 0), "10H": (10, 10, 0), "11H": (merit, merit, 0)}
    choice, found = answer(merits(rows), expected)
    assert (str(choice.call), choice.ground is Ground.USUAL, found["11H"].cost) == (best, best != "11H", 0)


def test_a_deceptive_call_is_best_only_with_bluffs_which_go_by_the_net():
    rows = {"pass": (40, 0, 0), "10NT": (20, 25, 0)}
    (honest, plain), (sly, with_bluffs) = (
        answer(merits(rows, deceptive=["pass"], bluffs=each)) for each in (False, True)
    )
    assert (str(honest.call), plain["pass"].cost) == ("10NT", 0)
    assert (str(sly.call), with_bluffs["10NT"].cost, with_bluffs["10NT"].merit) == ("pass", 20, plain["10NT"].merit)


@pytest.mark.parametrize(
    ("cost", "bluffs", "grade"), [(0, False, "doubtful"), (0, True, "good"), (9, False, "blunder")]
)
def test_a_deceptive_call_is_doubtful_at_best(cost, bluffs, grade):
    question = Question("pass", 40, 0.1, cost, 0.1, deceptive=True)
    assert graded(Ranking("10NT", question, call("pass")), Auction(Rules()), bluffs).grade == grade
    honest = Ranking("10NT", replace(question, deceptive=False, cost=0), call("pass"))
    assert graded(honest, Auction(Rules()), bluffs).grade == "good"


def test_in_a_match_the_same_mix_of_chances_decides():
    rows, wins = {"pass": (9, 0, 0), "10H": (2, 1, 0)}, [(0.62, 0.4, 0), (0.6, 0.7, 0.01)]
    choice, found = answer(merits(rows, wins=wins), point_value=0.01)
    assert (str(choice.call), choice.ground) == ("10H", Ground.IF_LAST)
    assert found["10H"].win_merit == pytest.approx((1 - LAST_SHARE) * 0.59 + LAST_SHARE * 0.7)
    assert found["pass"].win_cost == pytest.approx(found["10H"].win_merit - found["pass"].win_merit)
    assert (found["pass"].win_chance, found["pass"].cost < 0) == (0.62, True)


def test_in_a_match_that_is_decided_the_points_decide():
    found = merits({"pass": (2, 0, 0), "10H": (9, 9, 0)}, error=0.001, wins=[(1, 1, 0), (1, 1, 0)])
    assert str(answer(found, {"pass": 0.9}, point_value=0)[0].call) == "10H"
