"""A log is only added to, and its rows say all that was known, and when."""

import csv
import errno
import io
import json
import os
import shlex
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from unittest.mock import Mock

import pytest

import advisor
from advisor import InputError, Rules
from advisor.game.moves import Result, Scores
from advisor.live.keeper import Keeper
from advisor.logs.log import Columns, Log
from advisor.logs.rows import DEAL_COLUMNS
from advisor.saved.debts import Debts
from advisor.saved.games import Games
from advisor.sheets.readers.source import open_sheet
from tests.advisor.play.deal import AUCTION, HANDS, PLAYED, TRICKS
from tests.helpers import HAND, ROOT

COLUMNS = Columns(("hand", "auction"), {})
ONE, TWO = {"hand": "one", "auction": "8S, pass"}, {"hand": "two", "auction": "9H"}
BID = (HANDS[0], AUCTION)
HEADER = ",".join(DEAL_COLUMNS.required)


def rows_in(path, **dialect):
    text = path.read_text("utf-8-sig")
    if path.suffix == ".jsonl":
        return list(map(json.loads, text.splitlines()))
    return list(csv.DictReader(io.StringIO(text), **dialect))


@pytest.fixture
def log(tmp_path):
    return tmp_path / "log.csv"


@pytest.fixture
def logged(live):
    def run(path, *lines, options=()):
        assert live(lines, "--log", path, "--json", "--deals", 2, *options).status == 0
        return rows_in(path)

    return run


def test_what_others_wrote_stays(log):
    Log(log, COLUMNS).add([ONE])
    ours = Log(log, COLUMNS)
    log.write_bytes(before := log.read_bytes() + b"typed by hand,pass")
    ours.add([TWO])
    assert rows_in(log) == [ONE, {"hand": "typed by hand", "auction": "pass"}, TWO]
    assert log.read_bytes().startswith(before)
    assert list(log.parent.iterdir()) == [log]


def test_it_follows_a_header_that_a_spreadsheet_saved(log):
    log.write_text("Note;Auction;Hand\r\n", "utf-8-sig", newline="")
    Log(log, COLUMNS).add([ONE])
    assert rows_in(log, delimiter=";") == [{"Note": "", "Auction": "8S, pass", "Hand": "one"}]


def test_text_is_never_a_formula(log):
    Log(log, COLUMNS).add([{"hand": "=1+1"}])
    assert rows_in(log)[0]["hand"] == "'=1+1"


@pytest.mark.parametrize("content", [b"name,age\n", b"PK\x03\x04\x00\xff", "hand,auction\n".encode("utf-16"), b"\n"])
def test_another_file_is_left_alone(log, content):
    log.write_bytes(content)
    with pytest.raises(InputError, match="not a CSV file"):
        Log(log, COLUMNS)
    assert log.read_bytes() == content


@pytest.mark.parametrize(("name", "encoding"), [("Арам", "cp1251"), ("Արամ", "utf-8-sig")])
def test_a_log_in_windows_1251_keeps_one_encoding(log, name, encoding):
    old = "player;hand\r\nАрам;one\r\n"
    log.write_bytes(old.encode("cp1251"))
    Log(log, Columns(("player", "hand"), {})).add([{"player": name, "hand": "two"}])
    assert log.read_bytes() == f"{old}{name};two\r\n".encode(encoding)


def test_two_programs_lose_nothing(log):
    rows = [{"hand": f"hand {number}", "auction": "8S"} for number in range(10, 34)]
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda row: Log(log, COLUMNS).add([row]), rows))
    assert sorted(rows_in(log), key=str) == rows


def test_a_full_disk_leaves_no_half_row(log, monkeypatch):
    Log(log, COLUMNS).add([ONE])
    monkeypatch.setattr("os.fsync", Mock(side_effect=OSError(errno.ENOSPC, "No space left on device")))
    with pytest.raises(InputError, match="No space"):
        Log(log, COLUMNS).add([TWO])
    assert rows_in(log) == [ONE]


def test_a_log_is_written_as_its_name_says(tmp_path):
    row = {"hand": HAND, "auction": "8S"}
    for name in ("log.jsonl", "log.tsv"):
        for _ in range(2):
            Log(tmp_path / name, COLUMNS).add([row])
        with open_sheet(str(tmp_path / name)) as table:
            assert [each.given for each in table.rows()] == [row, row]
    assert rows_in(tmp_path / "log.jsonl") == rows_in(tmp_path / "log.tsv", delimiter="\t") == [row, row]
    with pytest.raises(InputError, match="not a CSV file"):
        Log(tmp_path / "log.xlsx", COLUMNS)
    assert not (tmp_path / "log.xlsx").exists()


