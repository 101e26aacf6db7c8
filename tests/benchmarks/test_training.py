import numpy as np
import pytest
from click.testing import CliRunner

from advisor import Rules
from benchmarks.arena.bidding import duel, truth


@pytest.fixture
def schedule(monkeypatch):
    """The training, made small."""
    pytest.importorskip("jax")
    from benchmarks.training import schedule

    monkeypatch.setattr(schedule, "_HOUSES_A_ROUND", 2)
    monkeypatch.setattr(schedule, "_TEST_DEALS", 3000)
    monkeypatch.setattr(schedule, "_ROUNDING_DEALS", 10_000)
    return schedule


@pytest.mark.slow
def test_training_beats_the_natural_bidders(schedule, tmp_path):
    start, end = schedule.train(3, 130, 130, tmp_path / "whole")
    before, after = (schedule.margin_over_naturals(each.weights, Rules()) for each in (start, end))
    assert after > max(before + 10, 0)
    narrow = schedule.finished(end)
    assert [layer.weights.dtype for layer in narrow] == [np.int16, np.int8, np.int8, np.int8]
    assert schedule.margin_over_naturals(narrow, Rules()) == pytest.approx(after, abs=0.5)


@pytest.mark.slow
def test_training_resumes_to_the_same_weights(schedule, tmp_path):
    *_, end = schedule.train(3, 4, 2, tmp_path / "whole")
    broken = schedule.train(3, 4, 2, tmp_path / "broken")
    assert [next(broken).rounds, next(broken).rounds] == [0, 2]
    first, resumed = schedule.train(3, 4, 2, tmp_path / "broken")
    assert first.rounds == 2
    for layer, again in zip(end.weights, resumed.weights, strict=True):
        assert np.array_equal(layer.weights, again.weights)
    with pytest.raises(ValueError, match="another training"):
        next(schedule.train(4, 4, 2, tmp_path / "broken"))


@pytest.mark.parametrize("options", [["--alone"], ["--against", "bold", "--control", "9"], ["--against", "scoreless"]])
def test_the_arena_holds_a_floor(options, tmp_path):
    (short := tmp_path / "short.toml").write_text("target = 41")
    arguments = ["--deals", "3", "--jobs", "1", "--floor", "99", "--rules", str(short), *options]
    result = CliRunner().invoke(duel.main, arguments)
    assert (result.exit_code, "below its floor" in result.stderr) == (1, True), result.exception


@pytest.mark.parametrize("check", truth.CHECKS)
def test_the_checks_of_truth_report(check, monkeypatch):
    monkeypatch.setattr(truth, "_MANY_DEALS", 4000)
    result = CliRunner().invoke(truth.main, [check, "--deals", "2", "--jobs", "1"])
    assert " ± " in result.stdout, result.exception
