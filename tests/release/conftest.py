import copy
import io
import shutil

import pytest

import advisor
from tests.release.records import FOLDERS

_MEASURED = []


@pytest.fixture
def blot(blot, monkeypatch):
    def invoke(*arguments, typed=""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed.encode()), "utf-8"))
        return blot(*arguments)

    return invoke


@pytest.fixture(params=FOLDERS)
def release(request):
    return request.param


@pytest.fixture
def old_files(release, tmp_path, monkeypatch):
    """A copy of the files that a release wrote, as the current folder."""
    folder = shutil.copytree(FOLDERS[release], tmp_path / "old")
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def bench(blot, monkeypatch):
    """Runs `blot bench` with nothing to time: the public functions that it times return at once."""
    from advisor.bench.measure import measure

    def measure_once(*arguments):
        # Even so a measurement takes most of a second, and each baseline asks for several.
        if not _MEASURED:
            _MEASURED.append(measure(*arguments))
        return copy.deepcopy(_MEASURED[0])

    monkeypatch.setattr("advisor.bench.measure.measure", measure_once)
    for function in (advisor.advise, advisor.advise_many):
        # Replacing the code reaches every module that has imported the function, wherever that module is.
        monkeypatch.setattr(function, "__code__", (lambda *_, **__: ()).__code__)
    return lambda *options: blot("bench", "--quick", "--threads", 1, *options)