@pytest.mark.parametrize("name", ["log.jsonl", "log.json"])
def test_csv_under_a_name_for_json_stays_csv_and_is_read(tmp_path, name):
    (tmp_path / name).write_text(f"hand,auction\n{HAND},8S\n", "utf-8-sig")
    Log(tmp_path / name, COLUMNS).add([{"hand": HAND, "auction": "9S"}])
    with open_sheet(str(tmp_path / name)) as table:
        assert [row.given["auction"] for row in table.rows()] == ["8S", "9S"]


def test_an_old_log_gains_the_new_columns_once(logged, log):
    log.write_text(f"{HEADER}\n{HANDS[0]},1,{AUCTION},,,,\n")
    logged(log, *BID)
    before = log.read_bytes()
    old, _first, new = logged(log, *BID, "8C", "undo", *TRICKS)
    assert log.read_bytes().startswith(before)
    assert list(new) == DEAL_COLUMNS.names
    assert (old["house_rules"], new["house_rules"], new["blot_source"]) == (None, "club", "live")
    assert (old["auction"], new["played"], new["result"]) == (AUCTION, PLAYED, "27:3")
    assert advisor.report(log, deals=100).players[0].cards.costs.calls == 6


def test_a_users_own_columns_are_never_written(logged, log):
    log.write_text(f"{HEADER},Played,result\n{HANDS[0]},1,{AUCTION},,,,,Friday,won,a note\n")
    old, new = logged(log, *BID, *TRICKS)
    assert (old["Played"], old["result"], old[""]) == ("Friday", "won", "a note")
    assert (new["Played"], new["result"], new["blot_played"], new["blot_result"]) == ("", "", PLAYED, "27:3")
    assert logged(log, *BID, TRICKS[0])[-1]["blot_played"] == TRICKS[0]
    assert advisor.report(log, deals=100).players[0].cards.costs.calls == 6


def test_a_lone_column_of_results_is_the_users_even_if_it_holds_scores(logged, log):
    log.write_text(f"{HEADER},result\n{HANDS[0]},1,{AUCTION},,,,,3:26\n")
    for _evening in range(2):
        *_old, new = logged(log, *BID, "result 26:3")
        assert (new["result"], new["blot_result"], len(new)) == ("", "26:3", len(DEAL_COLUMNS.names) + 1)


def test_a_note_among_the_cards_starts_no_second_column(logged, log):
    log.write_text(f"{HEADER},played,result\n{HANDS[0]},1,{AUCTION},,,,,{PLAYED} ?,27:3 close\n")
    assert list(logged(log, *BID, *TRICKS)[-1]) == DEAL_COLUMNS.names
    report = advisor.report(log, deals=100)
    assert (report.failed, report.players[0].cards.costs.calls) == (1, 6)


def test_every_fact_is_dated_and_silence_is_written_out(logged, log):
    lines = (HANDS[0], "partner 1 ace, KH", AUCTION, "left terz", TRICKS[0], "left 1 heart", *TRICKS[1:], "yes")
    (row,) = logged(log, *lines)
    assert row["partner"] == "1 ace, KH @0, belote hearts @7, no declarations @7"
    assert (row["left"], row["right"]) == ("terz @4, 1 heart @8", "no declarations @8")
    assert logged(log, *BID, TRICKS[0], options=["--no-silent"])[-1]["right"] == ""


@pytest.mark.parametrize("rules", ["club", "traditional; undertrump = true; carres = { J = 300 }"])
def test_a_log_is_graded_on_just_what_the_advice_knew(live, blot, log, rules):
    calls = ["10H", "left 1+ spades", *["pass"] * Rules.load(rules).passes_to_end]
    lines = ["score 95:90", HANDS[0], *calls, "right 1+ clubs", "lead", TRICKS[0], TRICKS[1], "partner 1 ace"]
    advised = [json.loads(line) for line in live(lines, "--json", "--log", log, "--rules", rules).out.splitlines()]
    graded = [
        json.loads(line)
        for by in ("call", "card")
        for line in blot("batch", log, "--by", by, "--format", "jsonl", "--deals", 300).out.splitlines()
    ]
    assert len(graded) >= 3
    for answer in graded:
        (then,) = (each for each in advised if all(each.get(key) == answer.get(key) for key in ("auction", "played")))
        assert (answer["rules"], answer["inferred"]) == (then["rules"], then["inferred"])


def test_a_worst_decision_has_the_rules_of_its_row_in_its_command(blot):
    row = {"hand": HANDS[0], "seat": 1, "auction": "20S", "house_rules": "traditional; target = 151"}
    (worst,) = advisor.report(row, deals=300).players[0].worst
    assert blot(*shlex.split(worst.command)[1:], "--json").json["question"]["cost"] == worst.cost


@pytest.mark.parametrize("cell", ["ours.toml", "club; nonsense", "club; target = 0"])
def test_bad_rules_fail_their_row_alone(cell):
    rows = [{"hand": HANDS[0], "seat": 1, "auction": "8H", "house_rules": rules} for rules in (cell, "Club")]
    assert advisor.report(rows, deals=2).failed == 1


