"""Output is safe to open, and replaces nothing until it is whole."""

import csv
import errno
import io
import json
import sys
from pathlib import Path
from unittest.mock import Mock

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from advisor.batch.writers.formats import csv_line
from advisor.batch.writers.workbook import MAX_COLUMNS, WorkbookWriter
from advisor.sheets.formulas import guarded, unguarded
from tests.advisor.batch.files import rows_of
from tests.helpers import HAND, python


@given(st.text("=+-@;,'\"\t\r\n a1"))
def test_no_separator_makes_a_formula_and_the_text_comes_back(text):
    assert unguarded(guarded(text)) == text
    line = csv_line(["x", text, "y"]).decode()
    assert next(csv.reader(io.StringIO(line, newline=""))) == ["x", guarded(text), "y"]
    for separator in ",;\t":
        rows = csv.reader(io.StringIO(line, newline=""), delimiter=separator)
        assert [cell for row in rows for cell in row if cell.startswith(("=", "@"))] == []


@pytest.mark.parametrize("output_format", ["csv", "jsonl"])
def test_escape_codes_reach_a_pipe_but_no_terminal(batch, monkeypatch, output_format):
    content = f"hand,no\x9bte\n{HAND},\x1b[2J\x9b2J Արամ\n"
    assert "\x9b2J" in batch(content, "--format", output_format).out
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    out = batch(content, "--format", output_format).out
    assert all(line.isprintable() for line in out.splitlines())
    assert "2J Արամ" in out


def test_figures_are_rounded(batch):
    (row,), document = rows_of(batch(HAND, "--deals", 333).out), batch(HAND, "--deals", 333, "--format", "jsonl").json
    assert row["best_net_error"] == str(round(document["calls"][0]["net_error"], 4))
    assert len(row["best_make_chance"]) <= len("0.123456")


@pytest.mark.parametrize("failing", ["write", "close"])
def test_an_old_workbook_outlives_a_failed_run(batch, tmp_path, monkeypatch, failing):
    out = tmp_path / "out.xlsx"
    batch(HAND, "-o", out)
    old, original = out.read_bytes(), WorkbookWriter.close

    def full_disk(writer, *_arguments):
        original(writer)
        assert out.read_bytes() == old  # as Ctrl-C would leave it
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(WorkbookWriter, failing, full_disk)
    run = batch(HAND, "-o", out, "--force")
    assert run.refused("No space")
    assert "--resume" not in run.err + batch(HAND, "-o", out).err
    assert out.read_bytes() == old
    assert {path.name for path in tmp_path.iterdir()} <= {"in", "out.xlsx", "out.xlsx.blot-lock"}


def test_too_many_columns_for_a_workbook(batch, tmp_path):
    row = {"hand": HAND} | {f"note {number}": "" for number in range(MAX_COLUMNS)}
    assert batch(json.dumps(row), "-o", tmp_path / "out.xlsx").refused("16384 columns", "CSV")
    assert not (tmp_path / "out.xlsx").exists()


def test_numbers_from_json_stay_numbers_if_a_workbook_can_hold_them(batch, tmp_path):
    batch(json.dumps({"won": 1.5, "id": 10**17 + 1, "hand": HAND}), "-o", tmp_path / "out.xlsx")
    won, identity, *_rest = openpyxl.load_workbook(tmp_path / "out.xlsx").active[2]
    assert (won.value, identity.value) == (1.5, "100000000000000001")


def test_a_finished_workbook_is_kept_if_the_old_one_has_been_opened(batch, tmp_path, monkeypatch):
    for name in ("out.xlsx", "out-2.xlsx"):
        (tmp_path / name).write_text("old")
    monkeypatch.setattr(Path, "replace", Mock(side_effect=PermissionError(errno.EACCES, "Access is denied")))
    assert batch(HAND, "-o", tmp_path / "out.xlsx", "--force").refused("Access is denied", '"out-3.xlsx"')
    assert openpyxl.load_workbook(tmp_path / "out-3.xlsx").active["A2"].value == HAND
    assert [(tmp_path / name).read_text() for name in ("out.xlsx", "out-2.xlsx")] == ["old", "old"]


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGTERM", -15)])
def test_an_interrupted_run_leaves_no_rows_in_the_temporary_folder(tmp_path, name, status):
    # The signal comes in the place of the first answer.
    script = (
        "import os, signal, advisor.batch.run, advisor.cli\n"
        "def analyse(*_):\n"
        "    print(len(os.listdir(os.environ['TMPDIR'])), flush=True)\n"
        f"    os.kill(os.getpid(), signal.{name})\n"
        "    while True:\n"
        "        advisor.stopping.check_stop()\n"
        "advisor.batch.run.analyse = analyse\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "advisor.cli.main()"
    )
    (folder := tmp_path / "temporary").mkdir()
    run = python("-c", script, "batch", "-", "-o", tmp_path / "out.xlsx", stdin=HAND.encode(), TMPDIR=str(folder))
    assert (run.status, run.out, list(folder.iterdir())) == (status, "2\n", [])
