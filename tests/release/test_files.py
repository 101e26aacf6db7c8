"""Files that each release wrote still open whole."""

import csv
import json
import tomllib
from pathlib import Path

import pytest

import advisor
from tests.release.records import stored
from tests.release.surface import HAND, QUICK

SAME_OPTIONS = ("--rules", "few-bids.toml", *QUICK)
BAD_HAND = "JH 9H"


def table(name):
    with open(name, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.suffix != ".blot-lock"}


def test_a_rules_file_keeps_every_setting(blot, old_files):
    old = tomllib.loads(Path("rules.toml").read_text("utf-8"))
    new = tomllib.loads(blot("rules", "rules.toml").out)
    assert {key: new.get(key) for key in old} == old
    assert advisor.Rules.load("rules.toml") == advisor.Rules(**old)
    assert blot("advise", HAND, "--rules", "rules.toml", "--json", *QUICK).json["rules"]["target"] == 151


@pytest.mark.parametrize(("release", "name"), stored("table-*.toml"))
def test_a_table_file_keeps_every_habit(blot, old_files, name):
    old = tomllib.loads(Path(name).read_text("utf-8"))
    new = blot("advise", HAND, "--table", name, "--json", *QUICK).json["table"]
    for other in ("partner", "left", "right"):
        assert {habit: new[other].get(habit) for habit in old[other]} == old[other]


@pytest.mark.parametrize(
    ("name", "copies"),
    [
        ("by-hand.csv", [1, 1, 1, 1]),
        ("by-hand.jsonl", [1, 1, 1, 1]),
        ("by-hand.xlsx", [1, 1, 1, 1]),
        ("by-strain.csv", [5, 1, 5, 5]),
        ("by-call.csv", [1, 1, 1, 1]),
    ],
)
def test_output_fed_back_keeps_every_row_and_cell(blot, old_files, name, copies):
    by = Path(name).stem.removeprefix("by-")
    rows = [row for row, count in zip(table("hands.csv"), copies, strict=True) for _ in range(count)]
    if by == "call":
        rows = [row | {"call": call} for row, call in zip(rows, ["9H", "", "8H", "pass"], strict=True)]

    run = blot("batch", name, "--by", "call" if by == "call" else "hand", "--format", "jsonl", *SAME_OPTIONS)
    lines = [json.loads(line) for line in run.out.splitlines()]
    assert run.status == 1
    assert [{column: line["input"].get(column) for column in rows[0]} for line in lines] == rows
    assert ["problem" in line for line in lines] == [row["hand"] == BAD_HAND for row in rows]


@pytest.mark.parametrize("name", ["by-hand.csv", "by-hand.jsonl", "by-hand.xlsx"])
def test_output_fed_back_gives_the_table_that_its_input_gives(blot, old_files, name):
    blot("batch", "hands.csv", "-o", "first.csv", *SAME_OPTIONS)
    blot("batch", name, "-o", "again.csv", *SAME_OPTIONS)
    # A problem names its line, which a cell of two lines moves in CSV alone.
    first, again = (
        [list((row | {"problem": bool(row["problem"])}).items()) for row in table(output)]
        for output in ("first.csv", "again.csv")
    )
    assert len(first) == 4
    assert again == first


@pytest.mark.parametrize(("release", "name"), stored("features.csv"))
def test_features_fed_back_are_replaced(blot, old_files, name):
    blot("batch", name, "--features", "-o", "again.csv", *SAME_OPTIONS)
    old, again = table(name), table("again.csv")
    assert [column for column in again[0] if column.startswith("input_")] == []
    # Which suit is best is the guide's opinion, and the other features are facts of the hand.
    features = list(old[0])[list(old[0]).index("spades_length") :]
    facts = [*table("hands.csv")[0], *(column for column in features if not column.startswith("best_"))]
    assert [[row[column] for column in facts] for row in again] == [[row[column] for column in facts] for row in old]


@pytest.mark.parametrize("name", ["cut.csv", "cut.jsonl"])
def test_output_cut_short_keeps_its_whole_rows(blot, old_files, name):
    run = blot("batch", name, "--format", "jsonl", *SAME_OPTIONS)
    *whole, cut = map(json.loads, run.out.splitlines())
    rows = table("hands.csv")[:2]
    assert [{column: line["input"].get(column) for column in rows[0]} for line in whole] == rows
    assert "problem" in cut


@pytest.mark.parametrize("name", ["cut.csv", "cut.jsonl"])
def test_resuming_another_versions_run_is_refused(blot, old_files, name):
    command, before = ("batch", "hands.csv", "-o", name, *SAME_OPTIONS), contents(old_files)
    assert blot(*command, "--resume").refused(name, "version", "--force")
    assert contents(old_files) == before

    assert blot(*command, "--force").status == 1  # the bad row
    assert "the last row" in Path(name).read_text("utf-8")


@pytest.mark.parametrize(("release", "name"), stored("baseline.json", "compared.json"))
def test_a_baseline_is_compared(bench, old_files, name):
    old = json.loads(Path(name).read_bytes())
    run = bench("--compare", name, "--json")
    new = json.loads(run.out)
    if new["signature"] != old["signature"]:
        assert run.status == 1
        assert old["signature"] in run.err
    else:
        assert "unchanged" in run.err

    # Its speeds count only on its own kind of CPU. No machine reaches these.
    old["cpu"] = new["cpu"]
    for speeds in old["speeds"].values():
        speeds["one_thread"] |= {"deals_ratio": 1e12, "answers_ratio": 1e12}
    Path("faster.json").write_text(json.dumps(old))
    run = bench("--compare", "faster.json", "--speed-only")
    assert run.status == 1
    assert run.err.count("FAILED") >= 4
