"""Tables as data: presets, files and their faults."""

import pickle
from dataclasses import replace

import pytest

from advisor import Habits, InputError, Table
from advisor.analysis.encoding import player_of
from advisor.game.habits import RANGES
from advisor.game.table import TABLES
from kernels.auction import habits
from kernels.bidders import players


def test_a_stranger_and_the_ranges_are_those_of_the_kernels():
    assert player_of(Habits()) == (list(players.STRANGER.habits), *players.STRANGER[1:])
    assert RANGES.keys() == {*habits.Habits._fields, "sound", "spread"}
    assert [RANGES[name] for name in habits.Habits._fields] == list(zip(habits.LEAST, habits.MOST, strict=True))


@pytest.mark.parametrize("name", TABLES)
def test_a_preset_reads_back_from_its_file_and_from_its_habits(name, blot, tmp_path):
    table, path = Table.load(name), tmp_path / "ours.toml"
    path.write_text(blot("table", name).out)
    assert Table.load(path).players == Table.load(table.to_dict()).players == table.players
    assert (table.to_json(), Table.load(path).to_json()) == (name, table.to_dict())
    assert pickle.loads(pickle.dumps(table)) == table
    assert name in blot("table").out


def test_the_variable_names_the_default(monkeypatch):
    assert Table.load().name == "mixed"
    monkeypatch.setenv("BLOT_TABLE", "bold")
    assert (Table.load().name, Table.load("quiet").name) == ("bold", "quiet")


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1251", "\r")]
)
def test_a_file_need_give_only_what_differs_from_the_default(encoding, newline, tmp_path):
    (path := tmp_path / "ours.toml").write_text("format = 1\n[left] # Ашот\nboldness = 2\n", encoding, newline=newline)
    assert Table.load(path) == Table(left=replace(Table().left, boldness=2))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "format = 1"),
        ('base = "club"', "format = 1"),
        ("format = 2\n[left]", "later release"),
        ("format = true\n[left]", "format cannot be"),
        ("format = 1", "names no player"),
        ("format = 1\n[left]\nboldness = ", "not valid TOML"),
        ("format = 1\n[left]\nboldness = 1,5", "not valid TOML"),
        ("format = 1\n[lefft]", 'Did you mean "left"'),
        ("format = 1\nboldness = 1", r"under \[partner\]"),
        ("format = 1\nleft = 3", "not a section"),
        ("format = 1\n[right]\nboldnes = 1", r'\[right\].*Did you mean "boldness"'),
        ("format = 1\n[right]\nboldness = 3.5", r"\[right\]: boldness .* from -3 to 3"),
        ("format = 1\n[partner]\nsound = 35", "sound .* from 0 to 1"),
        ("format = 1\n[partner]\njump = nan", "jump cannot be"),
        ("format = 1\n[partner]\njump = true", "jump cannot be"),
        ('format = 1\n[partner]\njump = "high"', "jump cannot be"),
        ("#" * 70_000, "too long for a table file"),
    ],
    ids=lambda value: value[:40],
)
def test_a_damaged_file_is_refused_with_its_name_and_the_cause(text, cause, tmp_path):
    (path := tmp_path / "t.toml").write_text(text)
    with pytest.raises(InputError, match=cause):
        Table.load(path)


@pytest.mark.parametrize("command", ["advise AT.AJ97.K.8", "batch --random 1", "live", "drill", "guide", "report x"])
def test_an_unknown_table_is_refused_before_any_work(command, blot):
    assert blot(*command.split(), "--table", "quite").refused('Did you mean "quiet"')
