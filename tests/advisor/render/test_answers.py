"""How answers read. Where a sentence depends on a close call, the rows are set by hand."""

import re

import pytest

import advisor
from advisor.answer.rows import Ground
from advisor.language import speaking
from advisor.render.pictures.advice import figure_of
from advisor.wording.calls import summary as wording
from advisor.wording.calls.sentences import headline
from advisor.wording.calls.useful import useful_calls
from advisor.wording.ranking import call_ranking
from advisor.wording.spelling import HandText
from tests.advisor.render.by_hand import with_calls
from tests.helpers import HAND, RUBBISH

QUICK = ("--deals", 1000)


def reasons(advice):
    return [line.translated() for line in wording.reasons(advice)]


@pytest.fixture
def overcall():
    return advisor.advise(HAND, auction="8S", deals=200)


@pytest.mark.parametrize(
    ("ground", "rival", "code", "sentence"),
    [
        (Ground.HIGHEST, None, "highest", "On average, 9♥ scores best: +10.0 points."),
        (Ground.USUAL, "9NT", "usual", "Of the calls that are about as good, partner expects 9♥."),
        (Ground.IF_LAST, "9NT", "if-last", "9♥ does better than 9NT if nobody bids again."),
        (Ground.NO_LURE, "9NT", "no-lure", "Without counting on a coinche that fails, 9♥ does best."),
    ],
)
def test_the_reason_is_the_ground_of_the_choice(overcall, ground, rival, code, sentence):
    reason = wording.summary(with_calls(overcall, {"9H": 10, "9NT": 9.9, "pass": 2}, None, ground, rival)).reason
    assert (reason.code, reason.translated()) == (code, sentence)


@pytest.mark.parametrize(
    ("net", "net_if_last", "code"),
    [
        (12, 2, "lower-if-last"),
        (6, 7, "lower-if-last"),
        (2, 12, "lower-mean"),
        (6.5, 8.2, "lower-mean"),
        (12, 12, "lure"),
        (9.5, 9, "lure"),
    ],
)
def test_a_worse_call_is_told_where_it_falls_short(overcall, net, net_if_last, code):
    figures = {"net": {"9NT": net}, "net_if_last": {"9NT": net_if_last}}
    assert wording.summary(with_calls(overcall, {"9H": 10, "9NT": 7, "pass": 2}, "9NT", **figures)).reason.code == code


@pytest.mark.parametrize(
    ("merits", "deceptive", "named"),
    [
        ({"11H": 10, "10H": 9.8, "12H": 9.6, "13H": 9.4}, {}, "10♥ to 12♥"),
        ({"11H": 10, "13H": 9.9, "12NT": 9.9, "12H": 9}, {}, "11♥"),
        ({"11H": 10, "10H": 10, "12H": 9.9}, {"10H": True}, "11♥ to 12♥"),
    ],
)
def test_one_call_or_one_range_is_named(overcall, merits, deceptive, named):
    advice = with_calls(overcall, merits | {"pass": 0}, deceptive=deceptive)
    assert headline(advice).translated() == f"Your best call is {named}."
    assert call_ranking(advice).translated().startswith(f"Best: {named}, ")


def test_a_sacrifice_is_called_one():
    advice = with_calls(advisor.advise(RUBBISH, auction="12S", deals=200), {"13D": -20.0, "pass": -23.5})
    assert re.search(r"13♦ is a sacrifice: it makes only \S+, but passing costs 3.5 points.", " ".join(reasons(advice)))


def test_a_pass_is_told_that_the_better_bid_is_a_sacrifice():
    advice = with_calls(advisor.advise(RUBBISH, auction="12S", deals=200), {"13D": -20.0, "pass": -23.5}, "pass")
    assert wording.summary(advice).chance.translated().startswith("13♦ is a sacrifice")


def test_hopeless_calls_are_left_for_all():
    advice = with_calls(advisor.advise(HAND, auction="8S", deals=200), {"9H": 10.0, "9S": 7.0, "pass": -9.0})
    assert [row.call for row in useful_calls(advice)] == ["9H", "pass"]


def test_a_contested_answer(blot):
    out = blot("advise", HAND, "--auction", "8S pass 10S", *QUICK).out
    assert re.search(r"^If they later bid over \d+.: .* coinche \d+♠ or higher\.$", out, re.MULTILINE)
    assert re.findall(r"^\d+(?= .*\d\.\d| .*[+-]\d)", out.partition("Level")[2], re.MULTILINE)[0] == "11"
    assert "oubt" not in out


@pytest.mark.parametrize("auction", ["capot-S", "24S", "8S x pass pass", "pass pass pass", "9H pass"])
def test_odd_auctions_are_shown_and_drawn(blot, tmp_path, auction):
    run = blot("advise", HAND, "--auction", auction, "--plot", tmp_path / "a.svg", "--deals", 200)
    assert (run.status, run.out.startswith("Your best call"), (tmp_path / "a.svg").exists()) == (0, True, True)


def test_the_picture_shows_the_question_the_pass_and_only_open_levels():
    figure = figure_of(advisor.advise(HAND, auction="8S pass 10S", match_score="45:60", deals=200), False)
    assert "match 45:60\nAuction: 8♠, pass, 10♠" in figure.get_suptitle()
    assert any(text.get_text().startswith("pass nets") for text in figure.legends[0].get_texts())
    assert min(line.get_xdata()[0] for line in figure.axes[-1].lines) == 11


def test_a_review_shows_the_whole_auction(blot):
    out = blot("review", HAND, "--seat", 2, "--auction", "8S pass 9S pass pass pass", *QUICK).out
    assert "Auction: 8♠, pass, 9♠, pass, pass, pass\n" in out
    assert "Turn 6: after 8♠, pass, 9♠, pass, pass you said pass.\n" in out


def test_suits_are_printed_in_the_order_of_sequences_and_stored_canonically():
    hand = advisor.parse_hand("AKQJT.T9.-.8")
    assert (HandText(hand).translated(), advisor.parse_hand(HandText(hand).translated())) == (
        "♠ A K Q J 10  ♥ 10 9  ♣ 8",
        hand,
    )
    assert str(hand) == "AS 10S KS QS JS 10H 9H 8C"


def test_russian_ranks_read_back():
    with speaking("ru"):
        text = HandText(advisor.parse_hand("AT.AJ97.K.Q")).translated()
    assert (text, advisor.parse_hand(text)) == ("♠ Т 10  ♥ Т В 9 7  ♦ К  ♣ Д", advisor.parse_hand("AT.AJ97.K.Q"))


def test_a_pass_that_ends_the_auction_has_no_bidding_to_come():
    ended, open_ = (" ".join(reasons(advisor.ask("pass", RUBBISH, auction=a, deals=200))) for a in ("9S p p", "9S"))
    assert ("ends the auction" in ended, "still to come" in ended, "still to come" in open_) == (True, False, True)


def test_the_best_contracts_chance_is_given_once():
    lines = reasons(advisor.ask("pass", "J9ATKQ.A.A.", deals=2000))
    assert [line for line in lines if "makes 100%" in line] == ["capot NT makes 100% of the time."]


def test_the_picture_draws_costs(overcall):
    figure = figure_of(with_calls(overcall, {"9H": 10, "10H": 7, "pass": 2}, net={"pass": 20}), False)
    assert [bar.get_width() for bar in figure.axes[0].patches] == [8, 3, 0]
