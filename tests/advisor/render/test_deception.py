"""What answers say of traps and bluffs."""

import io
from dataclasses import replace

import advisor
from advisor.wording.calls.deception import deception_lines

FOUR_KINGS, A_HUNDRED = "K8.K7.KQ.K9", "AKQJT.87.8.-"


def test_answers_name_traps_and_bluffs_with_their_risk(blot, sound_table):
    assert "As a trap, pass would gain" in (out := blot("advise", FOUR_KINGS, "--quick").out)
    assert "pass (trap)" in out
    assert "if nobody bids again, pass nets" in " ".join(out.split())
    assert blot("ask", "pass", FOUR_KINGS, "--quick").out.startswith("Close: pass would be a trap.")
    assert "pass is a trap" in blot("advise", FOUR_KINGS, "--quick", "--bluffs").out
    assert "9♥ would be a bluff" in blot("ask", "9H", A_HUNDRED, "--auction", "8H").out
    assert "trap" not in blot("ask", "pass", "AT.AJ97.K.8", "--quick").out  # it deceives, and gains nothing


def test_a_deceptive_call_that_is_nearly_as_good_is_told_its_risk():
    advice = advisor.ask("9H", A_HUNDRED, auction="8H", deals=1000)
    advice.question = replace(advice.question, net=advice.calls[0].net - 0.2, verdict="close")
    (line,) = deception_lines(advice)
    assert line.translated().startswith("9♥ holds up only while the bidding goes on. It misleads partner")


def test_the_live_table_names_the_declarations_that_a_bid_rests_on(blot, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO(A_HUNDRED + "\n"))
    assert "you hold: hundred ♠ A K Q J 10 (100)" in blot("live", "--deals", 2000).out
