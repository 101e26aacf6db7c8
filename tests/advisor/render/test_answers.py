"""How answers read. Where a sentence depends on a close call, the rows are set by hand."""

import re
from dataclasses import replace

import pytest

import advisor
from advisor.analysis.calls.ranking import judged
from advisor.language import speaking
from advisor.render.pictures.advice import figure_of
from advisor.wording.calls import reasons as wording
from advisor.wording.calls.sentences import headline
from advisor.wording.calls.useful import useful_calls
from advisor.wording.spelling import HandText
from tests.helpers import HAND, RUBBISH

QUICK = ("--deals", 1000)


def reasons(advice):
    return [line.translated() for line in wording.reasons(advice)]


def with_calls(advice, nets, asked=None):
    """The first is the best, and all are honest."""
    best = next(iter(nets.values()))
    advice.calls = tuple(
        replace(advice.call(call), net=net, cost=max(best - net, 0), deceptive=False) for call, net in nets.items()
    )
    advice.best, advice.question = advice.calls[0].call, asked and judged(advice.call(asked), False)
    return advice


def test_a_usual_call_that_is_preferred_to_a_higher_net():
    advice, nets = advisor.advise(HAND, auction="8S", deals=200), {"9H": 10.0, "9NT": 10.6, "pass": 2.0}
    assert "Although 9NT is as good, 9♥ is the far more usual call." in reasons(with_calls(advice, nets))
    assert headline(with_calls(advice, nets, "9NT")).translated().startswith("Close: 9NT is as good as 9♥, but")
    assert "usual" not in " ".join(reasons(advice))
    assert "Although 9NT is as good, 9♥ is the far more usual call." in reasons(with_calls(advice, nets, "pass"))


def test_a_sturdier_call_that_is_preferred_to_a_higher_net():
    advice = with_calls(advisor.advise(HAND, auction="8S", deals=200), {"9H": 10.0, "9NT": 10.6, "pass": 2.0})
    advice.calls = tuple(replace(row, usual=0.3) for row in advice.calls)
    assert "Although 9NT is as good, 9♥ scores more if nobody bids again." in reasons(advice)


def test_a_sacrifice_is_called_one():
    advice = with_calls(advisor.advise(RUBBISH, auction="12S", deals=200), {"13D": -20.0, "pass": -23.5})
    assert re.search(r"13♦ is a sacrifice: it makes only \S+, but passing costs 3.5 points.", " ".join(reasons(advice)))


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
    assert any(text.get_text().startswith("A pass is worth") for text in figure.legends[0].get_texts())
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
