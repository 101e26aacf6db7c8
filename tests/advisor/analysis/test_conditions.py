"""Conditions on hidden hands, against every deal written out one by one."""

import json
from collections import Counter
from itertools import combinations

import numpy as np
import pytest

import advisor
from advisor.analysis.hands.hidden import dealer_of, known_cards, possible_deals
from advisor.analysis.hands.matching import fitting_hands
from advisor.game.cards import DECK, Card, Hand, Strain
from advisor.game.seats import OTHERS
from advisor.notation import parse_description
from advisor.question.reading import Told
from advisor.question.situation import Situation
from benchmarks.reference.bonuses import declarations
from kernels.deals.dealer import NO_TILT
from kernels.deals.random import stream_key
from kernels.deals.viewpoint import Viewpoint
from kernels.deals.walk import deals_along
from kernels.simd.arrays import words
from tests.helpers import HAND, python

CLUB = advisor.Rules()
OWN = "7S 8S 7H 8H 7D 8D 7C 8C"
NAMED = {"partner": "JS JH JD QH 9S", "left": "AS AH KS 10D 9C", "right": "AD 10H QD KC 10C"}
DRAWS = 60_000


def values(hand, rules=CLUB):
    return [(value, is_carre) for value, is_carre, *_ in declarations(hand, Strain.S, rules)]


def count(hand, kind):
    return sum(kind in card for card in hand)


MEANINGS = {
    "1 ace": lambda hand: count(hand, "A") == 1,
    "2+ hearts": lambda hand: count(hand, Strain.H) >= 2,
    "0-2 clubs": lambda hand: count(hand, Strain.C) <= 2,
    "no KD": lambda hand: Card("K", Strain.D) not in hand,
    "terz": lambda hand: (20, False) in values(hand),
    "fifty": lambda hand: (50, False) in values(hand),
    "hundred": lambda hand: (100, False) in values(hand),
    "carre": lambda hand: any(is_carre for _, is_carre in values(hand)),
    "belote hearts": lambda hand: {Card("K", Strain.H), Card("Q", Strain.H)} <= set(hand),
    "no declarations": lambda hand: not values(hand),
}


def every_deal(conditions):
    """The hands of left, partner and right."""
    named = {other: set(parse_description(cards).cards) for other, cards in NAMED.items()}
    free = set(DECK) - set(advisor.parse_hand(OWN)).union(*named.values())
    for to_left in combinations(free, 3):
        for to_partner in combinations(free - {*to_left}, 3):
            extra = {"left": to_left, "partner": to_partner, "right": free - {*to_left, *to_partner}}
            hands = {other: named[other].union(cards) for other, cards in extra.items()}
            if all(MEANINGS[each](hands[other]) for other in conditions for each in conditions[other].split(", ")):
                yield tuple(Hand.of(hand).bits for hand in hands.values())


def situation_of(conditions):
    told = Told.of(OWN, {other: f"{NAMED[other]}, {conditions.get(other, '')}" for other in OTHERS})
    return Situation.of(told.turn_to_call(), advisor.Table())


def assert_drawn_as(deals, weights):
    drawn = Counter(map(tuple, deals[1:4, :DRAWS].view(np.uint32).T.tolist()))
    assert drawn.keys() == weights.keys()
    expected = np.array(list(weights.values())) * DRAWS / sum(weights.values())
    chi_square = ((np.array([drawn[deal] for deal in weights]) - expected) ** 2 / expected).sum()
    assert chi_square < len(weights) + 5 * (2 * len(weights)) ** 0.5


@pytest.mark.parametrize(
    "conditions",
    [
        {"partner": "carre"},
        {"partner": "terz", "right": "1 ace"},
        {"partner": "belote hearts", "left": "no KD, 0-2 clubs", "right": "no declarations"},
        {"partner": "no declarations", "left": "2+ hearts", "right": "terz"},
    ],
)
def test_every_deal_that_fits_is_drawn_as_often_as_its_tilt_says(conditions):
    situation, deals, key = situation_of(conditions), list(every_deal(conditions)), stream_key(1, 0)
    assert possible_deals(situation) == len(deals) > 0
    viewpoint = Viewpoint(0, words(known_cards(situation)), dealer_of(situation))
    assert_drawn_as(viewpoint.deals(key, 0, DRAWS), dict.fromkeys(deals, 1))

    tilt = NO_TILT.copy()
    tilt[1, Strain.S] += np.bitwise_count(np.arange(256))
    tilted = deals_along(viewpoint.dealer.paths(tilt), key, 0, DRAWS)
    assert_drawn_as(tilted, {deal: 1 + (deal[0] & 0xFF).bit_count() for deal in deals})


