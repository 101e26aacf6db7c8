"""What `play` advises, with a test of each fault that other engines' users have reported."""

from random import Random

import pytest

import advisor
from advisor import Hand, Rules
from advisor.game.calls import Bid, Doubling
from advisor.game.cards import Strain
from advisor.game.scoring import score
from advisor.game.seats import OTHERS
from advisor.wording.cards import sentences
from advisor.wording.cards.position import standing_line
from benchmarks.arena.cards.trials import random_hands
from benchmarks.reference.bonuses import counted_bonuses
from benchmarks.reference.open_deal import OpenDeal
from tests.advisor.play.deal import AUCTION, HANDS, PLAYED, first
from tests.helpers import spread_over_error


def play(hand, contract, declarer, played, **options):
    return advisor.play(
        hand, contract=contract, declarer=declarer, played=played, **{"deals": 2000, "explain": True} | options
    )


def reasons(advice):
    return (line.translated() for line in sentences.reasons(advice))


def reason(advice):
    return next(reasons(advice))


def test_a_ten_is_not_thrown_under_an_ace_because_the_score_is_the_same():
    advice = play("T7.9AT.87.8", "8H", "right", "AS", coinche=True, right="JS JH JD JC")
    assert advice.card("10S").net == advice.card("7S").net
    assert advice.best == "7S"
    assert reason(advice).startswith("Every card scores the same. Play 7♠ and keep 10♠")


def test_the_trick_that_beats_the_contract_is_taken():
    advice = play("A7.87.87.87", "capot-H", "left", "KS 8S QS", left="JH 9H AH 10H KH AD AC")
    assert (advice.best, advice.cards[0].make_chance) == ("AS", 0)
    assert advice.card("7S").make_chance > 0.9
    assert reason(advice).startswith("This trick can beat the contract, and A♠ gets it 100% of the time, against 0%")


def test_partners_winner_is_not_ruffed():
    advice = play("-.J97.T87.87", "10H", "you", "7S AS 8S", card="7H")
    assert not advice.best.endswith("H")
    assert advice.verdict == "no"
    assert reason(advice).startswith("Leave this trick to partner, and 7♥ takes another")


def test_trumps_are_not_drawn_when_the_opponents_have_none():
    advice = play("87.J97.A87.-", "10H", "you", "JH 8C 8H 7C", partner="AH 10H KH QH, no spades", card="9H")
    assert not advice.best.endswith("H")
    assert advice.verdict == "no"
    assert {advice.inferred[other][card] for other in ("left", "right") for card in ("AH", "KH")} == {0}


@pytest.mark.parametrize(
    ("played", "rules", "legal"),
    [
        pytest.param("7S 8H 10H", {}, "AH", id="overtrump the second ruff"),
        pytest.param("7S 8H 9H", {}, "AH 7H AD 8D 7D AC 8C 7C", id="anything if that cannot be done"),
        pytest.param("7S 8H 9H", {"undertrump": True}, "AH 7H", id="unless the house undertrumps"),
        pytest.param("7S 10H 8H", {"undertrump": True}, "AH 7H AD 8D 7D AC 8C 7C", id="anything if partner wins"),
    ],
)
def test_the_legal_cards_after_two_ruffs(played, rules, legal):
    advice = play("-.A7.A87.A87", "10H", "you", played, rules=Rules(**rules), deals=100)
    assert {row.card for row in advice.cards} == set(legal.split())


def test_one_legal_card_is_forced_and_priced():
    advice = advisor.play(HANDS[3], auction=AUCTION, played=first(3), card="10H", deals=1000)
    assert (advice.best, advice.question.kind, advice.question.grade) == ("10H", "forced", "good")
    assert advice.cards[0].make_chance > 0.8
    assert reason(advice) == "It is your only legal card."


def ends_of(deal):
    return [deal.taken()] if deal.over else [end for card in deal.legal() for end in ends_of(deal.after(card))]


@pytest.mark.parametrize("seed", range(60))
def test_with_open_hands_each_card_is_worth_what_the_rules_allow(seed):
    """Anywhere in a trick. Where later choices do not matter, that is one figure."""
    random, rules = Random(seed), Rules()
    hands, bid = random_hands(random), Bid(8 + seed % 4, random.choice(list(Strain)))
    deal = OpenDeal(hands, bid.strain, seed % 2, rules)
    for _card in range(random.randrange(22, 32)):
        deal.play(random.choice(deal.legal()))
    known = {other: str(Hand.of(hands[(deal.turn + turns) % 4])) for other, turns in OTHERS.items()}
    ours, bonuses = deal.turn % 2 == deal.declarers, counted_bonuses(hands, bid.strain, rules)[:: 1 - 2 * (seed % 2)]
    played = " ".join(map(str, deal.cards))
    advice = play(Hand.of(hands[deal.turn]), str(bid), "you" if ours else "left", played, **known)
    assert {row.card for row in advice.cards} == set(map(str, deal.legal()))
    for card in deal.legal():
        scores = [score(bid, Doubling.PLAIN, taken, *bonuses, rules) for taken in ends_of(deal.after(card))]
        nets = [(each.declarers - each.defenders) * (1 if ours else -1) for each in scores]
        assert min(nets) - 1e-9 <= advice.card(card).net <= max(nets) + 1e-9


