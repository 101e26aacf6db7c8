import json
from collections import Counter

import numpy as np
import pytest
from click.testing import CliRunner

from advisor import Rules
from advisor.game.calls import Bid, Doubling
from advisor.game.scoring import Bonuses, score
from advisor.players.maxims import Maxims
from benchmarks.arena.cards import blunders, calibration, contracts, policy
from benchmarks.arena.cards.search import Contract, SearchPlayer, open_deal_like
from benchmarks.arena.cards.trials import trials
from benchmarks.reference.open_deal import OpenDeal


def arena(*arguments):
    return CliRunner().invoke(policy.main, [*map(str, arguments), "--jobs", "1", "--json"])


def test_a_player_is_level_with_itself():
    assert json.loads(arena("--against", "policy", "--deals", 20).stdout)["margin"] == 0


def test_the_policy_beats_the_rule_player_and_a_floor_can_fail():
    result = arena("--against", "rule", "--deals", 150, "--floor", 50)
    assert result.exit_code == 1
    assert json.loads(result.stdout)["margin"] > 8


@pytest.mark.parametrize("no_trump", [False, True])
def test_sampled_hands_fit_the_play_and_keep_our_own(no_trump):
    class Checked(SearchPlayer):
        def choose(self, view):
            deal = open_deal_like(view)
            for world in self.worlds(deal, 2).T:
                hands = [self.layout(deal).cards(world[(seat - deal.trick.leader) % 4]) for seat in range(4)]
                for seat, _, card in deal.seen.plays():
                    hands[seat].append(card)
                assert [len(hand) for hand in hands] == [8] * 4
                other = OpenDeal(hands, deal.trump, deal.declarers, deal.rules)
                for _, _, card in deal.seen.plays():
                    other.play(card)
                assert set(other.hands[deal.turn]) == set(deal.hands[deal.turn])
            return Maxims(0).choose(view)

    for trial in trials(8, 1, no_trump):
        assert trial.tricks(Checked(trial.seed)).over


def test_sampled_hands_are_uniform_at_the_first_lead():
    trial = next(trials(1, 2, no_trump=True))
    player = SearchPlayer(trial.seed)
    left = np.hstack([player.worlds(trial.opened())[1] for _ in range(10)])
    counts = Counter(card for bits in left for card in player.layout(trial.opened()).cards(bits))
    assert [count / len(left) for count in counts.values()] == pytest.approx([1 / 3] * 24, abs=0.03)


def test_reports_run_without_outside_data(tmp_path):
    arguments = ["--data", tmp_path / "none", "--deals", 12, "--plot", tmp_path / "plot.png", "--json"]
    result = CliRunner().invoke(calibration.main, list(map(str, arguments)))
    assert list(json.loads(result.stdout)) == ["No-trump"]
    assert (tmp_path / "plot.png").stat().st_size > 1000
    for options in ([], ["--referee", "solver", "--tricks", "4"]):
        arguments = ["--deals", "2", "--jobs", "1", *options]
        assert "lead: " in CliRunner().invoke(blunders.main, arguments).stdout


@pytest.mark.parametrize("source", contracts.SOURCES)
def test_contracts_are_held_against_search_and_a_limit_can_fail(source, monkeypatch):
    monkeypatch.setattr(contracts, "_CHUNK", 8192)
    arguments = f"--source {source} --strain suits --level 15 --deals 6 --chunks 1 --jobs 1 --limit -1 --json"
    result = CliRunner().invoke(contracts.main, arguments.split())
    (row,) = json.loads(result.stdout)
    assert (result.exit_code, row["deals"], row["gap"]) == (1, 6, pytest.approx(row["playout"] - row["search"]))
    assert row["search"] > 0


def test_a_search_that_is_told_the_contract_counts_the_score():
    trial = next(trial for trial in trials(20, 3, no_trump=False) if trial.contract.declarer == 0)
    contract = Contract(Bid(13, trial.contract.bid.strain), Bonuses(20), Bonuses())
    by_points, by_score = (SearchPlayer(trial.seed, told).values(trial.opened()) for told in (None, contract))
    for card, points in by_points.items():
        taken = [{-90: "none", 252: "all"}.get(each, each) for each in points.astype(int).tolist()]
        scores = [score(contract.bid, Doubling.PLAIN, each, *contract[1:], Rules()) for each in taken]
        assert {each.made for each in scores} == {False, True}
        assert by_score[card] - points / 100 == pytest.approx([each.declarers - each.defenders for each in scores])
