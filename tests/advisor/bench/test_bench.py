import copy
import json

import pytest

from advisor.bench import measure
from advisor.bench.signature import signature
from tests.helpers import ROOT, python

BASELINE = json.loads((ROOT / "benchmarks/baseline.json").read_text())


@pytest.mark.parametrize("threads", [1, 3])
def test_the_signature_is_the_baselines(threads):
    assert signature(threads) == BASELINE["signature"]


@pytest.mark.slow
def test_the_signature_is_the_same_on_a_generic_cpu():
    code = "from advisor.bench.signature import signature; print(signature(1))"
    assert python("-c", code, NUMBA_CPU_NAME="generic").out.strip() == BASELINE["signature"]


def test_a_real_report(blot, monkeypatch):
    monkeypatch.setattr(measure, "_QUICK_ROUNDS", 1)
    report = blot("bench", "--quick", "--json", "--threads", 3).json
    assert (report.keys(), report["signature"]) == (BASELINE.keys(), BASELINE["signature"])
    assert report["speeds"]["auction"]["all_threads"]["threads"] == 3


@pytest.fixture
def gate(blot, monkeypatch, tmp_path):
    """Compares the committed report with a changed copy, so that no test depends on a clock."""
    monkeypatch.setattr(measure, "measure", lambda *_: BASELINE)

    def run(*options, faster=1, **changes):
        stored = copy.deepcopy(BASELINE) | changes
        stored["speeds"]["auction"]["one_thread"]["deals_ratio"] *= faster
        (tmp_path / "old.json").write_text(json.dumps(stored), "utf-16")
        return blot("bench", "--compare", tmp_path / "old.json", *options)

    return run


def test_the_gate(gate):
    other = {"name": "other", "vector_bits": 128}
    assert gate(faster=1.2).status == gate("--tolerance", 0.6, faster=2).status == 0
    assert gate("--speed-only", signature="00").status == 0
    slow, changed, elsewhere = gate("--markdown", faster=2), gate(signature="00", cpu=other), gate(cpu=other, faster=9)
    assert (slow.status, changed.status, elsewhere.status) == (1, 1, 0)
    assert "- FAILED: auction deals: 50%" in slow.out
    assert "results have changed" in changed.err
    assert "another kind of CPU" in elsewhere.err
    assert gate("--speed-only", cpu=other).refused("nothing")


def test_a_slow_moment_is_measured_again_and_the_outcome_is_in_the_json(blot, monkeypatch):
    slow = copy.deepcopy(BASELINE)
    slow["speeds"]["auction"]["one_thread"]["deals_ratio"] /= 2

    def outcome(*reports):
        waiting = iter(reports)
        monkeypatch.setattr(measure, "measure", lambda *_: next(waiting))
        run = blot("bench", "--json", "--compare", ROOT / "benchmarks/baseline.json")
        comparison = json.loads(run.out)["comparison"]
        return run.status, comparison["passed"], comparison["measurements"]

    assert outcome(BASELINE) == (0, True, 1)
    assert outcome(slow, BASELINE) == (0, True, 2)
    assert outcome(slow, slow, slow) == (1, False, 3)
    assert outcome(slow | {"signature": "00"}) == (1, False, 1)


def test_bad_baselines(gate, blot, tmp_path):
    assert gate(format=2).refused("newer")
    assert gate(faster=0).refused("damaged")
    assert gate(signature=None).refused("damaged")
    assert gate("--tolerance", 1).refused("tolerance")
    assert blot("bench", "--compare", tmp_path / "none.json").refused("Cannot read")
