"""Whatever a release offered is still there. More may be added, and figures may change."""

import json
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest

import advisor
from tests.release import surface
from tests.release.records import FOLDERS, listed, promised, stored
from tests.release.surface import HAND, QUICK

KEYWORD_VALUES = {
    "seat": 2,
    "auction": "8S 9H pass pass 10S",
    "no_auction": False,
    "match_score": (88, 95),
    "partner": "KH",
    "left": "7S",
    "right": "7C",
    "rules": "club",
    "table": "quiet",
    "bluffs": True,
    "played": None,
    "contract": None,
    "declarer": None,
    "coinche": False,
    "surcoinche": False,
    "silent": False,
    "deals": 16,
    "error": 5.0,
    "quick": True,
    "seed": 7,
    "threads": 1,
    "lang": "en",
    "explain": True,
    "progress": lambda _share: None,
}


def lost(old, new):
    return sorted(set(old) - set(new))


def broken(part, name, new):
    """What each release had of an entry that is now lost."""
    return {release: gone for release, old in promised(part)[name].items() if (gone := lost(old, new))}


def keywords(words):
    return {word: KEYWORD_VALUES[word] for word in words}


def test_names():
    assert lost(listed("names"), advisor.__all__) == []
    assert lost(listed("names"), dir(advisor)) == []
    assert issubclass(advisor.InputError, ValueError)


@pytest.mark.parametrize("name", promised("arguments"))
def test_arguments(name):
    new = surface.arguments(surface.functions()[name])
    for release, old in promised("arguments")[name].items():
        assert new["by_place"][: len(old["by_place"])] == old["by_place"], release
        assert lost(old["by_name"], new["by_name"]) == [], release
        assert set(new["required"]) <= set(old["required"]), release


@pytest.mark.parametrize(
    ("name", "first"), [("advise", [HAND]), ("ask", ["11H", HAND]), ("review", [HAND]), ("advise_many", [[HAND]])]
)
def test_keywords(release, name, first):
    words = promised("keywords")[name][release]
    answers = getattr(advisor, name)(*first, **keywords(words))
    (advice,) = [answers] if name in ("advise", "ask") else answers
    assert isinstance(advice, advisor.Advice)
    document = advice.to_dict()
    assert (document["seat"], document["seed"], document["match_score"]) == (2, 7, [88, 95])
    assert document["known"] == {"partner": "KH", "left": "7S", "right": "7C"}
    assert advice.explanation is not None or "explain" not in words


@pytest.mark.parametrize("release", promised("keywords")["report"])
def test_keywords_and_sources_of_a_report(tmp_path, release):
    row, path = {"hand": HAND, "call": "11H"}, tmp_path / "calls.csv"
    path.write_text(f"hand,call\n{HAND},pass\n", "utf-8")
    report = advisor.report(path, row, [str(path), row], **keywords(promised("keywords")["report"][release]))
    assert isinstance(report, advisor.Report)
    assert (report.rows, report.failed, report.seed) == (4, 0, 7)
    assert report.players[0].mean_win_cost is not None


def test_random_hands():
    hands = [str(hand) for hand in advisor.random_hands(2, where="JH", seed=7)]
    assert ["JH" in hand for hand in hands] == [True, True]
    assert [advice.hand for advice in advisor.advise_many(random=2, where="JH", seed=7, deals=16)] == hands


@pytest.mark.parametrize("name", promised("attributes"))
def test_attributes(name):
    thing = surface.objects()[name]
    for release, old in promised("attributes")[name].items():
        assert [attribute for attribute in old if not hasattr(thing, attribute)] == [], release


@pytest.mark.parametrize("command", promised("flags"))
def test_commands_and_their_flags(blot, command):
    assert broken("flags", command, surface.flags(blot, command)) == {}


def test_kinds_of_drill(blot):
    assert lost(listed("drill_kinds"), surface.drill_kinds(blot)) == []


@pytest.mark.parametrize("preset", listed("presets"))
def test_presets(preset):
    assert advisor.Rules.load(preset).base == preset


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
def test_shells(blot, shell):
    assert "_BLOT_COMPLETE" in blot("completion", shell).out


@pytest.mark.parametrize("name", promised("documents"))
def test_json_keys(blot, name):
    assert broken("documents", name, surface.keys(surface.document(blot, name))) == {}


@pytest.mark.parametrize("by", promised("lines"))
def test_json_lines_keys(blot, tmp_path, by):
    assert broken("lines", by, surface.keys(surface.lines(blot, tmp_path, by))) == {}


def test_bench_keys(bench, old_files):
    old = json.loads((old_files / "baseline.json").read_bytes())
    assert lost(surface.keys(old), surface.keys(bench("--json").json)) == []


@pytest.mark.parametrize(("release", "name"), stored("compared.json"))
def test_keys_of_a_comparison(bench, old_files, name):
    old, new = (old_files / name).read_bytes(), bench("--compare", "baseline.json", "--json").out
    assert lost(surface.keys(json.loads(old)), surface.keys(json.loads(new))) == []


@pytest.mark.parametrize("by", promised("columns"))
def test_csv_columns_keep_their_places(blot, tmp_path, by):
    new = surface.columns(blot, tmp_path, by)
    for release, old in promised("columns")[by].items():
        assert new[: len(old)] == old, release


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
        (1, ["report", "hands.csv", *QUICK]),
        (2, ["advise", "JH 9H"]),
        (2, ["advise", HAND, "--partner", "3 aces"]),  # the hand has two
        (2, ["live", "--log", "rules.toml"]),
        (2, ["advise", HAND, "--no-such-flag"]),
        (2, ["batch", "missing.csv"]),
        (2, ["no-such-command"]),
    ],
)
def test_exit_statuses(blot, monkeypatch, tmp_path, status, arguments):
    monkeypatch.chdir(shutil.copytree(FOLDERS["0.1.0"], tmp_path / "old"))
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
