import doctest
import re
import shlex

import pytest

from tests.helpers import ROOT

PAGES = ["README.md", "docs/quick-start.hy.md", "docs/quick-start.ru.md"]
TEXT = "".join((ROOT / page).read_text("utf-8") for page in PAGES)
COMMANDS = [shlex.split(line, comments=True) for line in re.findall(r"^(?:uv run )?blot (.*)", TEXT, re.MULTILINE)]


@pytest.mark.parametrize("arguments", COMMANDS, ids=range(len(COMMANDS)))
def test_commands(blot, arguments, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run = blot(*arguments)
    assert run.status == 0, run.err


def test_the_answer_shown_is_the_real_one(blot):
    shown = re.search(r"```text\n(.*?)```", TEXT, re.DOTALL)[1].split()
    assert blot(*COMMANDS[0]).out.split()[: len(shown)] == shown


def test_python():
    failed, tried = doctest.testfile(str(ROOT / "README.md"), module_relative=False, encoding="utf-8")
    assert (failed, tried > 0) == (0, True)
