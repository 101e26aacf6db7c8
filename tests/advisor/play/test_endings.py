"""Advice in the last six tricks, and what it reads into a trick that was ducked."""

import csv
from functools import cache
from itertools import combinations
from random import Random

import pytest

import advisor
from advisor import Hand, Rules
from advisor.analysis.cards.beliefs import believed
from advisor.analysis.cards.courses import CARDS
from advisor.analysis.cards.run import CardRun
from advisor.game.calls import Bid, Doubling
from advisor.game.cards import DECK, Strain
from advisor.game.scoring import EVERY_TAKEN, Bonuses, score
from benchmarks.reference.open_deal import OpenDeal
from benchmarks.reference.solver import solve
from tests.advisor.play.deal import AUCTION, HANDS, first

NO_BONUSES = Rules(belote=0, sequences=[0] * 3, carres=dict.fromkeys(Rules().carres, 0))
NO_BONUSES = Rules.load(NO_BONUSES.to_dict() | {"no_trump_carres": dict.fromkeys(Rules().carres, 0)})


def layouts_of(deal):
    """Every deal that the player on turn cannot tell from this one."""
    others = [seat for seat in range(4) if seat != deal.turn]

    def share(cards, seats):
        if not seats:
            yield {}
            return
        for hand in combinations(sorted(cards - deal.lacks[seats[0]]), len(deal.hands[seats[0]])):
            yield from ({seats[0]: hand} | rest for rest in share(cards - set(hand), seats[1:]))

    for hands in share({card for seat in others for card in deal.hands[seat]}, others):
        yield deal.with_hands(hands.get(seat, deal.hands[seat]) for seat in range(4))


def is_sure(deals, seat, wins):
    """Whether we win the contract in all these deals, which look the same to us, whatever the other three play."""
    if deals[0].over:
        return all(map(wins, deals))
    if deals[0].turn == seat:
        return any(is_sure([deal.after(card) for deal in deals], seat, wins) for card in deals[0].legal())
    cards = {card for deal in deals for card in deal.legal()}
    return all(is_sure([deal.after(card) for deal in deals if card in deal.legal()], seat, wins) for card in cards)


@cache
def ending(seed):
    random = Random(seed)
    deck = random.sample(DECK, len(DECK))
    hands = [deck[at : at + 8] for at in range(0, 32, 8)]
    deal = OpenDeal(hands, random.choice(list(Strain)), seed % 2, NO_BONUSES)
    for _card in range(random.randrange(21, 24)):
        deal.play(random.choice(deal.legal()))
    return hands, deal


def test_a_card_that_cannot_fail_shows_certainty():
    telling = 0
    for hands, deal in map(ending, range(60)):
        bid, we_declare = (
            Bid(max(deal.card_points(deal.declarers) // 10 + 2, 8), deal.trump),
            deal.turn % 2 == deal.declarers,
        )
        question = {"contract": str(bid), "declarer": "you" if we_declare else "left", "rules": NO_BONUSES}
        advice = advisor.play(Hand.of(hands[deal.turn]), played=list(map(str, deal.cards)), threads=1, **question)

        def wins(end, bid=bid, we_declare=we_declare):
            return score(bid, Doubling.PLAIN, end.taken(), Bonuses(), Bonuses(), NO_BONUSES).made == we_declare

        sure = [
            card for card in deal.legal() if is_sure([each.after(card) for each in layouts_of(deal)], deal.turn, wins)
        ]
        assert [advice.card(card).make_chance for card in sure] == [we_declare] * len(sure), deal
        telling += 0 < len(sure) < len(deal.legal())
    assert telling


def test_the_sure_endings(shared):
    for row in csv.DictReader((shared / "data/sure-endings.tsv").open(), delimiter="\t"):
        sure, hand = row.pop("sure").split(), row.pop("hand")
        advice = advisor.play(hand, deals=200, **row)
        assert {advice.card(card).make_chance for card in sure} == {float(row["declarer"] in ("you", "partner"))}, row


def test_two_cards_that_transpose_cost_the_same():
    played = "AS JS 10S 7S, 8D KD 10D AD, AC KC 9C 7C, JC 10C 8C QD, 8S QS 9S KS, JD 9D 7D"
    advice = advisor.play("T9.AJT.QT.7", auction="pass pass 9H pass pass pass", played=played)
    assert (advice.card("AH").cost, advice.card("10H").cost) == (0, 0)


def test_our_later_cards_do_not_peek():
    """With open hands, each layout's best line is taken. One line must serve all that look alike, so it gains less."""
    lost = []
    for hands, deal in map(ending, range(60, 90)):
        bid, declarer = (
            Bid(max(deal.card_points(deal.declarers) // 10 + 2, 8), deal.trump),
            deal.turn % 2 == deal.declarers,
        )
        question = {"contract": str(bid), "declarer": "you" if declarer else "left", "rules": NO_BONUSES}
        play = advisor.play(Hand.of(hands[deal.turn]), played=list(map(str, deal.cards)), **question).play
        run = CardRun(play, believed(play))
        sample, card = run.every_deal(), play.choices[0][0]
        run.solve(sample, [card], threads=1)
        choices = {}
        for number in range(0, sample.count, 24 + 1):
            dealt = [list(Hand(int(bits) & 0xFFFFFFFF)) for bits in sample.deals[:4, number]]
            layout = OpenDeal(dealt, deal.trump, deal.declarers, NO_BONUSES)
            for each in deal.cards:
                layout.play(each)
            with_open_hands = solve(layout.after(card))
            for each in [CARDS[at] for at in run.played_out(sample, [number], card)[0]][len(play.tricks.trick.cards) :]:
                if layout.turn == deal.turn:
                    assert choices.setdefault(tuple(layout.cards), each) == each
                layout.play(each)
            assert EVERY_TAKEN[sample.solved[card][0].result[number]] == layout.taken()
            lost.append((with_open_hands - solve(layout)) * (1 if declarer else -1))
    assert min(lost) == 0 < max(lost)


def test_threads_change_nothing():
    question = {"auction": AUCTION, "played": first(12), "deals": 300, "match_score": "80:90"}
    assert len({str(advisor.play(HANDS[2], threads=threads, **question).to_dict()) for threads in (1, 2, 5)}) == 1


@pytest.mark.parametrize(
    ("hand", "contract", "most"),
    [
        pytest.param("T8.J9A7.AT.-", "capot-H", 0.03, id="nobody ducks the trick that beats a capot"),
        pytest.param("T8.J9A7.A.8", "11H", 0.4, id="and few play the king under a ten with the ace in hand"),
    ],
)
def test_a_ducked_trick_places_a_card(hand, contract, most):
    played = "JH 8H QH KH, 9H 10H 7C 9C, 10S 7D 7S KS"
    advice = advisor.play(hand, auction=f"{contract} pass pass pass", played=played, deals=500)
    assert advice.inferred["right"]["AS"] < most
