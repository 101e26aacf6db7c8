import csv
import errno
import json
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import pytest

import advisor.live
from advisor import InputError, Rules
from advisor.game.auction import Auction
from advisor.live.deal_rows import DEAL_COLUMNS, DealRows
from advisor.live.log import Log
from advisor.live.session import Session
from advisor.live.state import State
from advisor.sheets.readers.source import open_sheet
from tests.helpers import HAND

COLUMNS = ("hand", "auction")
ONE, TWO = {"hand": "one", "auction": "8S, pass"}, {"hand": "two", "auction": "9H"}


def rows_in(path, **dialect):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, **dialect))


def test_it_takes_back_only_its_own_rows(tmp_path):
    path = tmp_path / "log.csv"
    Log(path, COLUMNS).keep([ONE])
    log = Log(path, COLUMNS)
    log.keep([ONE, TWO])
    path.write_bytes(path.read_bytes() + b"typed by hand,pass")
    log.keep([TWO])
    assert rows_in(path) == [ONE, {"hand": "typed by hand", "auction": "pass"}, TWO]
    assert list(tmp_path.iterdir()) == [path]


def test_it_follows_a_header_that_a_spreadsheet_saved(tmp_path):
    path = tmp_path / "log.csv"
    path.write_text("Note;Auction;Hand\r\n", "utf-8-sig", newline="")
    Log(path, COLUMNS).keep([ONE])
    assert rows_in(path, delimiter=";") == [{"Note": "", "Auction": "8S, pass", "Hand": "one"}]


def test_text_is_never_a_formula(tmp_path):
    Log(tmp_path / "log.csv", COLUMNS).keep([{"hand": "=1+1"}])
    assert rows_in(tmp_path / "log.csv")[0]["hand"] == "'=1+1"


@pytest.mark.parametrize("content", [b"name,age\n", b"PK\x03\x04\x00\xff", "hand,auction\n".encode("utf-16"), b"\n"])
def test_another_file_is_left_alone(tmp_path, content):
    (tmp_path / "log.csv").write_bytes(content)
    with pytest.raises(InputError, match="not a CSV file"):
        Log(tmp_path / "log.csv", COLUMNS)
    assert (tmp_path / "log.csv").read_bytes() == content


def test_rows_that_could_not_be_written_are_written_later(tmp_path):
    (folder := tmp_path / "drive").mkdir()
    log = Log(folder / "log.csv", COLUMNS)
    folder.rename(tmp_path / "away")
    with pytest.raises(InputError, match="Cannot write"):
        log.keep([ONE])
    (tmp_path / "away").rename(folder)
    log.keep([ONE, TWO])
    assert rows_in(folder / "log.csv") == [ONE, TWO]


def deal(number, auction="8S"):
    return {"hand": f"hand {number}", "auction": auction}


def save_as_a_spreadsheet(path, rows, encoding="utf-8"):
    """With other separators, quotes and order of columns, and a column of notes."""
    with path.open("w", encoding=encoding, newline="") as file:
        writer = csv.DictWriter(file, ["note", "auction", "hand"], delimiter=";", quoting=csv.QUOTE_ALL)
        writer.writeheader()
        writer.writerows(rows)


@pytest.mark.parametrize(("name", "encoding"), [("Арам", "cp1251"), ("Արամ", "utf-8-sig")])
def test_a_log_in_windows_1251_keeps_one_encoding(tmp_path, name, encoding):
    path, old = tmp_path / "log.csv", "player;hand\r\nАрам;one\r\n"
    path.write_bytes(old.encode("cp1251"))
    Log(path, ("player", "hand")).keep([{"player": name, "hand": "two"}])
    assert path.read_bytes() == f"{old}{name};two\r\n".encode(encoding)


def test_two_programs_lose_nothing(tmp_path):
    path = tmp_path / "log.csv"

    def evening(first):
        log, rows = Log(path, COLUMNS), []
        for number in range(first, first + 8):
            log.keep([*rows, deal(number, "pass")])
            rows.append(deal(number))
            log.keep(rows)
        return rows

    with ThreadPoolExecutor() as pool:
        expected = [row for rows in pool.map(evening, (10, 20, 30)) for row in rows]
    assert sorted(rows_in(path), key=str) == expected


@pytest.mark.parametrize("saved", ["8S 9H", "8S", "8S 10H"], ids=["as it is", "an older copy", "corrected"])
def test_a_deal_saved_midway_is_there_once_with_its_note(tmp_path, saved):
    path = tmp_path / "log.csv"
    log = Log(path, COLUMNS)
    for auction in ("8S", "8S 9H"):
        log.keep([deal(1), deal(2, auction)])
    save_as_a_spreadsheet(path, [deal(2, saved) | {"note": "=1+1; смело"}, deal(1)], "cp1251")
    log.keep([deal(1), deal(2, "8S 9H pass")])
    assert path.read_text("cp1251").splitlines()[1:] == ['"=1+1; смело";8S 9H pass;hand 2', '"";"8S";"hand 1"']


