import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

import advisor
from advisor import Rules
from advisor.game.calls import Word
from advisor.live.keeper import Keeper
from advisor.saved.games import ChangedElsewhere, Games
from tests.advisor.game.test_game import random_match
from tests.advisor.live.test_session import session_after
from tests.advisor.play.deal import AUCTION, HANDS, TRICKS

BID = (HANDS[0], AUCTION)
EVERY_KIND = ("score 80:60", HANDS[0], "seat 1", "left 1 ace", "left -", AUCTION, "left 7S, terz", *TRICKS, "no")


def test_a_game_opens_as_it_was_saved(live):
    live([*EVERY_KIND, "result 26:3", HANDS[1], "8S"], "--rules", "club; undertrump = true", "--json")
    session = session_after(*EVERY_KIND, "result 26:3", HANDS[1], "8S", rules=Rules(undertrump=True))
    assert [saved.game.deals for saved in Games()] == [game.deals for game in reversed(session.games)]


def test_games_are_listed_from_the_newest(live, blot):
    assert blot("games", "--json").json == []
    live(["score 80:60", *BID, "result 26:3", HANDS[1]], "--json")
    live([], "--json")
    live(BID, "--json", "--no-save")
    listed = [(game["id"], game["match_score"], game["won"]) for game in blot("games", "--json").json]
    assert listed == [(2, [0, 0], None), (1, [106, 63], True)]
    assert "106:63" in blot("games").out


def test_a_resumed_game_goes_on_under_its_rules_and_can_be_undone_line_by_line(live):
    live([HANDS[0], "8S pass", "pass 9S"], "--rules", "traditional", "--json")
    run = live(["undo", "pass 10S"], "--resume", "--json")
    before, after = map(json.loads, run.out.splitlines())
    assert (before["auction"][-1], after["auction"][-1], after["rules"]) == ("9S", "10S", {"base": "traditional"})
    assert len(list(Games())) == 1
    assert live([], "--resume", 1, "--rules", "club").refused("rules")
    assert live([], "--resume", 7).refused('"7"')


def test_a_finished_match_is_not_resumed_unasked(live):
    live(["score 80:60", *BID, "result 26:3"], "--json")
    assert live([], "--resume").refused("no unfinished game")


def test_a_hand_that_is_taken_back_leaves_no_game(live):
    live([HANDS[0], "undo"], "--json")
    assert list(Games()) == []


def test_deleting_takes_all_or_none(live, blot):
    for _game in range(3):
        live(BID, "--json")
    assert blot("games", "delete", 1, "9" * 30).refused("no saved game")
    assert blot("games", "delete", 1, 3).status == 0
    live(BID, "--json")
    assert Games().ids() == [4, 2]


@pytest.mark.parametrize("name", ["all.csv", "all.jsonl", "all.xlsx"])
def test_an_export_is_graded_as_the_games_are(live, blot, tmp_path, name):
    live(["score 12:30", *BID, "left terz", *TRICKS[:3]], "--rules", "club; target = 151", "--json")
    assert blot("games", "export", "-o", tmp_path / name).status == 0
    assert blot("games", "export", "-o", tmp_path / name).refused("exists")
    (exported,), (saved,) = (
        advisor.report(tmp_path / name, deals=200).players,
        advisor.report(games=True, deals=200).players,
    )
    assert (exported.calls, exported.mean_cost, exported.cards.costs.calls) == (1, saved.mean_cost, 3)
    assert exported.cards.costs.total == saved.cards.costs.total


def test_programs_share_the_file_and_never_overwrite_each_other():
    def play(seed):
        games = random_match(seed)[:40]
        saved = Games().add(games[0], "computer")
        for game in games[1:]:
            saved = Games().update(saved, game)
        return saved

    with ThreadPoolExecutor(3) as pool:
        played = list(pool.map(play, range(3)))
    assert [Games().open(saved.id) for saved in played] == played
    Games().update(played[0], played[0].game.at(5))
    with pytest.raises(ChangedElsewhere):
        Games().update(played[0], played[0].game.at(9))


def test_two_who_resume_one_game_each_keep_theirs(live):
    live([HANDS[0]], "--json")
    saved = Games().open(1)
    for passes in (1, 2):
        (keeper := Keeper(Games(), None, saved)).start()
        keeper.keep([saved.game.after(*[Word.PASS] * passes)])
    assert [each.game.deal.turn for each in Games()] == [2, 1]


def _newer(path):
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 2")


def _another_programs(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as database:
        database.execute("CREATE TABLE recipes (name)")


@pytest.mark.parametrize(
    ("spoil", "word"),
    [
        (lambda path: path.write_text("not a database at all"), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:6000]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-4096] + b"\xff" * 4096), "damaged"),
        (_another_programs, "damaged"),
        (_newer, "newer"),
    ],
)
def test_a_damaged_or_newer_file_is_left_as_it_is(live, blot, data_folder, spoil, word):
    live(BID, "--json")
    spoil(path := data_folder / "games.sqlite")
    before = path.read_bytes()
    for command in (["games"], ["games", "delete", 1], ["report", "--games"], ["live", "--resume"]):
        assert blot(*command).refused(word)
    run = live(BID, "--json")
    assert (run.status, len(run.out.splitlines()), run.err.count(word)) == (0, 1, 1)
    assert path.read_bytes() == before


def test_with_nowhere_to_save_it_says_so_and_goes_on(live, data_folder, tmp_path):
    data_folder.write_text("a file")
    run = live(BID, "--json", "--log", tmp_path / "log.csv")
    assert (run.status, len(run.out.splitlines()), run.err.count("not being saved")) == (0, 1, 1)
    assert AUCTION in (tmp_path / "log.csv").read_text("utf-8")


def test_learning_counts_each_deal_once_and_leaves_out_our_own_model(live, blot, tmp_path):
    log, bare = tmp_path / "log.csv", tmp_path / "bare.csv"
    live([HANDS[0], "8H 9S p p p", HANDS[1], "8D p p p"], "--json", "--log", log)
    bare.write_text("seat,auction\n1,pass 8S pass pass pass\n1,pass 8S pass pass pass\n")
    Games().add(random_match(0)[-1], "computer")
    once = advisor.learn(log, bare, deals=8)
    assert once.auctions == 4
    assert advisor.learn(log, bare, log, log, bare, games=True, deals=8) == once
    (drill := tmp_path / "drill.csv").write_text(log.read_text("utf-8").replace("live", "drill"), "utf-8")
    assert blot("learn", drill).refused("our own model")
    assert blot("learn").refused("--games")
