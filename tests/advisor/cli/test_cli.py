import errno
import signal
import subprocess
import sys
from unittest.mock import Mock

import pytest

import advisor
from advisor.cli import first_run
from tests.helpers import HAND, ROOT, RUBBISH, Run, python

QUICK = ("--deals", 2000)


def test_json_is_the_apis_document(blot):
    document = blot("ask", "10 hearts", *HAND.split(), "--no-auction", "--partner", "qh kh", "--json", *QUICK).json
    assert document == advisor.ask("10H", HAND, no_auction=True, partner="KH QH", deals=2000, explain=True).to_dict()
    assert (document["hand"], document["known"]) == ("AS 10S AH JH 9H 7H KD 8C", {"partner": "KH QH"})
    assert (document["rules"], document["match_score"], document["deals"]) == ({"base": "club"}, None, 2000)
    assert len(document["contracts"]) == 5 * 18
    assert "calls" not in document


@pytest.mark.parametrize(
    ("call", "hand", "verdict"), [("8NT", HAND, "No"), ("pass", HAND, "No"), ("pass", RUBBISH, "Yes")]
)
def test_the_verdict_comes_first_in_whole_sentences_and_tables_fit_80_columns(blot, call, hand, verdict):
    out = blot("ask", call, hand, "--no-auction", *QUICK).out
    assert out.startswith(f"{verdict}: ")
    assert "pass counts as 0" in " ".join(out.split())
    assert all(line.endswith(".") for line in out.partition("\n\n")[0].splitlines())
    assert max(map(len, out.partition("\n\n")[2].splitlines())) <= 80
    assert "\x1b" not in out


def test_all_shows_every_level(blot):
    assert "24♣" not in blot("advise", HAND, *QUICK).out
    assert "24♣" in blot("advise", HAND, "--all", *QUICK).out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["JH 9H AH 7H AS 10S KD"], ["7 cards"]),
        (["JH JH AH 7H AS 10S KD 8C"], ["JH", "twice"]),
        (["JH 9H AH 7H AS 10S KD 8Z"], ["8Z"]),
        ([HAND, "--partner", "JH"], ["JH", "both"]),
        ([HAND, "--left", "KH", "--right", "KH"], ["KH", "--left", "--right"]),
        ([HAND, "--left", ""], ["left"]),
        ([HAND, "--seat", "5"], ['"5"', "1 to 4"]),
        ([HAND, "--deals", "1"], ["deals"]),
        ([HAND, "--deals", "9" * 5000], ["deals"]),
        ([HAND, "--error", "nan"], ["nan"]),
        ([HAND, "--seed", "-1"], ["seed", "-1"]),
        ([HAND, "--threads", "0"], ["threads"]),
        ([HAND, "--deal", "5"], ["--deals"]),
        ([], ["HAND"]),
    ],
)
def test_bad_input_gets_one_line(blot, arguments, words):
    assert blot("advise", *arguments).refused(*words)


def test_a_terminal_without_suit_symbols():
    run = python("-m", "advisor", "advise", HAND, "--details", *QUICK, PYTHONIOENCODING="ascii")
    assert run.status == 0
    assert "S A 10" in run.out
    assert "+/-" in run.out
    assert "?" not in run.out


@pytest.mark.parametrize(
    "arguments", [["--help"], ["rules", "club"], ["score", "8H", "--points", 90], ["advise", "JH"]]
)
def test_what_simulates_nothing_imports_nothing_heavy(arguments):
    imports = python("-X", "importtime", "-m", "advisor", *arguments).err
    assert "click" in imports
    assert not any(heavy in imports for heavy in ("numba", "numpy", "rich"))


def test_a_question_imports_no_numba_no_sheets_and_for_json_no_rich():
    run = python("-X", "importtime", "-m", "advisor", "ask", "10H", HAND, "--json", *QUICK)
    assert (run.status, "advisor.analysis" in run.err) == (0, True)
    assert [name for name in ("advisor.sheets", "advisor.study", " rich", " numba") if name in run.err] == []


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_while_compiling(tmp_path, monkeypatch):
    monkeypatch.setenv("BLOT_CACHE_DIR", str(tmp_path))
    with subprocess.Popen(
        [sys.executable, "-m", "advisor", "advise", HAND, "--deals", "1000000000"],
        cwd=ROOT,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            assert "Compiling" in process.stderr.readline()
            process.send_signal(signal.SIGINT)
            assert process.wait(30) == 130
        finally:
            process.kill()
        assert "Traceback" not in process.stderr.read()


def test_a_first_run_promises_to_keep_only_what_it_can(tmp_path, monkeypatch, capsys):
    (tmp_path / "file").touch()
    monkeypatch.setattr(first_run, "available_cores", lambda: 1)
    for folder, words in ((tmp_path, "is kept for next time"), (tmp_path / "file", "set BLOT_CACHE_DIR")):
        monkeypatch.setenv("BLOT_CACHE_DIR", str(folder))
        first_run.FirstRun().count_kernel(must_compile=True)
        assert words in capsys.readouterr().err


def test_the_command_compiles_though_numbas_jit_is_turned_off(blot):
    question = ("advise", HAND, "--no-auction", "--json", *QUICK)
    assert blot(*question).json == python("-m", "advisor", *question, NUMBA_DISABLE_JIT="1").json


def in_shell(line):
    done = subprocess.run(
        ["sh", "-c", f'"$0" -m advisor {line}', sys.executable], cwd=ROOT, capture_output=True, text=True
    )
    return Run(done.returncode, done.stdout, done.stderr)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
def test_closed_streams(tmp_path):
    assert in_shell("rules club >&-").refused("Bad file descriptor")
    assert in_shell("batch - <&-").refused("Cannot read")
    assert in_shell("advise JH 2>&-") == (2, "", "")
    assert in_shell(f"batch --random 1 --no-auction --deals 1000 -o '{tmp_path}/out.csv' <&- >&- 2>&-").status == 0
    assert len((tmp_path / "out.csv").read_bytes().splitlines()) == 2


@pytest.mark.parametrize(("system", "name", "status"), [("win32", None, 1), ("win32", "a?b", 2), ("linux", None, 2)])
def test_a_closed_pipe_on_windows_is_no_bad_input(blot, monkeypatch, system, name, status):
    monkeypatch.setattr("advisor.cli.process.sys", Mock(wraps=sys, platform=system))
    monkeypatch.setattr("advisor.cli.process.blot.main", Mock(side_effect=OSError(errno.EINVAL, "Invalid", name)))
    run = blot("rules")
    assert (run.status, bool(run.err)) == (status, status == 2)
