import csv

import pytest

from advisor import InputError
from advisor.live.log import Log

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
