"""What lines do to a deal. Nothing here is simulated."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from advisor import InputError, Rules
from advisor.game.game import Game
from advisor.live.session import Reply, Session
from tests.helpers import HAND, MIDDLING, RUBBISH


def session_after(*lines, rules="club"):
    session = Session(Game(Rules.load(rules)))
    for line in lines:
        session.take(line)
    return session


@pytest.mark.parametrize(
    ("typed", "calls"),
    [
        ("8H pass +2", "8H pass 10H"),
        ("8H 9S 10 11 +2 +2", "8H 9S 10H 11S 12H 13S"),
        ("8 hearts 9 spades 10 11 diamonds 12 13", "8H 9S 10H 11D 12H 13D"),
        ("hearts 8, p, 9, p, plus two", "8H pass 9H pass 11H"),
        ("8NT p 100 p capot", "8NT pass 10NT pass capot-NT"),
        ("8 черви пас плюс 2 пас двенадцать", "8H pass 10H pass 12H"),
        ("8 սիրտ, 9 պիկ, տաս, կապույտ", "8H 9S 10H capot-S"),
        ("8S 9H 10D  # three cards, or three bids", "8S 9H 10D"),
    ],
)
def test_calls_as_they_are_said(typed, calls):
    assert " ".join(map(str, session_after(HAND, typed).game.deal.auction.calls)) == calls


def test_it_answers_whenever_it_is_our_turn():
    session = session_after()
    replies = {
        "seat 3": Reply.NOTHING,
        HAND: Reply.NOTHING,
        "8S": Reply.NOTHING,
        "pass": Reply.ANSWER,
        "партнёр 2 туза": Reply.ANSWER,
        "score 45:60": Reply.ANSWER,
        "? +2": Reply.ANSWER,
        "ինչո՞ւ": Reply.WHY,
        "pass pass": Reply.CONTRACT,
        "undo": Reply.ANSWER,
        "": Reply.NOTHING,
        "help": Reply.HELP,
        "QUIT": Reply.QUIT,
    }
    assert {line: session.take(line) for line in replies} == replies


def test_each_hand_moves_the_dealer_on_and_keeps_only_the_score():
    session = session_after("score 45:60", HAND, "partner 2 aces", "8H")
    seats = []
    for hand in (MIDDLING, RUBBISH) * 2:
        session.take("result 0:0")
        session.take(hand)
        seats.append(session.game.deal.seat + 1)
    assert seats == [4, 3, 2, 1]
    assert (session.game.score, session.game.deal.facts, session.game.deal.actions) == ((45, 60), (), ())


def test_a_score_or_a_seat_between_deals_is_for_the_next():
    session = session_after("score 1:2", HAND, "8H p p p")
    assert [session.take(line) for line in ("score 20:4", "seat 2", RUBBISH)] == [Reply.NOTHING] * 3
    assert [(deal.match_score, deal.seat + 1) for deal in session.game.deals] == [((1, 2), 1), ((20, 4), 2)]


def test_conditions_add_up_and_can_be_forgotten():
    session = session_after(
        HAND, "partner 1+ aces", "partner: QH, terz", "left no KH", "left -", "score 1:2", "score -"
    )
    assert [str(session.game.deal.described(seat)) for seat in (1, 2)] == ["", "QH, 1+ aces, terz"]
    assert session.game.score is None


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["8S"], "eight cards first"),
        (["partner terz"], "eight cards first"),
        (["undo"], "nothing to undo"),
        (["seat 2", HAND, "why"], "no answer"),
        (["AT.AJ97.K."], "7 cards"),
        ([HAND, "JH 9H AH 7H AS 10S KD 8Z"], "no card"),
        ([HAND, "8H 9S 9D"], "higher level"),
        ([HAND, "8H +2"], "earlier bid"),
        ([HAND, "8H p +30"], "no bid here"),
        ([HAND, "8H,,9S"], "gap"),
        ([HAND, "8H", "? 9S"], "your turn"),
        ([HAND, "? 8H 9S"], "one call"),
        ([HAND, "8H p p p", "12S"], "over"),
        ([HAND, "partner JH"], "both"),
        ([HAND, "partner"], "conditions"),
        ([HAND, "partner 2 aces", "left 1 ace"], "No deal fits"),
        ([HAND, "parnter 2 aces"], 'mean "partner"'),
        ([HAND, "undo 2"], "alone"),
        (["seat 5"], "1 to 4"),
        (["score -1:3"], "Scores run from 0"),
    ],
)
def test_a_bad_line_changes_nothing(lines, cause):
    session = session_after(*lines[:-1])
    before = session.games, session.question
    with pytest.raises(InputError, match=cause):
        session.take(lines[-1])
    assert (session.games, session.question) == before


WORDS = f"8H 9S 10 11 +1 +2 pass pass x xx capot NT ? why seat score 2 45:60 - , partner left KH no {HAND}".split()
LINES = st.one_of(
    st.sampled_from([HAND, RUBBISH, "pass", "8S", "+1", "p p p", "seat 2", "score 9:9", "left KS", "right 0-4 aces"]),
    st.lists(st.sampled_from(WORDS), max_size=3).map(" ".join),
    st.text(max_size=12),
)


@given(st.lists(LINES, max_size=12), st.sampled_from(["club", "traditional"]))
def test_any_line_is_taken_or_refused_and_undo_restores_the_deal(lines, rules):
    session = session_after(HAND, rules=rules)
    tables = [session.games]
    for line in lines:
        try:
            session.take(line)
        except InputError as error:
            refusal = str(error)
        else:
            refusal = None
        if refusal is not None:
            assert (len(refusal.splitlines()), session.games) == (1, tables[-1])
        elif session.games is not tables[-1]:
            tables.append(session.games)
    for table in reversed(tables[:-1]):
        session.take("undo")
        assert session.games == table
