import itertools
import subprocess
import sys
import time

import pytest
from filelock import FileLock

import advisor
from advisor.batch import analyse
from advisor.batch.summary import Summary
from advisor.sheets.rows import Row
from tests.advisor.batch.files import QUICK, rows_of
from tests.helpers import HAND, MIDDLING, ROOT, python

EVENING = f"""note,hand,seat,auction,call
"two
lines",{HAND},2,8S 9H 10S pass pass,pass
bad,JH,,,
,{MIDDLING},1,8S 9H pass pass,10S
"""


@pytest.fixture
def evening(tmp_path):
    (tmp_path / "evening.csv").write_text(EVENING)
    return tmp_path / "evening.csv"


def test_a_rows_figures_are_those_of_ask(blot, evening):
    run = blot("batch", evening, "--seed", 4, "--seat", 3, *QUICK)
    row, advice = rows_of(run.out)[0], advisor.ask("pass", HAND, auction="8S 9H 10S pass pass", deals=200, seed=4)
    assert (row["best"], float(row["best_net"]), float(row["cost"])) == (
        advice.best,
        round(advice.calls[0].net, 4),
        round(advice.question.cost, 4),
    )
    assert (row["call_make_chance"], row["verdict"], run.status) == ("", "no", 1)
    assert "2 rows done, 1 failed" in run.err
    assert f"line 2: pass cost {advice.question.cost:.1f}" in run.err


@pytest.mark.parametrize(("by", "rows"), [("hand", 3), ("call", 3), ("strain", 11), ("contract", 181)])
@pytest.mark.parametrize("name", ["out.csv", "out.jsonl"])
def test_resume_from_any_byte_gives_the_same_file(blot, evening, by, rows, name, monkeypatch):
    evening.write_text(EVENING.replace("pass pass,pass", "pass pass pass,") if by == "call" else EVENING)
    out = evening.with_name(name)
    arguments = ["batch", evening, "-o", out, "--by", by, "--resume", *QUICK]
    unbroken, whole = blot(*arguments), out.read_bytes()
    assert name != "out.csv" or len(rows_of(whole.decode())) == rows + (by == "call")
    for size in [1, whole.index(b"\n") + 1, *range(30, len(whole), len(whole) // 12), len(whole) - 1]:
        out.write_bytes(whole[:size])
        assert blot(*arguments, "--threads", 1) == unbroken
        assert out.read_bytes() == whole
    monkeypatch.delattr(analyse, "_records")  # a finished row must not be done again
    assert blot(*arguments) == unbroken


def test_resume_after_a_kill(blot, tmp_path):
    arguments = ["batch", "--random", "600", "--no-auction", "--deals", "2000", "--resume", "-o"]
    out = tmp_path / "killed.csv"
    blot(*arguments, tmp_path / "whole.csv")
    with subprocess.Popen([sys.executable, "-m", "advisor", *arguments, out, "--threads", "1"], cwd=ROOT) as process:
        while process.poll() is None and not (out.exists() and out.stat().st_size > 1000):
            time.sleep(0.005)
        process.kill()
    assert 1000 < out.stat().st_size < (tmp_path / "whole.csv").stat().st_size
    assert blot(*arguments, out).status == 0
    assert out.read_bytes() == (tmp_path / "whole.csv").read_bytes()


def test_nothing_is_overwritten_or_mixed(blot, evening):
    out = evening.with_name("out.csv")
    arguments = ["batch", evening, "-o", out, *QUICK]
    blot(*arguments)
    whole = out.read_bytes()
    assert blot(*arguments).refused("--force")
    assert blot(*arguments, "--resume", "--seed", 1).refused("seed")
    assert blot(*arguments, "--resume", "--rules", "traditional").refused("rules")
    assert blot("batch", "-", "-o", out, "--resume").refused("standard input")
    assert blot("batch", evening, "-o", evening, "--force").refused("also an input")
    assert blot("batch", evening, "-o", out, "--force", "--seat", 9).refused("seat")
    with FileLock(f"{out}.blot-lock"):
        assert blot(*arguments, "--force").refused("Another run")
    evening.write_text(EVENING + "\n")
    assert blot(*arguments, "--resume").refused("input")
    assert out.read_bytes() == whole
    assert blot(*arguments, "--force").status == 1


def test_standard_input_and_a_pipe():
    run = python("-m", "advisor", "batch", "-", *QUICK, stdin=f"{HAND}\n".encode())
    assert run.out.startswith("hand,cards,deals,best,")


def test_on_a_terminal(blot, evening, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("NO_COLOR", "1")
    for by in ("hand", "strain", "contract"):
        assert "♠ A 10  ♥ A J 9 7" in blot("batch", evening, "--by", by, *QUICK).out


def test_advise_many_is_lazy_and_in_order():
    hands = itertools.cycle([HAND, {"hand": MIDDLING, "call": "8S", "seat": 2}])
    first, second = itertools.islice(advisor.advise_many(hands, deals=200, threads=2), 2)
    assert first.to_dict() == advisor.advise(HAND, deals=200).to_dict()
    assert second.to_dict() == advisor.ask("8S", MIDDLING, seat=2, deals=200).to_dict()
    with pytest.raises(advisor.InputError):
        list(advisor.advise_many([HAND, "JH"], deals=200))


def test_a_call_that_costs_nothing_is_not_among_the_costliest():
    summary = Summary()
    for line, (verdict, cost) in enumerate((("close", 0.01), ("close", 0.3), ("no", 4.0))):
        summary.add(Row(line, {}), [{"verdict": verdict, "cost": cost, "call": "9H", "best": "10H"}])
    assert ([each.cost for each in summary.costliest], summary.calls) == ([4.0, 0.3], 3)


@pytest.mark.parametrize("by", ["call", "card"])
def test_a_whole_deal_is_not_graded_for_a_seat_that_nobody_gave(batch, by):
    text = "hand,seat,auction,played\nK8.J97.A8.7,,8H 9S 10H pass pass pass,JH\n"
    run = batch(text, "--by", by)
    assert (run.status, ['"seat" is empty' in row["problem"] for row in rows_of(run.out)]) == (1, [True])
    assert batch(text, "--by", by, "--seat", 1).status == 0
