"""Logs that `live` and `drill` kept in each release still open whole, and still take new rows."""

import csv
import json
from collections import Counter
from pathlib import Path

import pytest

from tests.release.records import stored
from tests.release.surface import EVENING, EVENING_WITH_CARDS, HAND, QUICK, WILD

LIVE_LOGS, DRILL_LOGS = stored("live*"), stored("drill*")


def table(name):
    """The rows, under headings in lower case, and without the mark that guards a formula."""
    if name.endswith(".jsonl"):
        return [json.loads(line) for line in Path(name).read_bytes().splitlines()]
    separator = ";" if "semicolons" in name else "\t" if "tabs" in name else ","
    with open(name, encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file, delimiter=separator, strict=True))
    return [{column.lower(): (cell or "").removeprefix("'") for column, cell in row.items()} for row in rows]


def decisions(row):
    """Each call that a row holds, after the calls before it."""
    calls = row["auction"].split()
    if "call" in row:
        return [(calls, row["call"])]
    return [(calls[:turn], calls[turn]) for turn in range(int(row["seat"]) - 1, len(calls), 4)]


def described(line, other):
    return ", ".join(filter(None, [line["known"].get(other), *line["conditions"].get(other, [])]))


def add(blot, name, *arguments, typed):
    """The one row that a command adds to a log. The header gains columns, and all else must stay byte for byte."""
    (header, body), rows = Path(name).read_bytes().split(b"\n", 1), table(name)
    assert blot(*arguments, "--log", name, *QUICK, typed=typed).status == 0
    new_header, new_body = Path(name).read_bytes().split(b"\n", 1)
    assert new_header.replace(b'"', b"").startswith(header.replace(b'"', b"").rstrip())
    assert new_body.startswith(body)
    *old, new = table(name)
    assert filled(old) == filled(rows)
    report = blot("report", name, "--json", *QUICK).json
    assert (report["rows"], report["failed"]) == (len(rows) + 1, 0)
    return {column: cell for column, cell in new.items() if cell}


@pytest.mark.parametrize(("release", "name"), LIVE_LOGS + DRILL_LOGS)
def test_a_batch_reads_every_call_and_cell(blot, old_files, name):
    run = blot("batch", name, "--by", "call" if name.startswith("live") else "hand", "--format", "jsonl", *QUICK)
    assert run.status == 0, run.err
    expected = [(row, decision) for row in table(name) for decision in decisions(row)]
    for line, (row, decision) in zip(map(json.loads, run.out.splitlines()), expected, strict=True):
        assert {column.lower(): cell for column, cell in line["input"].items()} == row
        assert (line["auction"], line["question"]["call"]) == decision
        assert ":".join(map(str, line["match_score"] or [])) == row.get("match_score", "")
        for other in ("partner", "left", "right"):
            assert described(line, other) == row.get(other, "")


@pytest.mark.parametrize(("release", "name"), LIVE_LOGS + DRILL_LOGS)
def test_a_report_counts_every_call_for_its_player(blot, old_files, name):
    rows, report = table(name), blot("report", name, "--json", *QUICK).json
    assert (report["rows"], report["failed"]) == (len(rows), 0)
    calls = Counter(row.get("player", "") for row in rows for _decision in decisions(row))
    assert {player["player"]: player["calls"] for player in report["players"]} == calls


@pytest.mark.parametrize(("release", "name"), LIVE_LOGS)
def test_live_adds_to_an_old_log(blot, old_files, name):
    new = add(blot, name, "live", "--match-score", "1:2", typed=f"{HAND}\npass\nundo\n8H 9S\n")
    expected = {"hand": "AS 10S AH JH 9H 7H KD 8C", "seat": "1", "auction": "8H 9S", "match_score": "1:2"}
    assert new == expected | {"house_rules": "club", "blot_source": "live"}


@pytest.mark.parametrize(("release", "name"), DRILL_LOGS)
def test_a_drill_adds_to_an_old_log(blot, old_files, name):
    options = ("--player", "Ani", "--rounds", 1, "--kind", "overcall", "--seed", 1)
    new = add(blot, name, "drill", *options, typed=f"{WILD}\n")
    assert new.keys() == {"player", "hand", "seat", "auction", "call", "house_rules", "blot_source"}
    assert (new["player"], new["call"]) == ("Ani", WILD)


@pytest.mark.parametrize(("release", "name"), stored("live.csv"))
def test_the_same_lines_log_the_same_deals(blot, old_files, name):
    run = blot("live", "--log", "new.csv", *QUICK, typed=EVENING)
    assert (run.status, run.err) == (0, "")
    old = table(name)
    assert [list(row.items())[: len(old[0])] for row in table("new.csv")] == [list(row.items()) for row in old]


def filled(rows):
    return [{column: cell for column, cell in row.items() if cell} for row in rows]


@pytest.mark.parametrize(("release", "name"), stored("cards-*"))
def test_a_batch_reads_every_card_and_cell(blot, old_files, name):
    run = blot("batch", name, "--by", "card", "--format", "jsonl", *QUICK)
    assert run.status == 0, run.err
    graded = [line for line in map(json.loads, run.out.splitlines()) if "question" in line]
    # The cards that were not forced, by their turn in the deal.
    turns = [5, 2] if "drill" in name else [1, 5, 9, 13, 17, 23, 25, 3, 5]
    assert [line["card_turn"] for line in graded] == turns
    for line in graded:
        assert filled([line["input"]])[0] in filled(table(name))
        assert [*line["played"], line["question"]["card"]] == line["input"]["played"].split()[: line["card_turn"]]
    report = blot("report", name, "--json", *QUICK).json
    assert (report["rows"], report["failed"]) == (len(table(name)), 0)
    assert report["players"][0]["cards"]["cards"] == len(turns)


@pytest.mark.parametrize(("release", "name"), stored("cards-live*"))
def test_a_table_is_learned_from_every_deal(blot, old_files, name):
    learned = blot("learn", name, "--json", *QUICK).json
    assert (learned["auctions"], learned["failed"]) == (len(table(name)), 0)


@pytest.mark.parametrize(("release", "name"), stored("cards-*"))
def test_a_log_with_cards_keeps_every_cell_and_takes_new_rows(blot, old_files, name):
    old = filled(table(name))
    if "drill" in name:
        run = blot("drill", "--log", name, "--rounds", 1, "--kind", "overcall", "--seed", 1, *QUICK, typed="pass\n")
    else:
        run = blot("live", "--log", name, *QUICK, typed=EVENING_WITH_CARDS)
    assert run.status == 0, run.err
    rows = filled(table(name))
    assert rows[: len(old)] == old
    if "drill" in name:
        assert [row["call"] for row in rows[len(old) :]] == ["pass"]
    else:
        assert [row.get("played") for row in rows[len(old) :]] == [row.get("played") for row in old]
    assert blot("report", name, "--json", *QUICK).json["failed"] == 0
