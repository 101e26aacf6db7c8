"""Whatever a release's user docs show is still there. More may be added, and figures may change."""

import csv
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
from tests.release.records import FOLDERS, promised, stored
from tests.release.surface import HAND, PLAY, QUICK

PROMISED = promised()

# The docs say that keyword arguments are named as the options are.
SAMPLING = {"rules": "club", "table": "quiet", "deals": 16, "error": 5.0, "seed": 7, "threads": 1, "lang": "en"}
POSITION = {"match_score": (88, 95), "partner": "KH", "left": "7S", "right": "7C", "quick": True}
CALL = {**SAMPLING, **POSITION, "seat": 2, "auction": "8S 9H pass pass 10S", "no_auction": False, "bluffs": True}


def lost(old, new):
    return sorted(set(old) - set(new))


@pytest.mark.parametrize(("part", "entry"), PROMISED)
def test_documented_names(blot, part, entry):
    assert lost(PROMISED[part, entry], surface.PROBES[part](blot, entry)) == []


def test_bad_input_is_a_value_error():
    with pytest.raises(advisor.InputError) as raised:
        advisor.parse_hand("JH")
    assert isinstance(raised.value, ValueError)


@pytest.mark.parametrize(
    ("name", "first"), [("advise", [HAND]), ("ask", ["11H", HAND]), ("review", [HAND]), ("advise_many", [[HAND]])]
)
def test_keywords_of_a_call(name, first):
    answers = getattr(advisor, name)(*first, **CALL, explain=True)
    (advice,) = [answers] if name in ("advise", "ask") else answers
    assert isinstance(advice, advisor.Advice)
    document = advice.to_dict()
    assert (document["seat"], document["seed"], document["match_score"]) == (2, 7, [88, 95])
    assert document["known"] == {"partner": "KH", "left": "7S", "right": "7C"}
    assert document["table"] == "quiet"
    assert advice.explanation is not None


@pytest.mark.parametrize(("flag", "doubling"), [("coinche", "coinched"), ("surcoinche", "surcoinched")])
def test_keywords_of_a_card(flag, doubling):
    deal = {"seat": 1, "contract": "10H", "declarer": "you", flag: True, "played": PLAY["played"], "silent": True}
    asked = advisor.play(HAND, card="9H", **deal, **SAMPLING, **POSITION)
    (reviewed,) = advisor.review(HAND, **deal, **SAMPLING, **POSITION)
    assert (asked.question.card, reviewed.question.card) == ("9H", "JH")
    for advice in (asked, reviewed):
        assert isinstance(advice, advisor.CardAdvice)
        assert (advice.contract, advice.declarer, advice.doubling) == ("10H", "you", doubling)


def test_keywords_and_sources_of_a_report(tmp_path):
    row = {"hand": HAND, "call": "11H"}
    path = tmp_path / "calls.csv"
    path.write_text(f"hand,call\n{HAND},pass\n", "utf-8")
    report = advisor.report(path, row, [str(path), row], **CALL)
    assert isinstance(report, advisor.Report)
    assert (report.rows, report.failed, report.seed) == (4, 0, 7)
    assert report.players[0].mean_win_cost is not None


def test_columns_by_keyword(tmp_path):
    path = tmp_path / "deals.csv"
    path.write_text(f"mine,where,said\n{HAND},2,8S 9H pass pass pass\n", "utf-8")
    columns = {"hand": "mine", "seat": "where", "auction": "said"}
    assert advisor.report(path, columns=columns, deals=16).players[0].calls == 1
    learned = advisor.learn(path, columns="hand=A, seat=B, auction=C", table="quiet", deals=16, seed=7)
    assert isinstance(learned, advisor.Learned)
    assert learned.summary()["auctions"] == 1


def test_rules_and_tables_are_made_as_the_docs_show(tmp_path):
    rules = advisor.Rules("traditional", target=151)
    (tmp_path / "rules.toml").write_text(rules.to_toml(), "utf-8")
    assert advisor.Rules.load(tmp_path / "rules.toml") == rules
    table = advisor.Table(left=advisor.Habits(boldness=2, restraint=0.5))
    (tmp_path / "table.toml").write_text(table.to_toml(), "utf-8")
    assert advisor.Table.load(tmp_path / "table.toml") == table


def test_random_hands():
    hands = [str(hand) for hand in advisor.random_hands(2, where="JH", seed=7)]
    assert ["JH" in hand for hand in hands] == [True, True]
    assert [advice.hand for advice in advisor.advise_many(random=2, where="JH", seed=7, deals=16)] == hands


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
def test_shells(blot, shell):
    assert "_BLOT_COMPLETE" in blot("completion", shell).out


def test_bench_keys(bench, old_files):
    old = json.loads((old_files / "baseline.json").read_bytes())
    assert lost(surface.keys(old), surface.keys(bench("--json").json)) == []


@pytest.mark.parametrize(("release", "name"), stored("compared.json"))
def test_keys_of_a_comparison(bench, old_files, name):
    old, new = (old_files / name).read_bytes(), bench("--compare", "baseline.json", "--json").out
    assert lost(surface.keys(json.loads(old)), surface.keys(json.loads(new))) == []


@pytest.mark.parametrize(("release", "name"), stored("by-*.csv", "features.csv"))
def test_csv_columns_keep_the_order_that_the_docs_give(blot, old_files, name):
    options = ["--features"] if name == "features.csv" else ["--by", Path(name).stem.removeprefix("by-")]
    run = blot("batch", "hands.csv", "--rules", "few-bids.toml", *options, *QUICK)
    old, new = (next(csv.reader(text.splitlines())) for text in (Path(name).read_text("utf-8-sig"), run.out))
    assert new[: len(old)] == old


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
