import csv
import io
import json
import shlex
import statistics
from dataclasses import replace

import pytest

import advisor
from advisor.study.decisions import Decision
from advisor.study.leaks import Player, told_apart
from tests.helpers import HAND, RUBBISH, python

QUICK = ("--deals", 300)
EVENING = f"""player,hand,seat,auction,call,match_score,partner
Ani,{HAND},2,8S 9H 10S pass pass pass,,,
 ani ,{HAND},,8S,pass,,
Bob,{RUBBISH},,,20S,,
Bob,{RUBBISH},,8H,19S,10:20,"AS, 2+ aces"
"""


@pytest.fixture
def evening(tmp_path):
    (tmp_path / "evening.csv").write_text(EVENING)
    return tmp_path / "evening.csv"


def by_name(document):
    return {player["player"]: player for player in document["players"]}


def test_figures_are_those_of_a_batch_whose_output_reads_the_same(blot, tmp_path):
    (tmp_path / "in.csv").write_text(f"hand,seat,auction\n{HAND},2,8S 9H 10S pass pass pass\n{RUBBISH},1,20S\n")
    table = blot("batch", tmp_path / "in.csv", "--by", "call", *QUICK).out
    rows = list(csv.DictReader(io.StringIO(table)))
    costs, grades = [float(row["cost"]) for row in rows], [row["grade"] for row in rows]
    (tmp_path / "out.csv").write_text(table)
    for name in ("in.csv", "out.csv"):
        (player,) = blot("report", tmp_path / name, "--json", *QUICK).json["players"]
        assert player["calls"] == sum(kind["calls"] for kind in player["kinds"].values()) == 3
        assert player["mean_cost"] == pytest.approx(statistics.mean(costs), abs=1e-3)
        assert player["mean_cost_error"] == pytest.approx(statistics.stdev(costs) / 3**0.5, abs=1e-3)
        assert player["grades"] == {grade: grades.count(grade) for grade in player["grades"]}


def test_players_over_several_files_on_any_threads_and_from_python(blot, evening):
    document = blot("report", evening, evening, "--json", "--threads", 3, *QUICK).json
    assert {name: player["calls"] for name, player in by_name(document).items()} == {"Ani": 6, "Bob": 4}
    assert by_name(document)["Bob"]["directions"]["too_much"]["calls"] == 4
    assert advisor.report([evening, evening], deals=300, threads=1).to_dict() == document
    rows = advisor.report(csv.DictReader(io.StringIO(EVENING)), deals=300)
    assert [player.mean_cost for player in rows.players] == pytest.approx([p["mean_cost"] for p in document["players"]])


def test_each_command_gives_its_cost_again(blot, evening, tmp_path):
    rules = tmp_path / "our $(rules) 'x'.toml"
    rules.write_text("belote = 30\n")
    worst = by_name(blot("report", evening, "--json", "--rules", rules, "--seed", 5, *QUICK).json)["Bob"]["worst"]
    assert len(worst) == 2
    for decision in worst:
        asked = blot(*shlex.split(decision["command"])[1:], "--json").json["question"]
        assert (asked["cost"], asked.get("win_cost")) == (decision["cost"], decision["win_cost"])


def test_bad_rows_are_named_and_the_rest_reported(blot, evening):
    evening.write_text(f"{EVENING}Cem,JH 9H,,,8H,,\nCem,{HAND},,8S,,,\n")
    run = blot("report", evening, "--json", *QUICK)
    document = json.loads(run.out)
    assert (run.status, document["failed"], sorted(by_name(document))) == (1, 2, ["Ani", "Bob"])
    assert [problem["line"] for problem in document["problems"]] == [6, 7]
    assert all(text in run.err for text in ("line 6", "line 7", "2 failed"))
    assert blot("report", evening, "missing.csv").refused("missing.csv")


@pytest.mark.filterwarnings("error:Glyph")
@pytest.mark.parametrize(("language", "words"), [("en", "Too few calls"), ("hy", "քիչ են"), ("ru", "слишком мало")])
def test_names_stay_text_on_the_screen_and_in_the_plot(blot, evening, tmp_path, language, words):
    evening.write_text(EVENING.replace("Bob", "[red]$\\nope{x}$\x1b[2J"))
    run = blot("report", evening, "--plot", tmp_path / "a.png", "--lang", language, *QUICK)
    assert (run.status, words in run.out, "[red]$\\nope{x}$\\x1b[2J" in run.out) == (0, True, True)
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


def player_with(*faults):
    player = Player("")
    sample = Decision(None, 1, HAND, (), "8H", "9H", "opening", "mistake", None, 0.0, 0.1, None, "")
    for direction, cost in faults:
        player.add(replace(sample, direction=direction, cost=cost))
    return player


def test_a_habit_or_a_gap_is_named_only_beyond_its_error():
    bold, shy, sound = [("too_much", 3.0)], [("too_little", 3.0)], [(None, 0.0)]
    assert player_with(*bold * 10, *sound * 20).leaning == "too_much"
    assert player_with(*shy * 10, *sound * 20).leaning == "too_little"
    assert player_with(*bold * 11, *shy * 9, *sound * 20).leaning is None
    assert player_with(*bold * 29).leaning is None
    assert told_apart(player_with(*bold * 15, *sound * 15), player_with(*sound * 30))
    assert not told_apart(player_with(*bold * 15, *sound * 15), player_with(*bold * 13, *sound * 17))
    assert not told_apart(player_with(*bold * 5), player_with(*sound * 30))


def test_bad_input_needs_no_kernels():
    script = (
        "import sys; from advisor.cli.process import run\n"
        "for line in ('report none.csv', 'drill --kind x', 'drill --rounds 0', 'guide --deals 0', 'guide --help'):\n"
        "    run(line.split())\n"
        "run(['batch', '--random', '1', '--where', '3 aces, no aces'])\n"
        "sys.exit('llvmlite' in sys.modules)"
    )
    run = python("-c", script)
    assert (run.status, run.err.count("Error:")) == (0, 5)


def test_half_an_emoji_in_a_name(blot, tmp_path):
    (tmp_path / "in.json").write_text(json.dumps([{"hand": HAND, "call": "10H", "player": "Aram \ud83d"}]))
    assert list(by_name(blot("report", tmp_path / "in.json", "--json", *QUICK).json)) == ["Aram \ud83d"]


def test_columns_hold_for_files_and_for_rows(blot, tmp_path):
    (tmp_path / "in.csv").write_text(f"by,dealt,said\nAni,{HAND},10H\n")
    run = blot("report", tmp_path / "in.csv", "--columns", "hand=B, call=said, player=A", "--json", *QUICK)
    assert (list(by_name(run.json)), '"by" is read as player' in run.err) == (["Ani"], True)
    row, columns = {"by": "Ani", "dealt": HAND, "said": "10H"}, {"hand": "dealt", "call": "said", "player": "by"}
    assert advisor.report(row, columns=columns, deals=300).players[0].mean_cost == run.json["players"][0]["mean_cost"]
