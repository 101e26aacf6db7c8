"""Positions of the kinds in which a weak model of the table gives advice that a player would laugh at."""

import pytest

import advisor


def advise(hand, **options):
    return advisor.advise(hand, deals=6000, **options)


def test_a_strong_opening_is_in_its_suit_and_one_level_more_is_no_disaster():
    advice = advisor.ask("13D", "7.AT.AJ98.Q", deals=6000)
    assert advice.best in ("10D", "11D", "12D")
    assert 0 < advice.question.cost < 6


def test_two_aces_are_worth_a_raise():
    advice = advisor.ask("10C", "A97.A8.8.87", auction="8C pass", deals=120_000)
    assert (advice.best, advice.question.grade) == ("9C", "doubtful")
    assert advice.question.net > advice.calls[0].net - 1


def test_the_jack_is_worth_a_raise():
    assert advise("J8.Q87.K7.8", auction="8S pass").best.endswith("S")


@pytest.mark.parametrize(("hand", "auction"), [("AQ7.K8.J.A8", "8H"), ("A7.Q9.K7.A8", "8C"), ("K8.A7.A8.Q9", "8D")])
def test_no_overcall_in_a_suit_that_is_not_held(hand, auction):
    assert advise(hand, auction=auction).best in ("pass", "9NT")


def test_the_last_seat_opens_on_jack_and_nine():
    assert advise("Q7.8.KT.J98", seat=4).best in ("8C", "9C")


def test_an_opening_capot_is_believed():
    against, beside = (advise("Q7.98.87.K8", auction=calls) for calls in ("capot-D", "capot-D pass"))
    assert against.best == "pass"
    assert against.inferred["right"]["JD"] > 0.9
    assert beside.standing_make_chance > 0.4


def test_a_capot_that_both_opponents_bid_to_is_not_coinched_on_nothing():
    assert advise("987.8.7.Q87", auction="8H pass 12H pass capot-H").best == "pass"


def test_a_coinche_at_match_point_is_free():
    advice = advise("87.Q8.K7.Q9", auction="10H pass pass", match_score="60:95")
    assert advice.call("coinche").win_chance > advice.call("pass").win_chance > 0


def test_a_pass_still_wins_when_they_fail():
    advice = advise("8.Q.A8.J9K7", auction="8C 9D 10C 11D", match_score="95:95")
    assert advice.best == "12C"
    assert advice.call("pass").win_chance > 0.15


def test_a_high_bid_on_four_aces_is_left_alone():
    assert advisor.ask("28NT", "A7.AT.A8.A9", rules="traditional", deals=6000).question.cost < 5


def test_an_opponents_odd_bid_may_be_a_sound_one():
    never_sound = {"left": {"sound": 0}, "right": {"sound": 0}}
    usual, as_a_slip = (advise("AQT.A87.97.-", auction="11S pass 12NT", table=table) for table in (None, never_sound))
    assert usual.standing_make_chance > as_a_slip.standing_make_chance + 0.05


def test_no_bid_in_order_to_be_coinched():
    assert advise("AT8.-.AKQJ.T", auction="8H 9S 11H 13D 14H pass pass").best.endswith("D")


@pytest.mark.parametrize("auction", ["18NT", "20NT", "23NT pass pass"])
def test_four_aces_are_not_pushed_into_a_hopeless_capot(auction):
    assert advisor.ask("24H", "8.KQ8.TQ.TK", auction=auction, deals=1000).question.net < -40
