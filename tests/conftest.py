import io
import os
from pathlib import Path
from uuid import uuid4

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")

for name in ("BLOT_RULES", "BLOT_TABLE", "BLOT_LANG", "LANGUAGE", "LC_MESSAGES", "NO_COLOR", "FORCE_COLOR"):
    os.environ.pop(name, None)
os.environ["BLOT_LANG"] = "en"


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory, monkeypatch):
    """Each test has saved games of its own, and never touches the user's."""
    folder = tmp_path_factory.getbasetemp() / f"data-{uuid4().hex}"
    monkeypatch.setenv("BLOT_DATA_DIR", str(folder))
    return folder


@pytest.fixture
def live(blot, monkeypatch):
    """Types some lines into `blot live`."""

    def run(lines, *options):
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(lines)))
        return blot("live", "--deals", 300, *options)

    return run


@pytest.fixture
def shared():
    """The folder of outside data, which is not part of the project."""
    folder = Path(os.environ.get("BLOT_SHARED", Path(__file__).parents[2] / "shared"))
    if not (folder / "data").is_dir():
        pytest.skip("set BLOT_SHARED to the folder that holds data/ and files/")
    return folder


@pytest.fixture
def one_fit(monkeypatch):
    """No seed changes the fitted proposal, so a test that asks the same question with many seeds needs only one."""
    from advisor.analysis.calls import run

    fit, fitted = run.position_of, []

    def position_of(situation, threads):
        if not fitted:
            fitted.extend((situation, fit(situation, threads)))
        assert situation == fitted[0]
        return fitted[1]

    monkeypatch.setattr(run, "position_of", position_of)


@pytest.fixture
def blot(capsys):
    """Runs a command line in this process."""
    from advisor.cli.process import run
    from tests.helpers import Run

    def invoke(*arguments):
        status = run([str(argument) for argument in arguments])
        return Run(status, *capsys.readouterr())

    return invoke


@pytest.fixture
def sound_table(tmp_path, monkeypatch):
    """Its players read much into every call, so traps and bluffs gain a lot there."""
    from advisor import Habits, Table

    (path := tmp_path / "sound.toml").write_text(Table(*[Habits(sound=1)] * 3).to_toml())
    monkeypatch.setenv("BLOT_TABLE", str(path))
