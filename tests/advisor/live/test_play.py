"""A deal at the table, from its first card to its score."""

import csv
import io
import json

import pytest

import advisor
from advisor import InputError, Rules
from advisor.live.deal_rows import DEAL_COLUMNS, PLAY_COLUMNS, DealRows
from advisor.live.log import Log
from advisor.live.session import Reply
from tests.advisor.live.test_session import session_after
from tests.advisor.play.deal import AUCTION, HANDS, PLAYED, TRICKS, first

BID = (HANDS[0], AUCTION)
HEADER = ",".join(DEAL_COLUMNS)


@pytest.fixture
def live(blot, monkeypatch):
    def run(lines, *options):
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(lines)))
        return blot("live", "--deals", 300, *options)

    return run


def test_it_answers_only_when_there_is_a_choice():
    session = session_after(*BID)
    replies = [session.take(card) for card in PLAYED.split()]
    assert [at + 2 for at, reply in enumerate(replies) if reply is Reply.ANSWER] == [5, 9, 20, 21, 25]
    assert replies[-1] is Reply.SCORE


def test_the_deal_is_scored_with_its_declarations_and_it_asks_about_those_not_entered():
    session = session_after("score 10:20", *BID, "partner belote", *TRICKS)
    assert (session.state.result, session.state.totals) == ((27, 3), (37, 23))
    assert session.state.reckoning.doubt.player == "left"
    assert session.take("нет") is Reply.SCORE
    assert (session.state.result, session.state.reckoning.doubt) == ((27, 1), None)
    session.take(HANDS[1])
    assert (session.state.match_score, session.state.seat, session.state.played) == ((37, 21), 4, ())


@pytest.mark.parametrize("entered", ["left terz", "left 7S 8S 9S"])
def test_it_does_not_ask_about_what_it_was_told(entered):
    assert session_after(*BID, entered, "partner belote", *TRICKS).state.reckoning.doubt is None


@pytest.mark.parametrize(
    ("before", "result", "rules", "won", "after"),
    [
        ("80:60", "26:3", {}, True, (0, 0)),
        ("80:90", "0:26", {}, False, (0, 0)),
        ("70:60", "26:3", {}, None, (96, 63)),
        ("78:100", "25:3", {}, None, (103, 103)),
        ("78:100", "24:3", {}, False, (0, 0)),
        ("78:100", "24:3", {"both_reach_target": "contract"}, True, (0, 0)),
        ("-", "26:3", {}, None, None),
    ],
)
def test_a_result_goes_to_the_match(before, result, rules, won, after):
    session = session_after(f"score {before}", *BID, f"result {result}", rules=Rules(**rules))
    assert session.state.match_won is won
    session.take(HANDS[1])
    assert session.state.match_score == after


def test_a_score_after_the_deal_replaces_the_total_and_one_before_its_end_is_added_to():
    assert session_after("score 0:0", *BID, "result 26:3", "score 30:3", HANDS[1]).state.match_score == (30, 3)
    assert session_after(*BID, "score 30:3", "result 26:3", HANDS[1]).state.match_score == (56, 6)
    assert session_after(*BID, "JH", "score 30:3").state.match_score == (30, 3)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("JH", "played in trick 1"),
        ("AS 7S KS JS 8C", "up to 4"),
        ("? KS", "You may play"),
        ("left KH 10H", "In trick 1"),
        ("result 26", "your score and theirs"),
        ("pass", "no card"),
    ],
)
def test_a_bad_line_changes_nothing(line, cause):
    session = session_after(*BID, TRICKS[0])
    before = session.state
    with pytest.raises(InputError, match=cause):
        session.take(line)
    assert session.state is before


def test_json_has_the_lead_only_when_asked_and_then_the_documents_of_play(live):
    assert len(live(BID, "--json").out.splitlines()) == 1
    _call, *cards = map(json.loads, live([*BID, "lead", "? AS", TRICKS[0]], "--json").out.splitlines())
    questions = ({}, {"card": "AS"}, {"played": first(4)})
    assert cards == [advisor.play(HANDS[0], auction=AUCTION, deals=300, **each).to_dict() for each in questions]


def test_people_get_the_lead_the_score_and_the_end_of_the_match(live):
    out = live(["score 80:60", *BID, *TRICKS, "score 85:101"]).out
    assert out.count("Best: ") == 6  # the call, and the five tricks that we lead to with a choice
    assert "The deal scores 27 for you and 3 for them." in out
    assert "If it was: You have won the match to 101, 107:63." in out
    assert "Was this announced? Left: terz ♠ 9 8 7 (20)." in out
    assert "They have won the match to 101, 85:101." in out