def test_deals_that_an_old_copy_lacks_come_back_but_not_a_deleted_one(tmp_path):
    path, rows = tmp_path / "log.csv", [deal(1), deal(2), deal(2, "9S"), deal(4)]
    log = Log(path, COLUMNS)
    log.keep([*rows[:2], deal(2)])
    log.keep(rows)
    save_as_a_spreadsheet(path, [deal(2)])
    log.keep(rows)
    assert rows_in(path, delimiter=";") == [row | {"note": ""} for row in rows[1:]]


def test_a_note_outlives_an_undo(tmp_path):
    path = tmp_path / "log.csv"
    log = Log(path, COLUMNS)
    log.keep([deal(1)])
    save_as_a_spreadsheet(path, [deal(1) | {"note": "bold"}])
    log.keep([])
    assert rows_in(path, delimiter=";") == [{"note": "bold", "hand": "", "auction": ""}]
    log.keep([deal(1, "9S")])
    assert rows_in(path, delimiter=";") == [deal(1, "9S") | {"note": "bold"}]


def test_a_full_disk_leaves_the_last_row_as_it_was(tmp_path, monkeypatch):
    path = tmp_path / "log.csv"
    log = Log(path, COLUMNS)
    log.keep([deal(1)])
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", Mock(side_effect=OSError(errno.ENOSPC, "No space left on device")))
        with pytest.raises(InputError, match="No space"):
            log.keep([deal(1, "8S 9H")])
    assert rows_in(path) == [deal(1)]
    log.keep([deal(1, "8S 9H pass")])
    assert rows_in(path) == [deal(1, "8S 9H pass")]


def test_the_work_for_a_line_does_not_grow_with_the_log(tmp_path, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _file: None)
    work = {}
    for place in ("deal_rows._deal_row", "log_file._change_end", "log_file._replace", "log_file.read_log"):
        module, name = place.split(".")
        work[name] = Mock(wraps=getattr(getattr(advisor.live, module), name))
        monkeypatch.setattr(f"advisor.live.{place}", work[name])
    log, rows = Log(tmp_path / "log.csv", DEAL_COLUMNS), DealRows()
    session, costs = Session(State(Auction(Rules()))), []
    for _ in range(6):
        for mock in work.values():
            mock.reset_mock()
        for line in (HAND, "8S pass pass 9S", "undo", "8S pass", "pass pass") * 4:
            session.take(line)
            log.keep(rows.of(session.state))
        written = sum(len(call.args[2]) for call in work["_change_end"].call_args_list)
        costs.append((written, *(mock.call_count for mock in work.values())))
    assert set(costs[1:]) == {(*costs[1][:3], 0, 0)}
    assert len(rows_in(tmp_path / "log.csv")) == 24


def test_a_log_is_written_as_its_name_says(tmp_path):
    row = {"hand": HAND, "auction": "8S"}
    for name in ("log.jsonl", "log.tsv"):
        for _ in range(2):
            log = Log(tmp_path / name, COLUMNS)
            log.keep([row | {"auction": "9S 10S"}])
            log.keep([row])
        with open_sheet(str(tmp_path / name)) as table:
            assert [each.given for each in table.rows()] == [row, row]
    assert list(map(json.loads, (tmp_path / "log.jsonl").read_bytes().splitlines())) == [row, row]
    assert rows_in(tmp_path / "log.tsv", delimiter="\t") == [row, row]
    with pytest.raises(InputError, match="not a CSV file"):
        Log(tmp_path / "log.xlsx", COLUMNS)
    assert not (tmp_path / "log.xlsx").exists()


@pytest.mark.parametrize("name", ["log.jsonl", "log.json"])
def test_csv_under_a_name_for_json_stays_csv_and_is_read(tmp_path, name):
    (tmp_path / name).write_text(f"hand,auction\n{HAND},8S\n", "utf-8-sig")
    Log(tmp_path / name, COLUMNS).keep([{"hand": HAND, "auction": "9S"}])
    with open_sheet(str(tmp_path / name)) as table:
        assert [row.given["auction"] for row in table.rows()] == ["8S", "9S"]


def test_of_two_equal_deals_the_later_is_taken_back(tmp_path):
    path, rows = tmp_path / "log.csv", [deal(1), deal(2), deal(1)]
    log = Log(path, COLUMNS)
    for count in (2, 3):
        log.keep(rows[:count])
        save_as_a_spreadsheet(path, rows[:count])
    log.keep(rows[:2])
    assert [row["hand"] for row in rows_in(path, delimiter=";")] == ["hand 1", "hand 2"]