def test_a_card_is_graded_on_what_was_known_and_not_on_how_the_cards_lay():
    shown = {"left": "7S 8S 9S, terz", "partner": "belote"}
    lead, *_later = advisor.review(HANDS[0], contract="10H", declarer="you", played=PLAYED, deals=500, **shown)
    graded = lead.to_dict()
    del graded["hindsight"]
    assert graded == play(HANDS[0], "10H", "you", "", card="JH", deals=500, explain=False).to_dict()
    assert (lead.question.kind, lead.question.grade) == ("lead", "good")


def test_few_layouts_are_all_gone_through_and_sampling_agrees(monkeypatch):
    ask = lambda seed: advisor.play(HANDS[0], auction=AUCTION, played=first(20), seed=seed, deals=20_000)  # noqa: E731
    exact = ask(1)
    assert exact.exact
    assert exact.cards == ask(2).cards
    assert {row.net_error for row in exact.cards} == {0}
    monkeypatch.setattr("advisor.analysis.cards.simulate.MOST_EXACT", 0)
    sampled = ask(1)
    assert not sampled.exact
    for row in sampled.cards:
        assert row.net == pytest.approx(exact.card(row.card).net, abs=0.05 + 4 * row.net_error)


def test_errors_match_the_spread():
    rows = [advisor.play(HANDS[1], auction=AUCTION, played=first(5), seed=n, deals=500).cards[0] for n in range(40)]
    assert 0.7 < spread_over_error([row.net for row in rows], [row.net_error for row in rows]) < 1.4


def test_threads_change_nothing():
    one, three = (advisor.play(HANDS[0], auction=AUCTION, played=first(8), threads=n).to_dict() for n in (1, 3))
    assert one == three


def test_equals_are_one_choice():
    advice = play(HANDS[1], "10H", "right", first(5), deals=200)
    assert (advice.best, advice.cards[0].equals) == ("7S", ("8S", "9S"))
    assert len({row.net for row in advice.cards}) == 1


def test_it_plays_for_the_match():
    advice = advisor.play(HANDS[0], auction=AUCTION, match_score="60:90", deals=2000)
    assert advice.cards[0].win_chance == pytest.approx(max(row.win_chance for row in advice.cards), abs=1e-3)
    assert {"win_chance", "win_chance_error", "win_cost", "win_cost_error"} <= advice.to_dict()["cards"][0].keys()


def test_what_has_been_taken_and_what_is_needed():
    advice = advisor.play(HANDS[0], auction=AUCTION, played=first(19), partner="belote")
    assert (advice.taken, advice.bonus, advice.needed) == ({"us": 63, "them": 15}, 20, 17)
    assert "needs 17 more card points beside 20 in bonuses" in str(standing_line(advice))


def test_the_auction_says_where_cards_are():
    heard = advisor.play("A8.87.A87.8", auction="pass 11H pass pass pass", deals=2000)
    assert heard.inferred["left"]["JH"] > 0.8
    assert play("A8.87.A87.8", "11H", "left", "").inferred["left"]["JH"] == pytest.approx(1 / 3, abs=0.05)


def test_voids_announcements_and_belote_say_where_cards_are():
    def inferred(**said):
        return advisor.play(HANDS[0], auction=AUCTION, played=first(4), deals=1000, **said).inferred

    assert (inferred()["partner"]["KH"], inferred(partner="belote")["partner"]["KH"]) == (0, 1)
    assert inferred(left="7S 8S 9S")["left"]["9S"] == 1
    void = advisor.play(HANDS[0], auction=AUCTION, played="JH 7C 8H QH", deals=1000).inferred["left"]
    assert (void["10H"], void["KH"]) == (0, 0)


def test_silence_rules_out_declarations():
    usual, silent = (advisor.play(HANDS[0], auction=AUCTION, played=first(4), silent=flag) for flag in (False, True))
    assert len(usual.findings.bonuses) > 1
    assert silent.findings.bonuses == {0: 1}


def test_a_chosen_card_is_soft_evidence():
    """A ten that falls under an ace is probably alone."""
    lower = play("A87.J97.A.8", "10H", "you", "AS 10S KS JS").inferred["left"]["QS"]
    assert 0.02 < lower < 0.28


def test_a_bonus_that_is_only_inferred_is_never_stated_as_a_fact():
    def last_line(**said):
        return list(reasons(advisor.play("J7.8.98.AQ8", auction="16D pass pass pass", played="JD", deals=300, **said)))[
            -1
        ]

    assert last_line(silent=False).endswith("in bonuses count.")
    assert "beside 70 in bonuses" in last_line(right="AD KD QD JD", left="no declarations", partner="no declarations")


def test_every_trick_is_not_said_to_be_enough_when_it_is_not():
    advice = play("K8.J97.A8.7", "40H", "you", "KD 7D", rules="traditional", deals=300)
    assert "every trick" not in list(reasons(advice))[-1]


def test_cards_that_tie_for_the_match_are_not_said_to_score_the_same():
    played = "AC 8C 7C 9C, 10D 7D"
    advice = advisor.play(
        "K8.J97.A8.7", auction="8H 9S 10H pass pass pass", played=played, match_score="100:0", deals=300
    )
    assert advice.best == "8D"
    assert reason(advice).startswith("No card changes the chance of winning the match by much.")