def logged(path, *lines):
    log, rows, session = Log(path, DEAL_COLUMNS, PLAY_COLUMNS), DealRows(), session_after()
    for line in lines:
        if callable(line):
            line()
        else:
            session.take(line)
        log.keep(rows.of(session.state))
    text = path.read_text("utf-8-sig")
    return list(map(json.loads, text.splitlines()) if path.suffix == ".jsonl" else csv.DictReader(io.StringIO(text)))


@pytest.mark.parametrize("name", ["log.csv", "log.jsonl"])
def test_a_log_gains_its_columns_only_when_they_are_needed(tmp_path, name):
    assert list(logged(tmp_path / name, *BID)[0]) == list(DEAL_COLUMNS)
    old, new = logged(tmp_path / name, *BID, *TRICKS)
    assert (old["auction"], old.get("played"), new["played"], new["result"]) == (AUCTION, None, PLAYED, "27:3")
    assert advisor.report(tmp_path / name, deals=100).players[0].cards.costs.calls == 6


def test_a_users_own_columns_are_never_overwritten(tmp_path):
    (path := tmp_path / "log.csv").write_text(f"{HEADER},Played,result\n{HANDS[0]},1,{AUCTION},,,,,Friday,won,a note\n")
    old, new = logged(path, *BID, *TRICKS)
    assert (old["Played"], old["result"], old[""]) == ("Friday", "won", "a note")
    assert (new["Played"], new["result"], new["blot_played"], new["blot_result"]) == ("", "", PLAYED, "27:3")
    assert logged(path, *BID, TRICKS[0])[-1]["blot_played"] == TRICKS[0]
    assert advisor.report(path, deals=100).players[0].cards.costs.calls == 7


def test_a_result_that_the_user_typed_in_our_row_stays(tmp_path):
    (path := tmp_path / "log.csv").write_text(f"{HEADER},result\n")
    (row,) = logged(path, *BID, lambda: path.write_text(path.read_text().rstrip() + "25:4\n"), "result 26:3")
    assert (row["result"], row["blot_result"]) == ("25:4", "26:3")


def test_cards_are_written_again_when_an_old_copy_is_saved(tmp_path):
    path, copies = tmp_path / "log.csv", []
    keep, restore = lambda: copies.append(path.read_bytes()), lambda: path.write_bytes(copies[0])
    (row,) = logged(path, *BID, keep, TRICKS[0], "result 26:3", restore)
    assert (row["played"], row["result"]) == (TRICKS[0], "26:3")


@pytest.mark.parametrize("place", [0, 8])
@pytest.mark.parametrize("denial", ["left no terz", "left no declarations"])
def test_a_denial_that_the_cards_disprove_means_that_nothing_was_announced(denial, place):
    state = session_after(*BID, "partner belote", *TRICKS[:place], denial, *TRICKS[place:]).state
    assert (state.result, state.reckoning.doubt) == ((27, 1), None)


def test_the_log_holds_no_condition_that_a_review_would_use_too_early(tmp_path):
    lines = (HANDS[0], "partner 1 ace", AUCTION, "left terz")
    assert logged(tmp_path / "a.csv", *lines)[0]["left"] == "terz"
    (with_result,) = logged(tmp_path / "b.csv", *lines, "result 26:3")
    (with_cards,) = logged(tmp_path / "c.csv", *lines, TRICKS[0], "left 1 heart", "partner belote")
    assert (with_result["partner"], with_result["left"]) == ("1 ace", "")
    assert (with_cards["partner"], with_cards["left"]) == ("1 ace, belote hearts", "terz")


def test_a_lone_column_of_results_is_the_users_even_if_it_holds_scores(tmp_path):
    (path := tmp_path / "log.csv").write_text(f"{HEADER},result\n{HANDS[0]},1,{AUCTION},,,,,3:26\n")
    for _evening in range(2):
        *_old, new = logged(path, *BID, "result 26:3")
        assert (new["result"], new["blot_result"], len(new)) == ("", "26:3", len(DEAL_COLUMNS) + 3)


def test_a_corrected_result_is_what_the_next_deal_starts_from():
    lines = ("score 0:0", *BID, "result 52:0", "score 52:0", "result 50:0", HANDS[1])
    assert session_after(*lines).state.match_score == (50, 0)


def test_a_deal_that_is_left_unscored_is_named(live):
    assert "was not scored" in live(["score 0:0", *BID, "JH", HANDS[1]]).err
    assert "nobody scores" in live([HANDS[0], "pass pass pass pass", "result 26:3"]).err
