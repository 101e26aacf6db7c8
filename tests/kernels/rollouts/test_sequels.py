"""What the kernel makes of finished auctions, held against the same sums in plain NumPy."""

import numpy as np
import pytest

from advisor import Rules
from advisor.analysis.calls.merit import mixed
from advisor.analysis.encoding import match_chances_of
from kernels.results.match import OUTSIDE_A_MATCH, MatchState
from kernels.rollouts.outcomes import Outcomes
from kernels.rollouts.sequels import DealFigures, Ending, continuations_of
from kernels.sampling.keeping import MAX_WEIGHT

CALLS = 3
DEALS = 300


def any_outcomes(dice):
    """With spare columns, as kernels pad them."""
    score = (0, 90)
    bounds = Outcomes(score, score, (-1, 2), (8, 10), (0, 2), (0, 3), score, score)
    return np.array([dice.integers(*each, CALLS * DEALS + 7) for each in bounds], np.int32)


def ending_of(start, end):
    if end.doubling and not start.doubling:
        return Ending.THEY_COINCHE if end.we_declare else Ending.WE_COINCHE
    if end.contract != start.contract:
        return Ending.WE_BID_ON if end.we_declare else Ending.THEY_BID_ON
    return Ending.STANDS


@pytest.mark.parametrize("standing", [None, ((10, 60), True, False), ((88, 95), False, True)])
def test_each_calls_figures_and_sums(standing):
    dice = np.random.default_rng(1)
    match = standing and MatchState(match_chances_of(Rules()), *standing)
    starts = any_outcomes(dice)
    ends = any_outcomes(dice)
    weights = dice.integers(1, MAX_WEIGHT + 1, DEALS, np.int32)

    def net(outcomes):
        return (outcomes.us - outcomes.them).astype(np.int64)

    def win(outcomes):
        return match.chances(*outcomes[:3]).astype(np.int64) if match else np.zeros(DEALS)

    for call, found in enumerate(continuations_of(CALLS, starts, ends, weights, match or OUTSIDE_A_MATCH)):
        start, end = (Outcomes(*each[:, call * DEALS : (call + 1) * DEALS]) for each in (starts, ends))
        merit, win_merit = (np.rint(mixed(worth(end), worth(start))) for worth in (net, win))
        assert np.array_equal(found.figures, DealFigures(net(end), merit, win(end), win_merit))
        assert np.array_equal(found.outcomes, end)

        by_deal = (map(Outcomes._make, np.transpose(each)) for each in (start, end))
        endings = np.array(list(map(ending_of, *by_deal)))
        assert set(endings) == set(Ending)
        assert np.array_equal(found.sums.endings, np.bincount(endings, weights))

        plain = end._replace(us=end.us_if_plain, them=end.them_if_plain)
        of_their_coinches = weights * (endings == Ending.THEY_COINCHE)
        assert found.sums.net_from_coinches == (net(end) - net(plain)) @ of_their_coinches
        assert found.sums.win_from_coinches == (win(end) - win(plain)) @ of_their_coinches
        assert found.sums.win_if_last == win(start) @ weights
