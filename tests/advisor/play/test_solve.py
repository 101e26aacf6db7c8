import random
from dataclasses import replace
from itertools import pairwise

import pytest

import advisor
from advisor.api import solve_deal
from advisor.game.auction import Contract
from advisor.game.calls import Bid, Doubling
from advisor.game.cards import DECK, Hand, Strain
from advisor.game.deal import Deal
from advisor.game.declarations import bonuses_of, counted_declarations
from advisor.game.play import Tricks, legal_cards
from advisor.game.rules import Rules
from advisor.game.scoring import Bonuses, score
from advisor.wording.solved import turning_points

HANDS = ("AT.AJ97.K.8", "K8.Q8.AT7.K", "97.KT.Q98.A", "QJ..J.TQJ97")
CONTRACT = ("--contract", "12H", "--declarer", "1")


def legal(hands, tricks):
    held = list(hands[tricks.turn] - tricks.played_by[tricks.turn])
    return legal_cards(held, tricks.trick.cards, tricks.trump, tricks.rules)


def brute_force(hands, contract, bonuses, tricks):
    """The net score, and then the card points with a capot's 90."""
    if tricks.over:
        taken = tricks.taken(contract.side)
        scored = score(contract.bid, contract.doubling, taken, *bonuses, tricks.rules)
        return scored.declarers - scored.defenders, {"all": 252, "none": -90}.get(taken, taken)
    choose = max if tricks.turn % 2 == contract.side else min
    return choose(brute_force(hands, contract, bonuses, tricks.after(card)) for card in legal(hands, tricks))


def one_sided_ending(rng, trump, rules):
    """Five tricks that one side took, so that a capot is still in question."""
    while True:
        deck = rng.sample(DECK, len(DECK))
        hands = tuple(Hand.of(deck[seat::4]) for seat in range(4))
        tricks = Tricks(trump, rules)
        while len(tricks.cards) < 20 and not (tricks.tricks_won(0) and tricks.tricks_won(1)):
            tricks = tricks.after(rng.choice(legal(hands, tricks)))
        if not (tricks.tricks_won(0) and tricks.tricks_won(1)):
            return hands, tricks


@pytest.mark.parametrize("seed", range(48))
def test_every_net_and_loss_is_that_of_brute_force(seed):
    from advisor.analysis.solving import solve_contract

    rng = random.Random(seed)
    flags = {name: rng.random() < 0.5 for name in ("undertrump", "beat_trump_lead", "belote_stays")}
    rounding = rng.choice(["each", "remainder", "defenders"])
    rules = Rules(**flags, needs_a_trick=seed % 4 == 1, rounding=rounding, made_on=rng.choice(["points", "rounded"]))
    hands, tricks = one_sided_ending(rng, rng.choice(list(Strain)), rules)
    level = rng.choice([8, 13, 16, 30, 30])
    bid = Bid(level, tricks.trump, level == 30 and rng.random() < 0.3)
    contract = Contract(bid, rng.randrange(4), rng.choice(list(Doubling)))
    bonuses = Bonuses(rng.choice([0, 0, 20, 200, 300]), rng.choice([0, 20])), Bonuses()
    so_far, losses = tricks, []
    for _ in range(rng.randrange(1, 5)):
        before = brute_force(hands, contract, bonuses, so_far)
        so_far = so_far.after(rng.choice(legal(hands, so_far)))
        losses.append(abs(before[0] - brute_force(hands, contract, bonuses, so_far)[0]))
    perfect = solve_contract(hands, contract, bonuses, so_far)
    worth = {str(card): brute_force(hands, contract, bonuses, so_far.after(card)) for card in legal(hands, so_far)}
    prize = {"declarers": 90, "defenders": -90, None: 0}
    found = {row.card: (row.net, row.card_points + prize[row.capot]) for row in perfect.cards}
    assert found == worth
    assert list(found.values()) == sorted(worth.values(), reverse=so_far.turn % 2 == contract.side)
    assert [row.loss for row in perfect.played[20:]] == losses
    assert brute_force(hands, contract, bonuses, perfect.to_the_end) == found[perfect.cards[0].card]


def test_the_sides_share_the_card_points_of_each_strain(blot):
    strains = blot("solve", *HANDS[:3], "--json").json["strains"]
    assert list(strains) == ["S", "H", "D", "C", "NT"]
    assert {each["side13"]["card_points"] + each["side24"]["card_points"] for each in strains.values()} == {162}
    best = advisor.solve(*HANDS, contract="8H", declarer=1).cards[0]
    assert strains["H"]["side13"] == {"card_points": best.card_points, "capot": best.capot == "declarers"}
    assert "NT" not in advisor.solve(*HANDS, rules=Rules(no_trump=False)).strains


def test_the_best_line_loses_nothing_and_needs_no_hands(blot):
    start = advisor.solve(*HANDS, contract="12H", declarer=1)
    assert blot("solve", *" ".join(start.hands).split(), *CONTRACT, "--json").json == start.to_dict()
    end = advisor.solve(auction="12H pass pass pass", played=start.line)
    assert (end.hands, end.cards, end.line) == (start.hands, [], [])
    assert {row.loss for row in end.played} == {0}
    assert end.played[-1].net == start.cards[0].net == start.start.net


