import pickle

import pytest

from advisor import Rules
from advisor.game.settings import PRESETS


@pytest.mark.parametrize("name", PRESETS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_printed_rules_read_back(blot, tmp_path, name, encoding):
    (tmp_path / "ours.toml").write_text(blot("rules", name).out, encoding, newline="\r\n")
    assert Rules.load(tmp_path / "ours.toml") == Rules(name)


@pytest.mark.parametrize("run", [None, 0, 120])
def test_house_rules_read_back(tmp_path, run):
    rules = Rules(rounding="defenders", eights_cancel=True, eight_card_run=run, both_reach_target="contract")
    (tmp_path / "ours.toml").write_text(rules.to_toml())
    assert Rules.load(tmp_path / "ours.toml").eight_card_run == run
    assert Rules.load(tmp_path / "ours.toml") == Rules.load(rules.to_dict()) == rules != Rules()


def test_only_differences_are_listed_and_carres_merge():
    rules = Rules("traditional", target=151, jumps=True, carres={"9": 150})
    assert list(rules.to_dict()) == ["base", "target", "carres"]
    assert (rules.carres["9"], rules.carres["J"], rules.max_bid) == (150, 200, 80)
    assert Rules.load(rules.to_dict()) == pickle.loads(pickle.dumps(rules)) == rules


def test_the_environment_names_the_default(monkeypatch):
    monkeypatch.setenv("BLOT_RULES", "traditional")
    assert (Rules.load().target, Rules.load("club").target) == (301, 101)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("targte = 151", ["targte", 'mean "target"']),
        ("self = 1", ["self"]),
        ("target = true", ["target", "whole number"]),
        ("target = 1.5", ["1.5"]),
        ("belote = 25", ["25", "multiple of 10"]),
        ("belote = 99999999999999999990", ["500"]),
        ("sequences = [20, 50]", ["three"]),
        ("carres = { 8 = 100 }", ["ranks"]),
        ('rounding = "up"', ["up", "remainder"]),
        ("eight_card_run = 125", ["multiple of 10"]),
        ("eight_card_run = false", ["multiple of 10"]),
        ('both_reach_target = "declarers"', ["higher", "contract"]),
        ('base = "clbu"', ['mean "club"']),
        ("base = [1]", ["preset"]),
        ("min_bid = 12\nmax_bid = 10", ["above"]),
        ("target = ", ["TOML"]),
        pytest.param("a = " + "[" * 5000, ["TOML"], id="deep"),
        pytest.param("#" * 70_000, ["65536"], id="long"),
    ],
)
def test_bad_files_are_refused(blot, tmp_path, text, words):
    (tmp_path / "bad.toml").write_text(text)
    assert blot("rules", tmp_path / "bad.toml").refused("bad.toml", *words)


def test_missing_files_and_folders_are_refused(blot, tmp_path):
    assert blot("rules", "traditonal").refused('mean "traditional"')
    assert blot("rules", tmp_path).refused("Cannot read")
