import json
from collections import Counter

import numpy as np
import pytest
from click.testing import CliRunner

from advisor.game.cards import Strain
from benchmarks.arena import blunders, calibration, card_play
from benchmarks.arena.players import PolicyPlayer, play
from benchmarks.arena.search import SearchPlayer
from benchmarks.arena.trial_deals import trial_deals
from benchmarks.reference.play import Deal


def arena(*arguments):
    return CliRunner().invoke(card_play.main, [*map(str, arguments), "--json"])


def test_a_player_is_level_with_itself():
    assert json.loads(arena("--against", "policy", "--deals", 20).stdout)["margin"] == 0


def test_the_policy_beats_the_rule_player_and_a_floor_can_fail():
    result = arena("--against", "rule", "--deals", 150, "--floor", 50)
    assert result.exit_code == 1
    assert json.loads(result.stdout)["margin"] > 8


@pytest.mark.parametrize("no_trump", [False, True])
def test_sampled_hands_fit_the_play_and_keep_our_own(no_trump):
    class Checked(SearchPlayer):
        def choose(self, deal):
            for world in self.sampled_hands(deal).T[:2]:
                hands = [self.layout.cards(bits) for bits in world]
                assert [len(hand) for hand in hands] == [8] * 4
                other = Deal(hands, deal.trump, deal.declarers)
                for card in self.plays:
                    other.play(card)
                assert set(other.hands[deal.turn]) == set(deal.hands[deal.turn])
            return PolicyPlayer.choose(self, deal)

    for trial in trial_deals(8, 1, no_trump):
        player = Checked(trial)
        play(trial, player, player)


def test_sampled_hands_are_uniform_at_the_first_lead():
    trial = next(trial_deals(1, 2, no_trump=True))
    player = SearchPlayer(trial)
    left = np.hstack([player.sampled_hands(Deal(trial.hands, Strain.NT, 0))[1] for _ in range(10)])
    counts = Counter(card for bits in left for card in player.layout.cards(bits))
    assert [count / len(left) for count in counts.values()] == pytest.approx([1 / 3] * 24, abs=0.03)


def test_reports_run_without_outside_data(tmp_path):
    arguments = ["--data", tmp_path / "none", "--deals", 12, "--plot", tmp_path / "plot.png", "--json"]
    result = CliRunner().invoke(calibration.main, list(map(str, arguments)))
    assert list(json.loads(result.stdout)) == ["No-trump"]
    assert (tmp_path / "plot.png").stat().st_size > 1000
    assert "lead: " in CliRunner().invoke(blunders.main, ["--deals", "2"]).stdout
