import csv
import io
import json
import os
import re
import signal
import sys
from unittest.mock import Mock

import pytest

import advisor
from advisor import Rules, api
from advisor.cli import prompt
from advisor.question.reading import Told
from tests.helpers import HAND, MIDDLING, ROOT

QUICK = ("--deals", 1000)


@pytest.fixture
def live(blot, monkeypatch):
    def run(lines, *options):
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(lines)))
        return blot("live", *QUICK, *options)

    return run


def test_its_documents_are_those_of_advise_and_ask(live):
    lines = [HAND, "8S", "nonsense", "partner 1 ace", "? 10H", "9H 10 pass pass pass", "help", "quit", MIDDLING]
    run = live(lines, "--json", "--seat", 2, "--seed", 5)
    given = {"auction": "8S", "deals": 1000, "seed": 5, "explain": True}
    expected = [
        advisor.advise(HAND, **given),
        advisor.advise(HAND, partner="1 ace", **given),
        advisor.ask("10H", HAND, partner="1 ace", **given),
    ]
    assert list(map(json.loads, run.out.splitlines())) == [advice.to_dict() for advice in expected]
    assert (run.status, run.err.count("Error:")) == (0, 1)


@pytest.mark.parametrize("language", ["en", "hy", "ru"])
def test_an_answer_has_at_most_four_lines(live, language):
    run = live([HAND, "20S 21D 22", "# nothing"], "--seat", 4, "--match-score", "5:9", "--lang", language)
    assert (2 <= len(run.out.splitlines()) <= 4, run.err) == (True, "")


def test_why_gives_what_advise_does(live, blot):
    assert live([HAND, "8S", "why"], "--seat", 2).out.endswith(
        blot("advise", HAND, "--auction", "8S", "--details", *QUICK).out
    )


def test_the_end_of_the_auction(live):
    played, _new_line, passed = live([HAND, "8S 9H 10 x p p p", MIDDLING, "p p p p"], "--seat", 4).out.partition("All")
    assert re.fullmatch(r"They play 10♠ coinched.\n10♠ makes \d+% .*\nExpected score: .*\n", played)
    assert passed.startswith(" passed")


@pytest.mark.parametrize(("calls", "ours"), [("10H p p p", True), ("p 10S p p p", False)])
def test_the_expected_score_of_a_sure_deal_is_its_score(calls, ours):
    hands = {"partner": "AKQJT987.-.-.-", "left": "-.-.AKQJT987.-"}
    plain, coinched = (
        api.engine_for({"deals": 64}).prospects(Told("-.AKQJT987.-.-", Rules(), 1, auction, **hands).whole_auction())
        for auction in (calls, calls.removesuffix("p p p") + "x p p p")
    )
    assert (plain.ours, plain.make_chance, plain.them) == (ours, float(ours), 0)
    assert (coinched.net - plain.net, coinched.us - coinched.them) == (10, coinched.net)


def test_batch_reads_the_log(live, blot, tmp_path):
    log = tmp_path / "evening.csv"
    lines = [
        "score 12:30",
        HAND,
        "partner 1+ aces, QH",
        "8H p +2 p p p",
        MIDDLING,
        "p p p 9D",
        "undo",
        "p p p 8S",
        HAND,
    ]
    assert "Error" not in live(lines, "--log", log, "--json").err
    run = blot("batch", log, "--by", "call", "--deals", 200)
    rows = [(row["seat"], row["call"], row["partner"], row["problem"]) for row in csv.DictReader(io.StringIO(run.out))]
    assert rows == [("1", "8H", "QH, 1+ aces", ""), ("1", "pass", "QH, 1+ aces", ""), ("4", "8S", "", "")]


def test_bad_options_are_refused_before_any_line(live, tmp_path):
    assert live([HAND], "--seat", 0).refused("seat")
    assert live([HAND], "--seed", "x").refused("seed")
    assert live([HAND], "--log", tmp_path).refused("not a CSV file")
    assert live([HAND], "--log", tmp_path / "no/log.csv").refused("Cannot write")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX pseudo-terminal")
def test_on_a_terminal(tmp_path, live):
    import pexpect

    log = tmp_path / "log.csv"
    with pexpect.spawn(
        sys.executable,
        ["-m", "advisor", "live", "--seat", "2", "--deals", "1000000000", "--threads", "1", "--log", str(log)],
        cwd=ROOT,
        env=os.environ | {"TERM": "xterm", "NO_COLOR": "1", "PYTHONUTF8": "1", "PROMPT_TOOLKIT_NO_CPR": "1"},
        encoding="utf-8",
        timeout=300,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as terminal:
        for awaited, keys in [
            ("Hand>", "AT.AJ97.K.7\x7f8\r"),
            ("♣ 8 · seat 2", ""),
            ("Right>", "half a line\x03"),
            ("To leave", ""),
            ("Right>", "8S\r"),
            ("Playing deals", "\x03"),
            ("Stopped", ""),
            ("You>", "9H pass\r"),
            ("Partner>", "\x1b[A\x01\x1b[3~\x1b[3~+2\r"),  # the line before, edited to "+2 pass"
            ("Playing deals", ""),
        ]:
            terminal.expect(awaited)
            terminal.send(keys)
        terminal.kill(signal.SIGKILL)
        terminal.wait()
    assert live([], "--log", log).status == 0
    assert (
        log.read_text("utf-8-sig").splitlines()[1] == "AS 10S AH JH 9H 7H KD 8C,2,8S 9H pass 11H pass,,,,,,,club,live"
    )


def test_on_windows_the_prompt_is_given_the_console_when_answers_go_to_a_file(monkeypatch):
    streams = {"stdout": Mock(fileno=lambda: 1, isatty=lambda: False), "stderr": Mock(fileno=lambda: 2)}
    handles = {-11: 101}
    kernel = Mock(SetStdHandle=lambda which, handle: handles.update({which: handle.value}))
    monkeypatch.setattr("advisor.cli.prompt.sys", Mock(platform="win32", **streams))
    monkeypatch.setattr("ctypes.windll", Mock(kernel32=kernel), raising=False)
    monkeypatch.setitem(sys.modules, "msvcrt", Mock(get_osfhandle=lambda number: 100 + number))
    with prompt._console_on_standard_error():
        assert handles == {-11: 102}
    assert handles == {-11: 101}


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX pseudo-terminal")
def test_a_terminal_that_closes_at_the_prompt_gets_its_log_written(tmp_path):
    import pexpect

    terminal = pexpect.spawn(
        sys.executable,
        ["-m", "advisor", "live", "--seat", "4", "--deals", "2", "--log", str(tmp_path / "log.csv")],
        cwd=ROOT,
        env=os.environ | {"TERM": "xterm", "NO_COLOR": "1", "PYTHONUTF8": "1", "PROMPT_TOOLKIT_NO_CPR": "1"},
        encoding="utf-8",
        timeout=300,
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
    )
    for awaited, keys in [("Hand>", "AT.AJ97.K.8\r"), ("Left>", "8S pass pass 9H pass\r"), ("Partner>", "")]:
        terminal.expect(awaited)
        terminal.send(keys)
    terminal.ptyproc.fileobj.close()
    terminal.wait()
    assert terminal.signalstatus == signal.SIGHUP
    assert "8S pass pass 9H pass" in (tmp_path / "log.csv").read_text("utf-8-sig")
