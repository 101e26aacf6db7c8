"""What answers say of traps and bluffs."""

import io

import pytest

import advisor
from advisor.render.calls.answer import show_answer
from advisor.render.calls.review import call_review
from advisor.render.live.session import show_answer_at_table
from advisor.render.study.drill import show_grade
from advisor.render.terminal import show
from advisor.wording.calls.summary import summary
from tests.advisor.render.by_hand import with_calls

FOUR_KINGS, A_HUNDRED = "K8.K7.KQ.K9", "AKQJT.87.8.-"
TRAP = {"deceptive": {"pass": True}, "net": {"pass": 20}, "net_if_last": {"pass": 0}}


def with_a_trap(asked=None, merit=16):
    return with_calls(advisor.advise(FOUR_KINGS, deals=200), {"10NT": 15, "pass": merit, "8D": 11}, asked, **TRAP)


@pytest.mark.parametrize("asked", [None, "10NT", "8D"])
def test_a_trap_that_was_not_asked_about_is_left_out(capsys, asked):
    advice = with_a_trap(asked)
    show_answer(advice)
    show_answer(advice, details=True)
    show_answer_at_table(advice, in_full=False)
    assert not {"trap", "pass"} & set(capsys.readouterr().out.replace(",", " ").split())
    show_answer(advice, every_level=True)
    assert "pass (trap)" in capsys.readouterr().out


@pytest.mark.parametrize(
    "shown",
    [
        show_answer,
        lambda advice: show_answer_at_table(advice, in_full=False),
        lambda advice: show(call_review([advice], advice.situation.auction)),
        lambda advice: show_grade(advice, [advice.situation.hand] * 4, False),
    ],
)
def test_a_trap_that_costs_nothing_is_told_why_it_is_doubtful(capsys, shown):
    shown(with_a_trap("pass"))
    assert "Close: pass would be a trap. The best honest call is 10NT." in (out := capsys.readouterr().out)
    assert "so it is doubtful: if nobody bids again, pass nets 0, where 10NT nets +15." in out


def test_a_trap_that_costs_something_is_refused_and_named():
    short = summary(with_a_trap("pass", merit=12))
    assert str(short.headline) == "No: 10NT is better than pass by 3.0 points."
    assert str(short.reason).startswith("As a trap, pass misleads partner too: if nobody bids again")


def test_a_deceptive_call_that_gains_nothing_is_only_a_poor_call():
    advice = with_calls(
        advisor.advise(FOUR_KINGS, deals=200), {"10NT": 15, "pass": 5}, "pass", deceptive={"pass": True}
    )
    assert summary(advice).reason.code == "lower-if-last"


def test_with_bluffs_the_best_call_is_told_its_risk():
    advice = advisor.advise(A_HUNDRED, auction="8H", deals=200, bluffs=True)
    with_calls(advice, {"9H": 30, "20S": 25, "pass": 5}, deceptive={"9H": True}, net_if_last={"9H": -20})
    assert str(summary(advice).reason) == "9H is a bluff, and misleads partner too: if nobody bids again, 9H nets -20."


def test_the_live_table_names_the_declarations_that_a_bid_rests_on(blot, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO(A_HUNDRED + "\n"))
    assert "you hold: hundred ♠ A K Q J 10 (100)" in blot("live", "--deals", 2000).out
