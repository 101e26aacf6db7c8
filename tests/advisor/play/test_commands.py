"""Cards in `play`, `review`, `batch`, `report` and `drill`."""

import csv
import io
import json
import shlex

import pytest

import advisor
from advisor import Rules
from advisor.study.drill import Drill
from tests.advisor.play.deal import AUCTION, HANDS, PLAYED, first

QUICK = ("--deals", 300)

# Seat 1's cards, but for those that were forced.
CARD_TURNS = [1, 5, 9, 20, 21, 25]


@pytest.fixture
def evening(tmp_path):
    rows = [
        f"Ani,{HANDS[0]},1,{AUCTION},{PLAYED}",
        f"Aram,{HANDS[1]},2,{AUCTION},",
        f"Aram,{HANDS[3]},4,{AUCTION},{first(12)}",
    ]
    (path := tmp_path / "evening.csv").write_text("\n".join(["player,hand,seat,auction,played", *rows]))
    return path


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


def test_the_command_gives_the_functions_document(blot):
    found = blot("play", HANDS[0], "--auction", AUCTION, "--played", first(4), "--card", "т♠", "--json", *QUICK).json
    assert (
        found == advisor.play(HANDS[0], explain=True, auction=AUCTION, played=first(4), card="AS", deals=300).to_dict()
    )
    assert found["best"] == found["cards"][0]["card"]
    assert {"card", "net", "net_error", "cost", "cost_error", "make_chance", "card_points"} <= found["cards"][0].keys()
    assert {"verdict", "grade"} <= found["question"].keys()


@pytest.mark.parametrize(("language", "word"), [("en", "best card"), ("ru", "лучшая карта"), ("hy", "լավագույն քարտ")])
def test_an_answer_in_each_language(blot, language, word):
    out = blot("play", HANDS[1], "--auction", AUCTION, "--played", first(16), "--lang", language, *QUICK).out
    assert word in out
    assert "8♠/9♠" in out


def test_a_review_grades_the_calls_and_then_each_card_that_was_not_forced(blot):
    line = ("review", HANDS[0], "--auction", AUCTION, "--played", PLAYED, *QUICK)
    call, *cards = blot(*line, "--left", "terz", "--json").json
    assert call == advisor.ask("10H", HANDS[0], explain=True, deals=300).to_dict()  # the terz was announced later
    assert [len(card["played"]) + 1 for card in cards] == CARD_TURNS
    assert [card["conditions"] for card in cards[:2]] == [{}, {"left": ["terz"]}]
    assert "Your card" in (out := blot(*line).out)
    assert "Your call" in out


def test_a_batch_by_card_has_a_row_for_each_choice(blot, evening):
    run = blot("batch", evening, "--by", "card", *QUICK)
    rows = rows_of(run.out)
    assert [row["card_turn"] for row in rows] == [*map(str, CARD_TURNS), "", "8", "12"]
    assert (run.status, rows[0]["card"], rows[0]["kind"], rows[1]["trick"]) == (0, "JH", "lead", "2")
    alone = advisor.play(HANDS[0], auction=AUCTION, played=first(4), card="AS", deals=300)
    assert (rows[1]["best"], float(rows[1]["cost"])) == (alone.best, round(alone.question.cost, 4))
    assert "8 cards" in run.err


@pytest.mark.parametrize("name", ["out.csv", "out.jsonl"])
def test_a_batch_by_card_resumes(blot, evening, tmp_path, name):
    line = ("batch", evening, "--by", "card", "-o", tmp_path / name, "--resume", *QUICK)
    blot(*line)
    whole = (tmp_path / name).read_bytes()
    for share in (0.3, 0.85):
        (tmp_path / name).write_bytes(whole[: int(len(whole) * share)])
        assert blot(*line).status == 0
        assert (tmp_path / name).read_bytes() == whole


def test_its_own_output_reads_back_the_same(blot, evening, tmp_path):
    (again := tmp_path / "again.csv").write_text(out := blot("batch", evening, "--by", "card", *QUICK).out)
    assert blot("batch", again, "--by", "card", *QUICK).out == out


@pytest.mark.parametrize("cell", ["yes", "10H", "2024-05-01"])
def test_a_played_column_without_cards_is_carried_through(blot, tmp_path, cell):
    (path := tmp_path / "in.csv").write_text(f"hand,seat,played,auction,card\n{HANDS[0]},1,{cell},{AUCTION},mine\n")
    run = blot("batch", path, "--by", "card", *QUICK)
    (row,) = rows_of(run.out)
    assert (run.status, row["played"], row["input_card"], row["card"]) == (0, cell, "mine", "")
    assert "No card was graded" in run.err


def test_a_report_gives_cards_apart_from_calls(blot, evening, tmp_path):
    players = {each["player"]: each for each in blot("report", evening, "--json", *QUICK).json["players"]}
    assert [(players[name]["calls"], players[name]["cards"]["cards"]) for name in ("Ani", "Aram")] == [(1, 6), (2, 2)]
    costs = [float(row["cost"]) for row in rows_of(blot("batch", evening, "--by", "card", *QUICK).out)[:6]]
    assert players["Ani"]["cards"]["cost"] == pytest.approx(sum(costs), abs=1e-3)
    assert "Ani: 6 cards" in blot("report", evening, *QUICK).out


def test_a_worst_card_has_the_command_that_explains_it(blot):
    row = {"hand": HANDS[0], "seat": 1, "auction": AUCTION, "played": "7H", "match_score": "10:20"}
    (worst,) = advisor.report(row, deals=300, bluffs=True).players[0].cards.worst
    assert blot(*shlex.split(worst.command)[1:], "--json").json["question"]["cost"] == worst.cost


def test_a_slip_in_the_cards_leaves_the_calls_graded():
    found = advisor.report({"hand": HANDS[0], "seat": 1, "auction": AUCTION, "played": "JH JH"}, deals=300)
    assert (found.rows, found.failed, found.players[0].calls) == (1, 1, 1)


def test_rows_by_call_count_their_deals_cards_once(blot, tmp_path):
    (path := tmp_path / "in.csv").write_text(
        f"hand,seat,auction,played\n{HANDS[0]},1,8H 9D pass pass {AUCTION},{PLAYED}\n"
    )
    (calls := tmp_path / "calls.csv").write_text(blot("batch", path, "--by", "call", *QUICK).out)
    (player,) = advisor.report(calls, deals=300).players
    assert (player.calls, player.cards.costs.calls) == (2, len(CARD_TURNS))


@pytest.mark.parametrize("kind", ["lead", "card"])
def test_a_drill_of_cards_is_logged_for_the_report(blot, monkeypatch, tmp_path, kind):
    drill, log = Drill(Rules(), 3, kind), tmp_path / "me.csv"
    log.write_text(f"player,hand,seat,auction,call\n,{HANDS[0]},1,,10H\n")
    turns = [drill.next_turn().deal for _round in range(3)]
    assert all(turn.has_choice and bool(turn.played) == (kind == "card") for turn in turns)
    typed = [line for turn in turns for line in ("pass", "help", str(turn.legal[-1]))]
    monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(typed)))
    run = blot("drill", "--kind", kind, "--rounds", 3, "--seed", 3, "--log", log, "--json", *QUICK)
    drilled, (reported,) = json.loads(run.out)["players"][0]["cards"], advisor.report(log, deals=300, seed=3).players
    assert (drilled["cards"], list(drilled["kinds"]), reported.calls) == (3, [kind], 1)
    assert reported.cards.costs.total == drilled["cost"]
