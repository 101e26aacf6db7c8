from random import Random

import pytest

from advisor import Rules, parse_hand
from advisor.game.auction import Contract
from advisor.game.calls import Bid, Doubling
from advisor.game.cards import Strain
from advisor.game.claims import claimed_results
from advisor.game.deal import Deal
from advisor.game.declarations import BELOTE, declarations
from advisor.game.moves import Learned
from advisor.notation import parse_description
from tests.advisor.game.test_game import random_hands, random_rules
from tests.advisor.play.deal import HANDS, first
from tests.helpers import cards

TEN_HEARTS = Bid(10, Strain.H)


def played_out(seed):
    """A whole deal under random rules, with a random contract and random cards."""
    random = Random(seed)
    rules = random_rules(random)
    bid = random.choice([bid for bid in rules.bids if bid.level < 13 or (bid.capot and bid.level == 25)])
    contract = Contract(bid, random.randrange(4), random.choice([Doubling.PLAIN, *Doubling]))
    deal = Deal.of(random_hands(random), random.randrange(4), rules).after(contract)
    while not deal.over:
        deal = deal.after(random.choice(deal.legal))
    return deal


def is_decided_by_height(deal):
    held = [declarations(hand, deal.tricks.trump, deal.rules) for hand in deal.hands]
    best = [
        max((each.points for own in held[side::2] for each in own if each.kind != BELOTE), default=0) for side in (0, 1)
    ]
    return best[0] == best[1] > 0


def test_a_true_claim_scores_what_playing_on_does():
    claims = 0
    for seed in range(150):
        deal = played_out(seed)
        side = deal.tricks.turn % 2  # which took the last trick
        sooner = Deal.of(deal.hands, deal.seat, deal.rules).after(deal.contract)
        for card in deal.played[:-1]:
            sooner = sooner.after(card)
            if sooner.tricks.tricks_won(1 - side) == deal.tricks.tricks_won(1 - side):
                results = claimed_results(sooner, side == deal.seat % 2)
                assert deal.result in results, seed
                assert len(results) == 1 or is_decided_by_height(deal), seed
                claims += 1
    assert claims > 500


def followed(hand, played, heard, rules):
    deal = Deal.of((parse_hand(hand),), 0, rules).after(Contract(TEN_HEARTS, 0), *cards(played))
    return deal.after(*(Learned(seat, parse_description(what, TEN_HEARTS)) for seat, what in heard.items()))


@pytest.mark.parametrize(
    ("heard", "settings", "ours", "theirs"),
    [
        ({}, {}, (35, 0), (0, 26)),
        ({1: "terz"}, {}, (35, 2), (0, 28)),
        ({1: "terz", 2: "fifty"}, {}, (40, 0), (0, 31)),
        ({1: "carre", 2: "fifty"}, {}, (35, 10), (0, 36)),
        ({1: "terz", 2: "belote"}, {}, (37, 2), (0, 30)),
        ({1: "terz", 2: "belote"}, {"belote_always": False}, (35, 2), (0, 28)),
        ({2: "belote"}, {"belote_stays": True}, (37, 0), (2, 26)),
    ],
)
def test_what_was_announced_counts_at_the_least_that_it_is_worth(heard, settings, ours, theirs):
    view = followed(HANDS[0], first(4), heard, Rules(**settings))
    assert (claimed_results(view, True), claimed_results(view, False)) == ([ours], [theirs])


@pytest.mark.parametrize(("cancel", "result"), [(True, (35, 0)), (False, (35, 5))])
def test_our_four_eights_cancel_their_declaration_if_the_rules_say_so(cancel, result):
    view = followed("A8.AJ98.8.8", "JH", {1: "fifty"}, Rules(eights_cancel=cancel))
    assert claimed_results(view, True) == [result]


def test_equal_declarations_give_a_score_for_either_sides_being_the_higher():
    view = followed(HANDS[0], first(4), {1: "terz", 2: "terz"}, Rules())
    assert claimed_results(view, True) == [(37, 0), (35, 2)]
