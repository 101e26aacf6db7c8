import csv
import io
import re

import pytest

from advisor import Rules
from advisor.answer.grades import kind_of
from advisor.game.calls import Word
from advisor.study.drill import DRILL_KINDS, Drill
from advisor.wording.spelling import HandText


@pytest.fixture
def drill(blot, monkeypatch):
    def run(typed, *options):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        return blot("drill", "--deals", 200, *options)

    return run


def hands_in(text):
    return re.findall("^Hand: .*", text, re.MULTILINE)


def test_deals_follow_from_the_seed_whatever_is_answered(drill):
    first = hands_in(drill("pass\n" * 5, "--rounds", 3, "--seed", 1, "--kind", "opening").out)
    assert len(first) == 3
    assert hands_in(drill("20S\n" * 3, "--rounds", 3, "--seed", 1, "--kind", "opening").out) == first
    assert hands_in(drill("").out) != hands_in(drill("").out)


def test_no_hidden_card_is_shown_before_the_call(drill):
    turn = Drill(Rules(), 4).next_turn().deal
    before, after = (drill(typed, "--rounds", 1, "--seed", 4) for typed in ("why\nhelp\n? 12H\n", "pass\n"))
    assert [hand for hand in turn.hands if HandText(hand).translated() in before.out + before.err] == [turn.hand]
    assert len(before.out.splitlines()) == 4
    assert all(HandText(hand).translated() in after.out for hand in turn.hands)


def test_a_bad_line_costs_no_round_and_the_log_gives_the_same_report(drill, blot, tmp_path):
    log, options = tmp_path / "me.csv", ("--seed", 2, "--where", "2+ aces", "--player", "=me", "--json")
    run = drill("nonsense\n7H\npass pass\npass\nwhy\npass\nquit\npass\n", "--log", log, *options)
    (own,), (read,) = run.json["players"], blot("report", log, "--deals", 200, "--seed", 2, "--json").json["players"]
    assert (run.err.count("Error:"), own["calls"]) == (3, 2)
    assert own | {"worst": []} == read | {"worst": []}
    drill("pass\n", "--log", log, *options)
    rows = list(csv.DictReader(io.StringIO(log.read_text("utf-8-sig"))))
    assert [(row["player"], row["hand"].count("A") >= 2) for row in rows] == [("'=me", True)] * 3


@pytest.mark.parametrize("kind", DRILL_KINDS)
def test_each_kind_can_be_drilled(kind):
    turn = Drill(Rules(), 0, kind).next_turn()
    if kind in ("lead", "card"):
        assert bool(turn.deal.played) == (kind == "card")
        assert turn.deal.has_choice
    else:
        assert kind in {kind_of(turn.deal.auction, call) for call in turn.losses}


def test_obvious_passes_are_few():
    positions = Drill(Rules(), 0)
    turns = [positions.next_turn() for _round in range(100)]
    obvious = [all(loss > 2 for call, loss in turn.losses.items() if call is not Word.PASS) for turn in turns]
    assert sum(obvious) < 25
    assert {turn.deal.auction.seat for turn in turns} == {0, 1, 2, 3}


def test_refusals(drill, tmp_path, monkeypatch):
    assert drill("", "--kind", "rase").refused("rase", "raise")
    assert drill("", "--where", "5+ hearts, 4+ spades").refused("No hand")
    (tmp_path / "notes.txt").write_text("mine\n")
    assert drill("pass\n", "--log", tmp_path / "notes.txt").refused("notes.txt")
    assert (tmp_path / "notes.txt").read_text() == "mine\n"
    monkeypatch.setattr("advisor.study.drill._MOST_DEALS", 0)
    assert drill("").refused("--kind")
