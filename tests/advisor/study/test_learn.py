"""Learning a table from auctions in which only the user's hand is known."""

import csv
import json

import pytest

import advisor
from advisor import Habits, Rules, Table
from advisor.players.bidders import Network
from benchmarks.arena.bidding.bidders import with_habits
from benchmarks.arena.board import Board

QUICK = {"deals": 32, "threads": 1}


def log_at(table, deals):
    others = [with_habits(habits) for habits in (table.left, table.partner, table.right)]
    for seed in range(deals):
        board, seat = Board(Rules(), seed), seed % 4
        auction = board.bid([[Network, *others][(place - seat) % 4] for place in range(4)]).auction
        yield {"hand": str(board.hands[seat]), "seat": seat + 1, "auction": " ".join(map(str, auction.calls))}


@pytest.fixture(scope="module")
def evening():
    return list(log_at(Table.load("bold"), 3))


@pytest.mark.slow
def test_planted_habits_are_found_again():
    planted = Table(
        partner=Habits(competition=2, persistence=1, sound=0, spread=0.3),
        left=Habits(boldness=2, opening=1, jump=1, sound=0, spread=0.3),
        right=Habits(boldness=-1, opening=-1, competition=-2, persistence=0, sound=0, spread=0.3),
    )
    learned = advisor.learn(log_at(planted, 60), **QUICK)
    assert learned.left.boldness == pytest.approx(2, abs=0.8)
    assert learned.right.boldness < -0.3
    assert learned.left.jump > 0.85
    assert learned.partner.competition > learned.right.competition + 1.5
    for other, habits in planted.players.items():
        for name, error in learned.errors[other].items():
            assert getattr(learned.players[other], name) == pytest.approx(getattr(habits, name), abs=3 * error + 0.1)


def test_one_auction_leaves_the_table_near_where_it_started():
    row = {"seat": 2, "auction": "9S pass pass pass"}
    for other, habits in advisor.learn(row, **QUICK).to_dict().items():
        assert habits == pytest.approx(Table().to_dict()[other], abs=0.45)
    assert advisor.learn(row, table="bold", **QUICK).left.boldness > 0.6


def test_the_users_own_calls_teach_nothing():
    learned = advisor.learn([{"seat": 4, "auction": "pass pass pass capot-S pass pass pass"}] * 2, **QUICK)
    assert max(habits.boldness for habits in learned.players.values()) <= 0
    assert learned.calls == {"partner": 2, "left": 4, "right": 4}


def test_a_deal_with_a_row_for_each_call_counts_once(evening):
    calls = evening[1]["auction"].split()
    by_call = [evening[1] | {"auction": " ".join(calls[:turn])} for turn in (1, 3, len(calls))]
    assert advisor.learn(evening[0], by_call, **QUICK).summary() == advisor.learn(evening[:2], **QUICK).summary()


def test_threads_and_the_variable_change_nothing(evening, monkeypatch):
    alone = advisor.learn(evening, **QUICK)
    monkeypatch.setenv("BLOT_TABLE", "quiet")
    assert advisor.learn(evening, deals=32, threads=3) == alone
    assert advisor.advise("AT.AJ97.K.8", table=alone, deals=2).table == alone.to_dict()


def test_the_command_writes_a_file_and_says_what_it_found(evening, blot, tmp_path):
    log, output = tmp_path / "evening.csv", tmp_path / "ours.toml"
    with log.open("w", newline="") as file:
        writer = csv.DictWriter(file, ["seat", "auction"], extrasaction="ignore")
        writer.writeheader()
        writer.writerows([*evening, {"seat": 1, "auction": "9S 8H"}])
    run = blot("learn", log, "-o", output, "--deals", 32)
    assert (run.status, "line 5" in run.err) == (1, True)
    assert all(words in run.out for words in ("3 auctions", "Partner (", "Left (", "Right ("))
    found = json.loads(blot("learn", log, "--json", "--deals", 32).out)
    assert (found["auctions"], found["failed"], found["table"]) == (3, 1, Table.load(output).to_dict())
    kept = output.read_bytes()
    assert blot("learn", log, "-o", output).refused("--force")
    assert blot("learn", log, "-o", log, "--force").refused("also an input")
    log.write_text("hand\nAT.AJ97.K.8\n")
    assert blot("learn", log, "-o", output, "--force").refused("No row has a call")
    assert output.read_bytes() == kept
