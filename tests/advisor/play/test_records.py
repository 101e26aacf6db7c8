"""Records of play: how they may be written, and which are refused."""

import csv
from random import Random

import pytest

import advisor
from advisor import Hand, Rules
from advisor.game.cards import SUITS, Strain
from advisor.game.declarations import bonuses_of, counted_declarations
from advisor.notation import parse_played
from advisor.question.reading import Told
from benchmarks.arena.cards.trials import random_hands
from benchmarks.reference.bonuses import counted_bonuses
from tests.advisor.play.deal import AUCTION, HANDS, PLAYED, first
from tests.helpers import cards


@pytest.mark.parametrize(
    "text",
    [
        "JH 8H QH 10H AS",
        "jh,8h,qh,th / as",
        "J♥ 8♥ Q♥ 10♥; A♠",
        "1. JH 8H QH 10H 2. AS",
        "JH 8H QH 10H\nAS",
        "В♥ 8♥ Д♥ 10♥ | Т♠",
        ["JH", "8H", "QH", "10H", "AS"],
    ],
)
def test_cards_in_any_notation(text):
    assert list(parse_played(text)) == cards(first(5))


@pytest.mark.parametrize(
    ("played", "words"),
    [
        ("JH 8H QH 10H AS 8H", ["trick 2", "8H", "played in trick 1"]),
        ("KS", ["trick 1", "KS", "not in your hand"]),
        ("JH AS", ["trick 1", "seat 2 (left)", "in your hand"]),
        ("AS 7D KS JS 10S 7S", ["trick 1", "7D", "also held 7S", "follow suit"]),
        ("AS 7D KS JS JH 8H", ["trick 1", "7D", "also held 8H", "had to trump"]),
        ("JH 8H", ["trick 1", "turn of seat 3 (partner)"]),
        ("JH 8H QH / AS", ["Trick 1 has 3 cards"]),
        ("JH 8H QH 10H, AS 7S KS, 8C JC", ["Trick 2 has 3 cards"]),
        (PLAYED, ["blot review"]),
    ],
)
def test_an_impossible_record_is_refused_with_its_cause(blot, played, words):
    assert blot("play", HANDS[0], "--seat", 1, "--auction", AUCTION, "--played", played).refused(*words)


def test_the_house_rule_that_would_allow_a_card_is_named(blot):
    line = ["play", "A87.J7.A8.A", "--contract", "10H", "--declarer", "you", "--played", "QH 7H"]
    assert blot(*line, "--seat", 2).refused("trick 1", "beat the trumps", "beat_trump_lead = false")


def test_cards_that_leave_no_possible_layout_are_refused(blot):
    run = blot("play", HANDS[0], "--auction", AUCTION, "--played", "JH 7C 7D 7S")
    assert run.refused("trick 1", "7S", "could not then be in the hands")


@pytest.mark.parametrize(
    ("options", "word"),
    [
        ([], "--auction"),
        (["--auction", "10H pass"], "not over"),
        (["--auction", "pass pass pass pass"], "All passed"),
        (["--auction", AUCTION, "--contract", "10H"], "either"),
        (["--contract", "10H"], "go together"),
        (["--contract", "10NT", "--declarer", "слева", "--left", "belote"], "no trumps"),
        (["--contract", "pass", "--declarer", "you"], "no contract"),
        (["--auction", AUCTION, "--card", "KS"], "You may play"),
        (["--auction", AUCTION, "--card", "AS 10S"], "one card"),
    ],
)
def test_a_question_that_is_not_whole_is_refused(blot, options, word):
    assert blot("play", HANDS[0], *options).refused(word)


def test_a_coinche_doubles_the_stake():
    plain, coinched, surcoinched = (
        advisor.play(HANDS[0], contract="10H", declarer="you", played=first(28), **flags).cards[0].net
        for flags in ({}, {"coinche": True}, {"surcoinche": True})
    )
    assert (plain, coinched, surcoinched) == (27 - 3, 20 + 16 + 4, 40 + 16 + 4)


@pytest.mark.parametrize(
    "rules",
    [Rules(), Rules(belote_always=False, eights_cancel=True, eight_card_run=120, carre_cards_in_sequences=True)],
)
def test_the_declarations_that_count_are_those_of_the_plain_twin(rules):
    random = Random(1)
    for _deal in range(1500):
        deck = [card for hand in random_hands(random) for card in hand]
        # Sorted stretches make declarations common.
        deck[:20] = sorted(deck[:20], key=random.choice([lambda card: card.bit, lambda card: card.rank]))
        hands, strain = (
            random.sample([deck[at : at + 8] for at in range(0, 32, 8)], 4),
            random.choice([*SUITS, Strain.NT]),
        )
        counted = counted_declarations(list(map(Hand.of, hands)), strain, rules)
        assert [bonuses_of(counted, side) for side in (0, 1)] == counted_bonuses(hands, strain, rules)


@pytest.mark.parametrize(("name", "rules"), [("timid-table.csv", None), ("bold-table.csv", "bold-table.toml")])
def test_other_programs_deals_are_legal_and_score_as_they_say(shared, name, rules):
    house = Rules.load(rules and shared / "data" / rules)
    for deal in (deal for deal in csv.DictReader((shared / "data" / name).open()) if deal["played"]):
        whole = Told(deal["hand1"], house, auction=deal["auction"], played=deal["played"]).whole_play()
        assert whole.result == (int(deal["score13"]), int(deal["score24"]))
