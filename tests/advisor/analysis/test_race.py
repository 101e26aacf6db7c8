"""How deals are shared among the calls."""

import csv
import io
from itertools import pairwise

import numpy as np
import pytest

import advisor
from advisor.analysis.racing import ledger
from advisor.analysis.racing.estimates import Estimates
from advisor.analysis.racing.race import allowed_variance
from advisor.analysis.racing.sums import added
from advisor.question.sampling import Sampling
from kernels.results.census import moments
from tests.helpers import HAND, MIDDLING, spread_over_error


@pytest.mark.parametrize("deals", [2, 257, 5000, 100_000, 10**9])
def test_legs_are_few_and_cover_the_deals_once(deals):
    legs = list(Sampling.read(deals).legs(deals))
    chunks = [chunk for leg in legs for chunk in leg.chunks()]
    assert (legs[0].start, legs[-1].end, sum(chunk.deals for chunk in chunks)) == (0, deals, deals)
    assert all(before.end == after.start for before, after in pairwise(legs))
    assert [chunk.stream for chunk in chunks] == list(range(len(chunks)))
    assert len(legs) < 150


def test_calls_that_stop_early_get_true_means_and_errors():
    dice, runners, last_legs = np.random.default_rng(1), [[0, 1, 2], [2, 0], [0]], np.array([2, 0, 1])
    truth, found = np.array([5, 0, 3]), []
    for _trial in range(3000):
        by_leg = []
        for places, count in zip(runners, (100, 200, 1000), strict=True):
            figures = truth[:, None] + dice.normal(0, 20, count) * [[1], [0.5], [1]] + dice.normal(0, 10, (3, count))
            weights = dice.integers(1, 4, count, np.int32)
            by_leg.append(added(None, moments(np.rint(figures[places]).astype(np.int32), weights)))
        found.append(Estimates.of_legs(by_leg, runners, last_legs))
    means = np.array([each.means for each in found])
    assert means.mean(axis=0) == pytest.approx(truth, abs=0.08)
    assert np.cov(means.T) == pytest.approx(np.mean([each.covariances for each in found], axis=0), rel=0.1, abs=0.06)
    assert means[:, 2].std() < 0.8 * 500**0.5 / 300**0.5  # less than its own deals would give


@pytest.mark.parametrize("auction", ["", "8S 9D 10S"])
def test_by_default_each_cost_is_as_exact_as_its_size_needs(auction):
    best, *others = advisor.advise(HAND, auction=auction).calls
    assert best.merit > max(row.merit for row in others) - 0.5
    assert best.net_error <= 0.25
    assert [row.call for row in others if row.cost_error**2 > allowed_variance(row.cost, 0.25)] == []
    assert [row for row in others if row.call != "coinche"][-1].net_error > 2 * best.net_error


@pytest.mark.slow
@pytest.mark.usefixtures("one_fit")
def test_errors_of_costs_match_their_spread():
    answers = [advisor.advise(MIDDLING, auction="12H", quick=True, seed=seed) for seed in range(80)]
    assert {advice.best for advice in answers} == {"pass"}
    for call in ("13S", "coinche"):
        rows = [advice.call(call) for advice in answers]
        assert 0.8 < spread_over_error([row.cost for row in rows], [row.cost_error for row in rows]) < 1.25


def test_an_error_that_is_asked_for_holds_for_five_calls():
    advice = advisor.advise(HAND, auction="8S", error=0.5)
    assert 0.4 < max(row.net_error for row in advice.calls[:5]) <= 0.5


def test_the_call_asked_about_is_played_in_every_deal():
    plain, asked = advisor.advise(HAND, quick=True), advisor.ask("8C", HAND, quick=True)
    assert asked.question.net_error < 0.7 * plain.call("8C").net_error


def test_neither_threads_nor_drawing_deals_again_change_a_race(monkeypatch):
    answers = [advisor.advise(HAND, auction="8S", quick=True, threads=threads).to_dict() for threads in (1, 2, 5)]
    monkeypatch.setattr(ledger, "_DEALS_KEPT", 0)
    assert answers == [advisor.advise(HAND, auction="8S", quick=True).to_dict()] * 3


def test_a_default_batch_gives_the_quick_answers(blot, tmp_path):
    (hands := tmp_path / "hands.txt").write_text(HAND)
    (row,) = csv.DictReader(io.StringIO(blot("batch", hands).out))
    quick = blot("advise", HAND, "--quick", "--json").json
    assert (row["best"], int(row["deals"])) == (quick["best"], quick["deals"])
    assert float(row["best_net"]) == pytest.approx(quick["calls"][0]["net"], abs=1e-4)
    assert 0.25 < float(row["best_net_error"]) <= 0.4


def test_progress_ends_at_the_whole():
    shares = []
    advisor.advise(HAND, deals=6000, progress=shares.append)
    assert 0 < shares[0] < 0.5
    assert shares == sorted(shares)
    assert shares[-1] == 1
