"""Whatever 0.1.0 offered is still there. More may be added, and figures may change."""

import json
import signal
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest

import advisor
from tests.release import surface
from tests.release.surface import HAND, QUICK

OLD = json.loads((Path(__file__).parent / "0.1.0/surface.json").read_text("utf-8"))

KEYWORD_VALUES = {
    "seat": 2,
    "auction": "8S 9H pass pass 10S",
    "no_auction": False,
    "match_score": (88, 95),
    "partner": "KH",
    "left": "7S",
    "right": "7C",
    "rules": "club",
    "deals": 16,
    "error": 5.0,
    "seed": 7,
    "threads": 1,
    "lang": "en",
    "progress": lambda _share: None,
}


def lost(old, new):
    return sorted(set(old) - set(new))


def test_names():
    assert lost(OLD["names"], advisor.__all__) == []
    assert lost(OLD["names"], dir(advisor)) == []
    assert issubclass(advisor.InputError, ValueError)


@pytest.mark.parametrize("name", OLD["arguments"])
def test_arguments(name):
    old, new = OLD["arguments"][name], surface.arguments(surface.functions()[name])
    assert new["by_place"][: len(old["by_place"])] == old["by_place"]
    assert lost(old["by_name"], new["by_name"]) == []
    assert set(new["required"]) <= set(old["required"])


@pytest.mark.parametrize(
    ("name", "first"), [("advise", [HAND]), ("ask", ["11H", HAND]), ("review", [HAND]), ("advise_many", [[HAND]])]
)
def test_keywords(name, first):
    answers = getattr(advisor, name)(*first, **{word: KEYWORD_VALUES[word] for word in OLD["keywords"][name]})
    (advice,) = [answers] if name in ("advise", "ask") else answers
    assert isinstance(advice, advisor.Advice)
    document = advice.to_dict()
    assert (document["seat"], document["seed"], document["match_score"]) == (2, 7, [88, 95])
    assert document["known"] == {"partner": "KH", "left": "7S", "right": "7C"}


@pytest.mark.parametrize("name", OLD["attributes"])
def test_attributes(name):
    thing = surface.objects()[name]
    assert [attribute for attribute in OLD["attributes"][name] if not hasattr(thing, attribute)] == []


@pytest.mark.parametrize("command", OLD["flags"])
def test_commands_and_their_flags(blot, command):
    assert lost(OLD["flags"][command], surface.flags(blot, command)) == []


@pytest.mark.parametrize("preset", OLD["presets"])
def test_presets(preset):
    assert advisor.Rules.load(preset).base == preset


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
def test_shells(blot, shell):
    assert "_BLOT_COMPLETE" in blot("completion", shell).out


@pytest.mark.parametrize("name", OLD["documents"])
def test_json_keys(blot, name):
    assert lost(OLD["documents"][name], surface.keys(surface.document(blot, name))) == []


@pytest.mark.parametrize("by", OLD["lines"])
def test_json_lines_keys(blot, tmp_path, by):
    assert lost(OLD["lines"][by], surface.keys(surface.lines(blot, tmp_path, by))) == []


def test_bench_keys(bench, old_files):
    old = json.loads((old_files / "baseline.json").read_bytes())
    assert lost(surface.keys(old), surface.keys(bench("--json").json)) == []


@pytest.mark.parametrize("by", OLD["columns"])
def test_csv_columns_keep_their_places(blot, tmp_path, by):
    old = OLD["columns"][by]
    assert surface.columns(blot, tmp_path, by)[: len(old)] == old


def test_workbook_columns_keep_their_places(blot, old_files):
    blot("batch", "hands.csv", "--rules", "few-bids.toml", "-o", "new.xlsx", *QUICK)
    old, new = (next(openpyxl.load_workbook(name).active.values) for name in ("by-hand.xlsx", "new.xlsx"))
    assert new[: len(old)] == old


@pytest.mark.parametrize(
    ("status", "arguments"),
    [
        (0, ["--version"]),
        (0, ["advise", HAND, *QUICK]),
        (0, ["ask", "24C", HAND, *QUICK]),  # whatever the verdict
        (0, ["score", "16H", "--points", 20]),
        (0, ["batch", "--random", 2, *QUICK]),
        (1, ["batch", "hands.csv", *QUICK]),
        (2, ["advise", "JH 9H"]),
        (2, ["advise", HAND, "--no-such-flag"]),
        (2, ["batch", "missing.csv"]),
        (2, ["no-such-command"]),
    ],
)
def test_exit_statuses(blot, old_files, status, arguments):
    assert blot(*arguments).status == status


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_exit_status_after_ctrl_c():
    with subprocess.Popen(
        [sys.executable, "-m", "advisor", "batch", "--random", "1000000", "--no-auction", *map(str, QUICK)],
        cwd=Path(advisor.__file__).parents[1],
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            assert process.stdout.readline()
            process.send_signal(signal.SIGINT)
            process.communicate(timeout=60)
        finally:
            process.kill()
    assert process.returncode == 130
