"""Declarations in an answer, held against the plain count of `benchmarks.reference`."""

import random

import numpy as np
import pytest

import advisor
from advisor.analysis.calls.run import AuctionRun
from advisor.analysis.hands.declared import BELOTE_MARKS, KIND_MARKS, mark_tables, marks_of
from advisor.game.calls import Bid
from advisor.game.cards import DECK, SUITS, Card, Hand, Strain
from advisor.game.declarations import declarations
from advisor.game.seats import SEATS
from advisor.question.sampling import Sampling
from benchmarks.reference import bonuses as reference
from kernels.deals.dealing import WEIGHT, new_deals
from kernels.results.census import weight_by_marks
from tests.helpers import hands_in

HOUSES = [
    advisor.Rules(),
    advisor.Rules(carre_cards_in_sequences=True, eight_card_run=120, belote_always=False),
    advisor.Rules(sequences=[0, 50, 100], carres={"Q": 0, "K": 0}, belote=0, eights_cancel=True),
    advisor.Rules(sequences=[20, 50, 0], eight_card_run=120),
    advisor.Rules(eight_card_run=0),
]
DEALS = 1500


def held(hand, rules):
    """The kinds of declaration in a hand, and the suits of its belotes."""
    lengths = {value: kind for kind, value in zip(("terz", "fifty", "hundred"), rules.sequences, strict=True)}
    kinds = {"carre" if is_carre else lengths[value] for value, is_carre, *_ in reference.declarations(hand, 0, rules)}
    return kinds | {suit for suit in SUITS if rules.belote and {Card("K", suit), Card("Q", suit)} <= set(hand)}


def rich_hands():
    """Most are from few ranks or few suits, and so have something to declare."""
    dice = random.Random(1)
    packs = [DECK, DECK[:12], DECK[-8:], [card for card in DECK if card.rank in "KQJ"]]
    packs.append([card for card in DECK if card.rank == "9" or card.suit is Strain.D])
    return [dice.sample(pack, 8) for pack in packs for _ in range(100)]


@pytest.mark.parametrize("rules", HOUSES)
def test_one_hand_and_many_are_counted_as_the_reference_does(rules):
    hands = rich_hands()
    marks = marks_of(np.array([Hand.of(hand).bits for hand in hands], np.uint32), rules)
    for hand, own in zip(hands, marks.tolist(), strict=True):
        assert {name for name, mark in (KIND_MARKS | BELOTE_MARKS).items() if own & mark} == held(hand, rules)
        for strain in Strain:
            (expected, _), found = (
                reference.counted_bonuses([hand, [], [], []], strain, rules),
                declarations(Hand.of(hand), strain, rules),
            )
            assert sum(each.points for each in found) == sum(expected)
            assert all(set(each.cards) <= set(hand) for each in found)


@pytest.mark.parametrize("rules", HOUSES)
def test_the_kernel_weighs_the_same_marks(rules):
    hands = np.array([Hand.of(hand).bits for hand in rich_hands()], np.uint32).reshape(SEATS, -1)
    count = hands.shape[1]
    deals = new_deals(count)
    deals[:SEATS, :count] = hands.view(np.int32)
    deals[WEIGHT, :count] = weights = np.arange(1, count + 1)
    expected = [np.bincount(marks_of(own, rules), weights, 256) for own in hands]
    assert np.array_equal(weight_by_marks(deals, count, mark_tables(rules)), expected)


def test_our_own_are_given_by_strain():
    document = advisor.advise("KQJ9.9.9.98", no_auction=True, deals=2).to_dict()
    carre = {"kind": "carre", "cards": "9S 9H 9D 9C", "points": 140}
    terz = {"kind": "terz", "cards": "KS QS JS", "points": 20}
    belote = {"kind": "belote", "cards": "KS QS", "points": 20}
    in_others = [carre, terz]
    assert document["declarations"] == {"S": [carre, terz, belote], **dict.fromkeys("HDC", in_others), "NT": [terz]}
    assert "inferred_declarations" not in document


@pytest.mark.parametrize("rules", HOUSES[:3])
def test_the_chances_are_the_weighted_means_of_the_deals_played(rules):
    advice = advisor.advise("J9T.A87.A.8", auction="8S pass 10S", rules=rules, deals=DEALS, explain=True)
    situation, sampling = advice.situation, Sampling(DEALS, None, 0, 1)
    run = AuctionRun(situation, situation.auction, sampling)
    chunks = [chunk for leg in sampling.legs(DEALS) for chunk in leg.chunks()]
    samples = list(map(run.sample, chunks))
    deals = [hands_in(sample.hands, deal) for sample in samples for deal in range(len(sample.weights))]
    weights = np.concatenate([sample.weights for sample in samples])

    def mean(values):
        return pytest.approx(np.average(values, weights=weights))

    for other, chances in advice.to_dict()["inferred_declarations"].items():
        found = [held(hands[situation.seat_of(other)], rules) for hands in deals]
        expected = {kind: mean([kind in own for own in found]) for kind in ("terz", "fifty", "hundred", "carre")}
        assert chances == expected | {"belote": {suit.name: mean([suit in own for own in found]) for suit in SUITS}}

    theirs, ours = zip(*(reference.counted_bonuses(hands, Strain.S, rules) for hands in deals), strict=True)
    assert advice.explanation.declarations_count(Strain.S) == mean([declared > 0 for declared, _belote in ours])
    key = advice.explanation.key_bonus(Bid(10, Strain.S), False)
    assert key.share == mean([sum(bonuses) >= key.points for bonuses in theirs])
    chance = key.share * key.chance_with + (1 - key.share) * key.chance_without
    assert chance == pytest.approx(advice.standing_make_chance)


def test_what_is_known_is_certain():
    advice = advisor.advise(
        "J9T.A87.A.8", auction="8S", left="fifty, belote hearts", right="no declarations", deals=200
    )
    left, right = (advice.inferred_declarations[other] for other in ("left", "right"))
    assert (left["fifty"], left["belote"]["H"], right["terz"], right["carre"]) == (1, 1, 0, 0)


def test_a_contract_that_rests_on_declarations_is_said_to(blot):
    lines = blot(
        "ask", "coinche", "J9T.A87.A.8", "--auction", "8S pass 10S", "--deals", 5000, "--details"
    ).out.splitlines()
    assert lines[1].startswith("Their 10♠ makes")
    assert "almost only with declarations" in lines[1]
    assert any("belote on your left" in line for line in lines)
    assert any(line.startswith("In ♠ you hold: terz ♠ J 10 9 (20).") for line in lines)
    table = lines[lines.index("The chances of declarations in the hands that bid:") + 3 :]
    assert [line.split()[:1] for line in table[:3]] == [["Left"], ["Right"], []]
