import doctest
import io
import re
import shlex

import pytest

from tests.examples import EXAMPLE, PAGES, real_output
from tests.helpers import ROOT

TEXT = "".join((ROOT / page).read_text("utf-8") for page in PAGES)
COMMANDS = [shlex.split(line, comments=True) for line in re.findall(r"^(?:uv run )?blot (.*)", TEXT, re.MULTILINE)]


@pytest.mark.parametrize("arguments", COMMANDS, ids=range(len(COMMANDS)))
def test_commands(blot, arguments, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin", io.StringIO())
    run = blot(*arguments)
    assert run.status == 0, run.err


@pytest.mark.parametrize("example", list(EXAMPLE.finditer(TEXT)), ids=lambda example: example[2].split()[0])
def test_the_answers_shown_are_the_real_ones(example):
    assert real_output(example[2], example[3]) == example[3], "renew them with: python -m tests.examples"


def test_python():
    failed, tried = doctest.testfile(str(ROOT / "README.md"), module_relative=False, encoding="utf-8")
    assert (failed, tried > 0) == (0, True)
