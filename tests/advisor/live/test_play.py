"""A deal at the table, from its first card to its score."""

import json

import pytest

import advisor
from advisor import InputError, Rules
from advisor.game.cards import Strain
from advisor.game.declarations import declarations
from advisor.live.session import Reply
from advisor.notation import parse_played
from advisor.wording.cards.position import trick_lines
from tests.advisor.live.test_session import session_after
from tests.advisor.play.deal import AUCTION, HANDS, PLAYED, TRICKS, first

BID = (HANDS[0], AUCTION)


def test_it_answers_only_when_there_is_a_choice():
    session = session_after(*BID)
    replies = [session.take(card) for card in PLAYED.split()]
    assert [at + 2 for at, reply in enumerate(replies) if reply is Reply.ANSWER] == [5, 9, 20, 21, 25]
    assert replies[-1] is Reply.SCORE


def test_the_deal_is_scored_with_its_declarations_and_it_asks_about_those_not_entered():
    session = session_after("score 10:20", *BID, "partner belote", *TRICKS)
    assert (session.game.deal.result, session.game.score) == ((27, 3), (37, 23))
    assert session.game.deal.reckoning.unconfirmed.seat == 1
    assert session.take("нет") is Reply.SCORE
    assert (session.game.deal.result, session.game.deal.reckoning.unconfirmed) == ((27, 1), None)
    session.take(HANDS[1])
    assert (session.game.score, session.game.deal.seat + 1, session.game.deal.played) == ((37, 21), 4, ())


@pytest.mark.parametrize("entered", ["left terz", "left 7S 8S 9S"])
def test_it_does_not_ask_about_what_it_was_told(entered):
    assert session_after(*BID, entered, "partner belote", *TRICKS).game.deal.reckoning.unconfirmed is None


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
    assert session.game.won is won
    session.take(HANDS[1])
    assert session.game.deal.match_score == after


def test_a_score_after_the_deal_replaces_the_total_and_one_before_its_end_is_added_to():
    assert session_after("score 0:0", *BID, "result 26:3", "score 30:3", HANDS[1]).game.deal.match_score == (30, 3)
    assert session_after(*BID, "score 30:3", "result 26:3", HANDS[1]).game.deal.match_score == (56, 6)
    assert session_after(*BID, "JH", "score 30:3").game.view().match_score == (30, 3)


def test_a_score_after_a_play_that_was_broken_off_is_for_the_next_deal():
    session = session_after("score 45:60", *BID, TRICKS[0])
    assert (session.take("score 71:63"), session.question.view.match_score) == (Reply.ANSWER, (71, 63))
    session.take(HANDS[1])
    assert [deal.match_score for deal in session.game.deals] == [(45, 60), (71, 63)]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("JH", "played in trick 1"),
        ("AS 7S KS JS, 8C JC AC JH", "played in trick 1"),
        ("? KS", "You may play"),
        ("left KH 10H", "In trick 1"),
        ("result 26", "your score and theirs"),
        ("pass", "no card"),
    ],
)
def test_a_bad_line_changes_nothing(line, cause):
    session = session_after(*BID, TRICKS[0])
    before = session.game
    with pytest.raises(InputError, match=cause):
        session.take(line)
    assert session.game is before


def test_json_has_the_lead_only_when_asked_and_then_the_documents_of_play(live):
    assert len(live(BID, "--json").out.splitlines()) == 1
    _call, *cards = map(json.loads, live([*BID, "lead", "? AS", TRICKS[0]], "--json").out.splitlines())
    questions = ({}, {"card": "AS"}, {"played": first(4)})
    assert cards == [
        advisor.play(HANDS[0], explain=True, auction=AUCTION, deals=300, **each).to_dict() for each in questions
    ]


def test_people_get_the_lead_the_score_and_the_end_of_the_match(live):
    out = live(["score 80:60", *BID, *TRICKS, "score 85:101"]).out
    assert out.count("Best: ") == 6  # the call, and the five tricks that we lead to with a choice
    assert "The deal scores 27 for you and 3 for them." in out
    assert "If it was: You have won the match to 101, 107:63." in out
    assert "Was this announced? Left: terz ♠ 9 8 7 (20)." in out
    assert "They have won the match to 101, 85:101." in out


@pytest.mark.parametrize("place", [0, 8])
@pytest.mark.parametrize("denial", ["left no terz", "left no declarations"])
def test_a_denial_that_the_cards_disprove_means_that_nothing_was_announced(denial, place):
    deal = session_after(*BID, "partner belote", *TRICKS[:place], denial, *TRICKS[place:]).game.deal
    assert (deal.result, deal.reckoning.unconfirmed) == ((27, 1), None)


