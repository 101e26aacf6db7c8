"""When one deal takes both sides to the target, and the contract decides the match."""

import pytest

import advisor
from advisor import Rules
from advisor.analysis.encoding import model_of
from advisor.notation import parse_auction
from benchmarks.arena.board import Board
from kernels.results.match import CERTAIN, WON, MatchState, solve_match
from kernels.rollouts.outcomes import final_outcomes
from kernels.simd.arrays import words
from tests.helpers import MIDDLING
from tests.kernels.auction_states import state_of


def test_the_table_follows_the_edges():
    # The side that speaks first always makes its contract, and scores less than the defenders.
    scores = words([10]), words([12])
    by_total, by_contract = solve_match(*scores, 20), solve_match(*scores, 20, words([1]))
    assert (by_total[15, 15], by_contract[15, 15]) == (0, WON)
    assert (by_total[9, 15], by_contract[9, 15]) == (0, 0)  # only they get there


def test_only_a_deal_that_takes_both_there_is_decided_so():
    table = solve_match(words([10, 0]), words([0, 10]), 101)
    ours, theirs, won = words([4, 20, 4, 2]), words([45, 41, 42, 45]), words([1, -1, 1, 1])
    assert list(MatchState(table, (98, 60), True, by_contract=True).chances(ours, theirs, won) / CERTAIN) == [
        1,
        0,
        1,
        0,
    ]
    assert list(MatchState(table, (98, 60), True).chances(ours, theirs, won) / CERTAIN) == [0, 1, 0.5, 0]


@pytest.mark.parametrize("calls", ["8H pass pass pass", "pass 9S coinche pass pass pass", "pass pass pass pass"])
def test_the_kernel_knows_who_won_the_contract(calls):
    rules = Rules()
    auction = parse_auction(calls, rules)
    for board in (Board(rules, seed) for seed in range(30)):
        side = auction.bidder % 2
        expected = auction.bid and (1 if board.score(auction.bid, side).made == (side == 0) else -1)
        assert final_outcomes(model_of(rules), state_of(board, auction), board.played)[2, 0] == (expected or 0)


@pytest.mark.parametrize("before", ["", "pass"])
def test_at_100_all_the_match_is_the_contract_from_either_side(before):
    # Defenders who fail to beat a plain contract nearly always score, and so reach the target too.
    rules = Rules(both_reach_target="contract", max_bid=8)
    advice = advisor.advise(MIDDLING, auction=f"{before} 8H pass pass", match_score="100:100", deals=4000, rules=rules)
    assert advice.call("pass").win_chance == pytest.approx(advice.call("coinche").win_chance)
    assert advice.call("pass").win_chance < 0.5
