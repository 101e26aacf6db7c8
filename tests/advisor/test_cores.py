"""How many cores the defaults count on."""

import os

import pytest

from advisor import parallel
from advisor.question.sampling import Sampling

QUOTA = "cpu/cpu.cfs_quota_us"
PERIOD = "cpu/cpu.cfs_period_us"


@pytest.mark.parametrize(
    ("files", "threads"),
    [
        ({}, 64),
        ({"cpu.max": "max 100000"}, 64),
        ({"cpu.max": "200000 100000"}, 2),
        ({"cpu.max": "50000 100000"}, 1),
        ({"cpu.max": "12800000 100000"}, 64),
        ({QUOTA: "-1", PERIOD: "100000"}, 64),
        ({QUOTA: "250000", PERIOD: "100000"}, 3),
    ],
)
def test_the_default_keeps_to_a_containers_quota(monkeypatch, tmp_path, files, threads):
    (tmp_path / "cpu").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(text + "\n")
    monkeypatch.setattr(parallel, "_CGROUPS", tmp_path)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _process: range(64), raising=False)
    assert Sampling.read().threads == threads
