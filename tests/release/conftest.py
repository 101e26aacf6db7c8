import shutil
from pathlib import Path

import pytest

import advisor


@pytest.fixture
def old_files(tmp_path, monkeypatch):
    """A copy of the files that 0.1.0 wrote, as the current folder."""
    folder = shutil.copytree(Path(__file__).parent / "0.1.0", tmp_path / "old")
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def bench(blot, monkeypatch):
    """Runs `blot bench` with nothing to time: the public functions that it times return at once."""
    for function in (advisor.advise, advisor.advise_many):
        # Replacing the code reaches every module that has imported the function, wherever that module is.
        monkeypatch.setattr(function, "__code__", (lambda *_, **__: ()).__code__)
    return lambda *options: blot("bench", "--quick", "--threads", 1, *options)