POOL = list(parse_description("♠ A K Q J 10 9 ♥ K Q J 9 8 ♦ J 9 ♣ J 9").cards)


@pytest.mark.parametrize("condition", MEANINGS)
def test_the_hands_that_fit(condition):
    found = fitting_hands(parse_description(condition), CLUB, set(DECK) - set(POOL))
    expected = [Hand.of(hand).bits for hand in combinations(POOL, 8) if MEANINGS[condition](hand)]
    assert sorted(found.tolist()) == sorted(expected) != []


def test_a_combination_worth_nothing_is_no_declaration_and_uses_no_card():
    rules = advisor.Rules(sequences=[0, 50, 100], carres={"J": 0})
    found = fitting_hands(parse_description("declarations"), rules, set(DECK) - set(POOL))
    assert set(found.tolist()) == {Hand.of(hand).bits for hand in combinations(POOL, 8) if values(hand, rules)}


def test_a_run_of_eight_has_its_own_value():
    rules = advisor.Rules(sequences=[20, 50, 0], eight_card_run=120)
    assert fitting_hands(parse_description("hundred spades"), rules, advisor.parse_hand("-.AKQJT987.-.-")).tolist() == [
        0xFF
    ]


def test_a_batch_takes_them_as_options_and_as_cells(blot, tmp_path):
    (tmp_path / "in.csv").write_text(f'hand,partner\n{HAND},"2 aces, terz"\n{HAND},\n{HAND},3 aces\n', "utf-8")
    run = blot("batch", tmp_path / "in.csv", "--partner", "no QH", "--no-auction", "--format", "jsonl", "--deals", 64)
    first, second, third = map(json.loads, run.out.splitlines())
    assert [first["conditions"], second["conditions"]] == [{"partner": ["2 aces", "terz"]}, {"partner": ["no QH"]}]
    assert "No deal fits" in third["problem"]


def test_conditions_combine_with_the_auction():
    advice = advisor.advise(HAND, auction="8S pass 9S", partner="2 aces, no JS", left="QH, 4+ spades", deals=2000)
    partner, left = advice.inferred["partner"], advice.inferred["left"]
    assert (partner["AD"], partner["AC"], partner["JS"], left["QH"]) == (1, 1, 0, 1)
    assert sum(chance for card, chance in left.items() if card[-1] == "S") >= 4
    document = advice.to_dict()
    assert document["conditions"] == {"partner": ["2 aces", "no JS"], "left": ["4+ spades"]}
    assert document["known"] == {"left": "QH"}


def test_a_rare_condition_without_the_auction():
    # The queens are the only carré that is left.
    named = advisor.advise(HAND, no_auction=True, partner="QS QH QD QC", deals=20_000).contract("16H")
    implied = advisor.advise(HAND, no_auction=True, partner="carre", deals=20_000).contract("16H")
    assert implied.net == pytest.approx(named.net, abs=5 * (named.net_error + implied.net_error))


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--partner", "terz, 3 aces"], ['fits partner "3 aces":', "you hold 2"]),
        (["--partner", "2 aces", "--left", "terz, 1 ace"], ['partner "2 aces", left "1 ace":', "have 2"]),
        (["--partner", "KH, no KH"], ['"no KH"']),
        (["--left", "5 spades, 4 clubs"], ['"5 spades"', '"4 clubs"']),
        (["--partner", "no KH", "--left", "no KH", "--right", "no KH"], ["must hold"]),
        (["--partner", "carre", "--left", "QS"], ['"carre"']),
    ],
)
def test_impossible_conditions_are_refused_with_the_reason(blot, options, words):
    assert blot("advise", HAND, *options).refused(*words)


def test_a_refusal_does_not_wait_for_the_kernels():
    run = python("-X", "importtime", "-m", "advisor", "advise", HAND, "--partner", "2 aces", "--left", "1 ace")
    assert (run.status, "No deal fits" in run.err, "llvmlite" in run.err) == (2, True, False)


def test_a_carres_cards_may_be_in_a_sequence_where_the_rules_say_so():
    question = {"partner": "JS JH JD JC 10S QS 7H 7D, terz", "no_auction": True, "deals": 16}
    rules = advisor.Rules(carre_cards_in_sequences=True)
    assert advisor.advise("A8.A8.A8.K8", rules=rules, **question).strains["H"].bonus >= 220
    with pytest.raises(advisor.InputError, match="terz"):
        advisor.advise("A8.A8.A8.K8", **question)
