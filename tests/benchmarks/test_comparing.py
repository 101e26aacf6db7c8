import json
import statistics

import pytest
from click.testing import CliRunner

from advisor import Rules
from advisor.players.strengths import STRENGTHS
from advisor.question.reading import Told
from benchmarks.arena import compare, strengths
from benchmarks.arena.bidding import duel
from benchmarks.arena.board import Board
from benchmarks.arena.outside import release
from benchmarks.arena.seating import at_the_end


def run(command, *arguments):
    return CliRunner().invoke(command.main, [*map(str, arguments), "--json"])


def saved(path, player, deals, seed=1):
    run(duel, "--player", player, "--against", "bold", "--deals", deals, "--seed", seed, "--jobs", 1, "--save", path)
    return json.loads(path.read_text())["margins"]


def test_runs_are_compared_on_the_deals_that_they_share(tmp_path):
    new = saved(tmp_path / "new", "network", 20)
    old = saved(tmp_path / "old", "timid", 30)
    differences = [ours - theirs for ours, theirs in zip(new, old[:20], strict=True)]
    found = json.loads(run(compare, tmp_path / "new", tmp_path / "old").stdout)
    assert found["deals"] == 20
    assert found["margin"] == pytest.approx(statistics.fmean(differences))
    assert found["error"] == pytest.approx(statistics.stdev(differences) / 20**0.5)
    assert found["error"] > 0


def test_other_deals_and_unfinished_runs_are_refused(tmp_path):
    saved(tmp_path / "new", "network", 2)
    saved(tmp_path / "old", "network", 2, seed=2)
    (tmp_path / "empty").touch()
    assert "seed is 1 and 2" in run(compare, tmp_path / "new", tmp_path / "old").stderr
    assert "not a finished run" in run(compare, tmp_path / "new", tmp_path / "empty").stderr


def test_a_strength_is_level_with_itself_and_beats_the_one_below():
    def margin(against, deals):
        return json.loads(run(strengths, "--against", against, "--deals", deals, "--jobs", 1).stdout)["margin"]

    assert margin("club", 5) == 0
    assert margin("beginner", 100) > 0


def test_a_release_is_told_just_what_the_seat_knows():
    for seed in range(15):
        deal = at_the_end(Board(Rules(), seed).deal, [STRENGTHS["club"](seed)])
        for view, _action in deal.decisions(seed % 4):
            question = release.question_about(view)
            told = Told.of(question.pop("hand"), question)
            read = told.turn_to_play() if view.contract else told.turn_to_call()
            assert (read.hands, read.actions) == (view.hands, view.actions)
            for seat in range(4):
                assert read.described(seat).cards == view.described(seat).cards
                assert set(read.described(seat).conditions) >= set(view.described(seat).conditions)