def test_a_corrected_result_is_what_the_next_deal_starts_from():
    lines = ("score 0:0", *BID, "result 52:0", "score 52:0", "result 50:0", HANDS[1])
    assert session_after(*lines).game.deal.match_score == (50, 0)


def test_a_deal_that_is_left_unscored_is_named(live):
    assert "was not scored" in live(["score 0:0", *BID, "JH", HANDS[1]]).err
    assert "nobody scores" in live([HANDS[0], "pass pass pass pass", "result 26:3"]).err


@pytest.mark.parametrize("typed", [[], ["8H"], [AUCTION], [AUCTION, "JH"]])
def test_a_score_is_never_used_after_a_deal_without_a_result(live, typed):
    run = live(["score 45:60", HANDS[0], *typed, HANDS[1], "p p p"], "--json")
    assert "no longer used" in run.err
    assert json.loads(run.out.splitlines()[-1])["match_score"] is None


def test_a_deal_that_is_passed_out_leaves_the_score_as_it_was():
    assert session_after("score 45:60", HANDS[0], "p p p p", HANDS[1]).game.score == (45, 60)


def test_each_match_is_a_game_of_its_own():
    session = session_after("score 80:60", *BID, "result 26:3", HANDS[1])
    assert [(game.score, game.won) for game in session.games] == [((106, 63), True), ((0, 0), None)]
    session.take("undo")
    assert len(session.games) == 1


@pytest.mark.parametrize(
    "lines",
    [
        [f"{TRICKS[0]}, {TRICKS[1]}"],
        [f"{TRICKS[0]} {TRICKS[1]}"],
        [f"{TRICKS[0]} / {TRICKS[1]}"],
        [f"1. {TRICKS[0]} 2. {TRICKS[1]}"],
        ["JH", f"8H QH 10H, {TRICKS[1]}"],
        ["JH 8H", "QH 10H AS 7S KS JS"],
    ],
)
def test_several_tricks_on_a_line_are_played(lines):
    (deal,) = session_after(*BID, *lines).game.deals
    assert list(map(str, deal.played)) == first(8).split()


@pytest.mark.parametrize("hand", [HANDS[1], "JH 8H QH 10H 7S AS KS 7C", "♥ J 8 Q 10; ♠ A 7 K J"])
def test_a_hand_in_the_play_starts_the_next_deal(hand):
    assert len(session_after(*BID, hand).game.deals) == 2


@pytest.mark.parametrize("language", ["en", "hy", "ru"])
def test_our_own_lines_of_tricks_read_back(language):
    play = advisor.play(HANDS[0], auction=AUCTION, played=first(19), deals=2).play
    lines = [line.translated(language) for line in trick_lines(play)][:-1]
    assert session_after(*BID, *lines).game.deal.played == play.played == parse_played("\n".join(lines))


def test_two_players_may_each_hold_what_they_did_not_announce():
    hand, tricks = "AT.AJ97.K.8", ["JH 8H QH 10H", "AS 7S KS JS", "8C JC AC 9C", "7D 8D KD AD"]
    denials = [f"{other} no declarations" for other in ("left", "partner", "right")]
    rest = ["10D 9D JD 7H", "10S 8S 7C QS", "9H 9S KH QC", "AH KC QD 10C"]
    swapped = [trick.replace("9C", "??").replace("JC", "9C").replace("??", "JC") for trick in (*tricks, *rest)]
    deal = session_after(hand, AUCTION, *denials, "partner belote", *swapped).game.deal
    assert [bool(declarations(cards, Strain.H, Rules())) for cards in deal.tricks.played_by] == [
        False,
        True,
        True,
        True,
    ]
    assert deal.result == (27, 1)


def test_silence_is_believed_unless_the_player_did_not_hear(live):
    lines = ["AT.AJ97.K.8", AUCTION, TRICKS[0]]
    silent, unheard = (json.loads(live(lines, "--json", *flag).out.splitlines()[-1]) for flag in ([], ["--no-silent"]))
    question = {"auction": AUCTION, "played": TRICKS[0], "deals": 300}
    assert silent == advisor.play(HANDS[0], explain=True, **question).to_dict() != unheard
    assert unheard == advisor.play(HANDS[0], explain=True, silent=False, **question).to_dict()


def test_the_faults_of_release_three(live, shared):
    def run(name, seat, *options):
        return live((shared / "files/faults" / name).read_text().splitlines(), "--seat", seat, *options)

    last = json.loads(run("nobody-announced.txt", 4, "--json", "--deals", 4000).out.splitlines()[-1])
    assert (last["bonus"], last["cards"][0]["make_chance"]) == (0, pytest.approx(0.42, abs=0.04))
    assert "scores 0 for you and 24 for them" in run("two-unannounced.txt", 1).out