def random_deal(seed):
    rng = random.Random(seed)
    deal = Deal.of(tuple(map(advisor.parse_hand, HANDS)), 0, Rules()).after(Contract(Bid(12, Strain.H), 0))
    while not deal.over:
        deal = deal.after(rng.choice(deal.legal))
    return deal


def test_the_losses_add_up_to_the_result_and_a_deal_is_solved_at_any_turn():
    deal = random_deal(1)
    solution = solve_deal(deal)
    swing = sum(row.loss * (-1 if row.seat % 2 else 1) for row in solution.played)
    assert solution.start.net + swing == deal.result.ours - deal.result.theirs
    hidden = replace(deal, hands=(deal.hand, Hand(), Hand(), Hand()))
    typed = advisor.solve(*HANDS, contract="12H", declarer=1, played=list(map(str, deal.played[:6])))
    assert solve_deal(hidden, 6).to_dict() == typed.to_dict()
    with pytest.raises(advisor.InputError, match="all four hands"):
        solve_deal(deal.view(turn=6))


def test_a_review_counts_what_the_cards_show_unless_it_is_denied():
    deal = random_deal(1)
    options = {"contract": "12H", "declarer": "you", "played": list(map(str, deal.played))}
    held = sum(bonuses_of(counted_declarations(deal.hands, Strain.H, Rules()), 1))
    heard = [{"right": "no declarations"}, {}, {"silent": False}]
    assert [sum(advisor.api.hindsight(HANDS[0], options | each).bonuses[1]) for each in heard] == [0, held, held]
    assert held == 50


def test_a_grade_and_the_open_hands_count_the_same_declarations(blot):
    """Left's terz was not given, but the cards have shown it by the sixth trick."""
    played = "JC 8C QC KC AD 8D 10D KD 7H KH QH AH 8H JH 10H 7D AS 7S 10S 7C JD QD 9D 9H 9S JS 8S 9C 10C KS QS AC"
    deal = "T8.A98.K.AK", "--seat", 4, "--contract", "14C", "--declarer", "left", "--played", played
    out = blot("review", *deal, "--deals", 64).out
    assert "Bonuses: 20 for the declarers" in out
    assert "Trick 6: 9♥ could be bettered on what you knew, and it lost 58 against A♣." in out


def test_a_review_of_a_whole_deal_tells_luck_and_keeps_its_grades(blot):
    played = list(map(str, random_deal(1).played))
    options = ("review", HANDS[0], "--contract", "12H", "--declarer", "you", "--deals", "256", "--played")
    whole = blot(*options, " ".join(played), "--json").json
    seen = [each.pop("hindsight") for each in whole]
    assert whole == blot(*options, " ".join(played[:-1]), "--json").json
    for document, hindsight in zip(whole, seen, strict=True):
        grade, loss = document["question"]["grade"], hindsight["loss"]
        assert (document["question"]["card"] in hindsight["best"]) == (loss == 0)
        assert (hindsight["luck"] == "bad") == (grade == "good" and loss > 0)
        assert (hindsight["luck"] == "good") == (grade in ("mistake", "blunder") and loss == 0)
    assert "With all hands open" in blot(*options, " ".join(played)).out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((HANDS[0], HANDS[1], "A7.KT.Q98.A"), "cannot be in both hand 1 and hand 3"),
        (HANDS[:2], "at least three"),
        ((*HANDS, HANDS[0]), "four hands"),
        ((*HANDS, "--contract", "12H"), "go together"),
        ((*HANDS, "--contract", "12H", "--declarer", "5"), "declarer"),
        ((*HANDS, "--played", "AS"), "Give either"),
        ((*HANDS, *CONTRACT, "--played", "AS KC"), "had to follow suit"),
        ((*HANDS, *CONTRACT, "--played", "AS 9S"), "said to be with seat 3"),
        ((*HANDS, *CONTRACT, "--played", "KS"), "seat 1 cannot have played KS: it is said to be with seat 2."),
        ((*HANDS, *CONTRACT, "--played", "AS 10S"), "seat 2 cannot have played 10S: it is said to be with seat 1."),
        ((*CONTRACT, "--played", " ".join(map(str, [*DECK[:-1], DECK[0]]))), "was played in trick 1"),
    ],
)
def test_bad_input_is_refused(blot, arguments, words):
    assert blot("solve", *arguments).refused(words)


@pytest.mark.parametrize("language", ["en", "hy", "ru"])
def test_each_card_that_turns_the_contract_is_named(blot, language):
    options = {"contract": "15H", "declarer": 1, "played": " ".join(map(str, random_deal(2).played))}
    solution = advisor.solve(**options)
    fates = [solution.start.made, *(row.made for row in solution.played)]
    assert [row.decisive for row in solution.played] == [a != b for a, b in pairwise(fates)]
    sentences = turning_points(solution.perfect)
    assert len(sentences) == sum(row.decisive for row in solution.played) > 0
    shown = blot("solve", *(f"--{name}={value}" for name, value in options.items()), "--lang", language).out
    assert all(sentence.in_language(language) in shown for sentence in sentences)