def test_an_old_row_is_silent_only_if_that_is_said(blot, log):
    log.write_text(f"hand,seat,auction,played\n{HANDS[0]},1,{AUCTION},{TRICKS[0]} AS\n")
    for flags, silent in (((), False), (("--silent",), True)):
        last = blot("batch", log, "--by", "card", "--format", "jsonl", "--deals", 300, *flags).out.splitlines()[-1]
        alone = advisor.play(HANDS[0], auction=AUCTION, played=TRICKS[0], card="AS", deals=300, silent=silent)
        assert json.loads(last)["cards"] == alone.to_dict()["cards"]


def heed_signals():
    """Tests that run in the background, or under nohup, pass on that these are ignored."""
    for each in (signal.SIGINT, signal.SIGHUP):
        signal.signal(each, signal.SIG_DFL)


@contextmanager
def at_the_table(log, *lines):
    """Another program, once it has taken these lines."""
    command = [sys.executable, "-m", "advisor", "live", "--seat", "4", "--json", "--deals", "2", "--log", str(log)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=ROOT, text=True, preexec_fn=heed_signals, **pipes) as program:
        print(*lines, "?!", sep="\n", file=program.stdin, flush=True)
        assert program.stderr.readline().startswith("Error")
        yield program


@pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")
class TestAnEndOfAnyKind:
    @pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGINT"])
    def test_a_signal_writes_the_log(self, log, name):
        with at_the_table(log, HAND, "8S p p 9H") as program:
            assert rows_in(log) == []
            program.send_signal(getattr(signal, name))
            program.wait(timeout=60)
        assert [row["auction"] for row in rows_in(log)] == ["8S pass pass 9H"]

    def test_the_next_run_adds_what_a_crash_kept_out_but_not_what_may_yet_be_undone(self, logged, log, data_folder):
        with at_the_table(log, HAND, "8S p p 9H") as program:
            assert logged(log) == []
            program.kill()
        for _run in range(2):
            assert [row["auction"] for row in logged(log)] == ["8S pass pass 9H"]
        assert [path.name for path in data_folder.iterdir()] == ["games.sqlite"]

    def test_a_deal_that_is_resumed_after_a_crash_has_one_row(self, logged, log):
        with at_the_table(log, HAND, "8S p p 9H") as program:
            program.kill()
        (row,) = logged(log, "p p p", options=["--resume"])
        assert row["auction"] == "8S pass pass 9H pass pass pass"


def test_a_crash_just_after_writing_adds_no_deal_twice(logged, log, monkeypatch):
    logged(log, *BID)
    with monkeypatch.context() as patch:
        patch.setattr(Debts, "settle", Mock())
        logged(log, *BID)
    assert len(logged(log)) == 2


def test_a_deal_that_was_left_and_resumed_is_graded_once(logged, log):
    logged(log, HANDS[1], "p p p p", HANDS[0], "seat 1", AUCTION)
    assert len(logged(log, *TRICKS, options=["--resume"])) == 3
    for report in (advisor.report(log, deals=2), advisor.report(log, games=True, deals=2)):
        assert (report.players[0].calls, report.players[0].cards.costs.calls) == (2, 6)


def test_a_deal_is_graded_once_wherever_its_rows_are(live, logged, log):
    logged(log, *BID)
    logged(log, HANDS[1], "p p p p")
    assert len(logged(log, "result 26:3", options=["--resume", 1])) == 3
    assert advisor.report(log, deals=2).players[0].calls == 2
    assert advisor.report(log, log, games=True, deals=2).players[0].calls == 2
    live(["undo", *TRICKS], "--resume", 1, "--json")
    (player,) = advisor.report(log, games=True, deals=2).players
    assert (player.calls, player.cards.costs.calls) == (2, 6)


@pytest.mark.parametrize("is_saved", [False, True])
def test_a_game_that_two_resume_gives_the_log_no_earlier_deal_again(live, logged, log, is_saved):
    logged(log, HANDS[1], "p p p p", HANDS[0])
    saved = Games().open(1)
    live(["seat 2"], "--resume", "--json")
    keeper = Keeper(Games() if is_saved else None, Log(log, DEAL_COLUMNS), saved)
    keeper.start()
    keeper.keep([saved.game.after(Result(Scores(26, 3)))])
    keeper.finish()
    assert [row["result"] for row in rows_in(log)] == ["", "26:3"]


@pytest.mark.parametrize("options", [[], ["--no-save"]])
def test_deals_that_the_log_cannot_take_are_kept_or_else_printed(live, logged, log, monkeypatch, options):
    with monkeypatch.context() as patch:
        patch.setattr("advisor.logs.log._append", Mock(side_effect=PermissionError(errno.EACCES, "Locked")))
        run = live(BID, "--log", log, "--json", *options)
    assert (run.status, "Locked" in run.err, AUCTION in run.err) == (1, True, bool(options))
    assert len(logged(log)) == (not options)
