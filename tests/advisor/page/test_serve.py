"""The command `blot serve`."""

import os
import re
import signal
import socket
import subprocess
import sys

import httpx
import pytest

from advisor.page import serving
from advisor.page.questions import WarmUp
from tests.advisor.page.conftest import PATIENCE
from tests.helpers import ROOT, python

LINK = r"http://127\.0\.0\.1:\d+/\?token=[0-9a-f]{48}"


@pytest.fixture
def serve(blot, monkeypatch):
    """Runs the command as far as listening, and notes where that is."""

    def run(*options):
        return blot("serve", "--no-browser", "--port", 0, *options)

    def note(_server, sockets):
        run.addresses = [each.getsockname()[0] for each in sockets]
        for each in sockets:
            each.close()

    monkeypatch.setattr(serving.Server, "run", note)
    monkeypatch.setattr(WarmUp, "run", lambda _self: None)
    return run


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_it_prints_its_link_serves_the_page_and_ends_cleanly_on_ctrl_c():
    with subprocess.Popen(
        [sys.executable, "-m", "advisor", "serve", "--no-browser", "--port", "0", "--allow-host", "blot.test"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        cwd=ROOT,
        env=os.environ | {"BLOT_LANG": "ru", "PYTHONIOENCODING": "utf-8"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a shell's background jobs ignore it
    ) as process:
        try:
            link = process.stdout.readline().rstrip("\n")
            assert re.fullmatch(LINK, link)
            with httpx.Client(follow_redirects=True, timeout=PATIENCE, trust_env=False) as client:
                home = client.get(link).raise_for_status()
                assert 'lang="ru"' in home.text
                for host, status in (("blot.test", 200), ("localhost", 200), ("other.test", 403)):
                    assert client.get(home.url, headers={"Host": host}).status_code == status
                process.send_signal(signal.SIGINT)
                out, err = process.communicate(timeout=PATIENCE)
        finally:
            process.kill()
    assert (process.returncode, out) == (0, "")
    assert "Traceback" not in err
    assert link[-48:] not in err


def test_it_listens_on_loopback_with_the_same_token_until_a_new_one_is_asked_for(serve):
    first, second, renewed, last = (serve(*options).out[-49:] for options in ([], [], ["--new-token"], []))
    assert first == second != renewed == last
    assert serve.addresses == ["127.0.0.1"]


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has one loopback address")
def test_lan_also_listens_on_the_private_address_and_says_that_nothing_is_encrypted(serve, monkeypatch):
    monkeypatch.setattr(serving, "private_address", lambda: "127.0.0.2")
    run = serve("--lan")
    assert serve.addresses == ["127.0.0.1", "127.0.0.2"]
    assert run.out.strip().replace("127.0.0.1", "127.0.0.2") in run.err
    assert "not encrypted" in " ".join(run.err.split())


def test_a_port_in_use_gets_a_clear_error_and_leaves_the_token_alone(serve):
    token = serve().out[-49:]
    with socket.create_server((serving.LOOPBACK, 0)) as taken:
        port = taken.getsockname()[1]
        assert serve("--port", port, "--new-token").refused(f"Port {port} is in use", "--port")
    assert serve().out[-49:] == token


@pytest.mark.parametrize("port", ["65536", "-1", "http"])
def test_a_port_that_cannot_be_is_refused(serve, port):
    assert serve("--port", port).refused("port", "65535")


def test_a_damaged_file_of_games_is_refused_before_a_link_is_printed(serve, data_folder):
    data_folder.mkdir()
    (data_folder / "games.sqlite").write_text("not a database, but somebody's notes")
    assert serve().refused("is damaged")


def test_no_other_command_imports_what_only_the_page_needs():
    program = """
import importlib, pkgutil, sys
import advisor.cli.commands as commands
from advisor.cli.process import run
for module in pkgutil.iter_modules(commands.__path__):
    importlib.import_module(f"{commands.__name__}.{module.name}")
assert [run(words.split()) for words in ("--help", "games", "advise AT.AJ97.K.8 --deals 50")] == [0, 0, 0]
print({"advisor.page", "starlette", "uvicorn", "jinja2", "segno"} & sys.modules.keys())
"""
    run = python("-c", program)
    assert run.out.splitlines()[-1] == "set()", run.err
