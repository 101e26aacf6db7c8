import json
from random import Random

import numpy as np
import pytest

from advisor import Rules
from advisor.analysis.encoding import game_of
from advisor.analysis.model_cards import CardBits
from advisor.game.cards import SUITS, Strain
from advisor.game.scoring import EVERY_TAKEN
from benchmarks.arena.cards.moments import moment_of, play_of, side_by_side
from benchmarks.arena.cards.trials import random_hands
from benchmarks.reference.open_deal import OpenDeal
from benchmarks.reference.policy import choose
from kernels.deals.dealing import SUIT_PLACES
from kernels.deals.random import stream_key
from kernels.play.capot_playout import CAPOT_MADE
from kernels.play.onward import TRICK, finish_deal, finish_trick
from kernels.play.playout import ALL_TRICKS
from kernels.results import runs
from kernels.rollouts.self_play import uniform_deals
from kernels.simd.arrays import words
from kernels.simd.cpu import WIDTH
from tests.helpers import cards, hands_in, python

CLUB, HOUSE = Rules(), Rules(undertrump=True, beat_trump_lead=False)


def random_games(strain, rules, count, seed):
    """Each with its layout. A third start with wild cards, to reach positions that the policy avoids."""
    random, games = Random(seed), []
    for number in range(count):
        deal = OpenDeal(random_hands(random), strain, random.randrange(2), rules)
        for _ in range(0 if number % 3 else random.randrange(24)):
            deal.play(random.choice(deal.legal()))
        games.append((CardBits(strain, random.sample(SUITS, 4)), deal))
    return games


def moments_of(games):
    return side_by_side([moment_of(layout, deal) for layout, deal in games])


def choices(games, every_trick=False):
    turns = finish_trick(moments_of(games), play_of(games[0][1], every_trick), len(games))
    return [layout.card(turns.cards[len(deal.trick.cards), at]) for at, (layout, deal) in enumerate(games)]


@pytest.mark.parametrize("every_trick", [False, True])
@pytest.mark.parametrize(
    ("strain", "rules"),
    [(Strain.S, CLUB), (Strain.H, HOUSE), (Strain.D, Rules(undertrump=True)), (Strain.C, HOUSE), (Strain.NT, CLUB)],
)
def test_kernel_plays_every_card_as_the_twin_does(strain, rules, every_trick):
    games = random_games(strain, rules, 700 if strain is Strain.NT else 250, seed=2 * strain + every_trick)
    moments, play = moments_of(games), play_of(games[0][1], every_trick)
    results = finish_deal(moments_of(games), play, len(games))
    for _ in range(8):
        turns = finish_trick(moments, play, len(games))
        for at, (layout, twin) in enumerate(games):
            if twin.over:
                continue
            for place in range(len(twin.trick.cards), 4):
                card = layout.card(turns.cards[place, at])
                assert set(layout.cards(turns.legal[place, at])) == set(twin.legal())
                assert card == choose(twin, layout.suit_order, every_trick), twin
                twin.play(card)
            assert list(moments[:, at]) == list(moment_of(layout, twin))
    assert [EVERY_TAKEN[result] for result in results] == [twin.taken() for _, twin in games]


@pytest.mark.parametrize("strain", [Strain.D, Strain.NT])
def test_a_playout_ends_the_same_from_any_of_its_cards(strain):
    for layout, deal in random_games(strain, HOUSE, 12, seed=3):
        on_the_way = []
        while not deal.over:
            on_the_way.append(moment_of(layout, deal))
            deal.play(*choices([(layout, deal)]))
        moments = side_by_side([*on_the_way, moment_of(layout, deal)])
        assert {EVERY_TAKEN[result] for result in finish_deal(moments, play_of(deal), len(on_the_way) + 1)} == {
            deal.taken()
        }
        assert not moments[TRICK:].any()


@pytest.mark.parametrize("rules", [CLUB, HOUSE], ids=["club", "house"])
def test_the_advisors_playouts_end_as_those_from_the_first_lead_do(rules):
    count = 1203
    deals = uniform_deals(stream_key(3, 0), count)
    results = runs.play(game_of(rules), deals, (0, 1), count).results
    assert not (results[..., count:] & CAPOT_MADE).any()
    for strain in Strain:
        orders = [
            sorted(SUITS, key=lambda suit, at=at: deals[SUIT_PLACES, at] >> 8 * suit & 0xFF) for at in range(count)
        ]
        layouts = [CardBits(strain, order) for order in orders]
        for side in (0, 1):
            games = [(layout, OpenDeal(hands_in(deals, at), strain, side, rules)) for at, layout in enumerate(layouts)]
            usual, for_capot = (
                finish_deal(moments_of(games), play_of(games[0][1], way), count) for way in (False, True)
            )
            assert list(results[side, strain, :count]) == list(usual + CAPOT_MADE * (for_capot == ALL_TRICKS))
    # Either playout can make a capot that the other does not.
    assert np.count_nonzero(results == ALL_TRICKS) > 20
    assert np.count_nonzero((results > CAPOT_MADE) & (results < CAPOT_MADE + ALL_TRICKS)) > 20


@pytest.mark.slow
def test_the_playouts_agree_at_another_lane_width():
    tests = [
        f"{__file__}::{name}"
        for name in (
            "test_kernel_plays_every_card_as_the_twin_does",
            "test_the_advisors_playouts_end_as_those_from_the_first_lead_do[house]",
        )
    ]
    run = python("-m", "pytest", "-q", "-p", "no:cacheprovider", *tests, BLOT_LANES="4" if WIDTH != 4 else "8")
    assert run.status == 0, run.out


@pytest.mark.parametrize("every_trick", [False, True])
@pytest.mark.parametrize("strain", [Strain.H, Strain.NT])
def test_exchanging_hidden_cards_never_changes_a_choice(strain, every_trick):
    random, real, exchanged = Random(7), [], []
    for layout, deal in random_games(strain, CLUB, 600, seed=11):
        for _ in range(random.randrange(28 - len(deal.cards))):
            deal.play(random.choice(deal.legal()))
        a, b = random.sample([seat for seat in range(4) if seat != deal.turn], 2)
        x, y = random.choice(deal.hands[a]), random.choice(deal.hands[b])
        if x not in deal.lacks[b] and y not in deal.lacks[a]:
            real.append((layout, deal))
            exchanged.append(
                (layout, deal.with_hands([{x: y, y: x}.get(card, card) for card in hand] for hand in deal.hands))
            )
    assert len(real) > 300
    assert choices(exchanged, every_trick) == choices(real, every_trick)


def test_legal_choices_and_points_of_strong_play(shared):
    deals = [json.loads(line) for line in (shared / "data/strong-play.jsonl").read_text().splitlines()]
    layouts, games = {suit.name: CardBits(suit, SUITS) for suit in SUITS}, []
    for one in deals:
        hands = [cards(one["hands"][(one["leader"] + seat) % 4]) for seat in range(4)]
        games.append((layouts[one["trump"]], OpenDeal(hands, Strain[one["trump"]], one["leader"] % 2, CLUB)))
    moments, play = moments_of(games), play_of(games[0][1])
    for first in range(0, 32, 4):
        for at, (one, (layout, _)) in enumerate(zip(deals, games, strict=True)):
            trick = words(layout.bits([card]) for card in cards(one["plays"])[first : first + 4])
            moments[TRICK:, at], moments[:4, at] = trick, moments[:4, at] ^ trick
        legal = finish_trick(moments, play, len(games)).legal.view(np.uint32)
        for at, (one, (layout, _)) in enumerate(zip(deals, games, strict=True)):
            assert list(legal[:, at]) == [layout.bits(cards(each)) for each in one["legal"][first : first + 4]]
    taken = [EVERY_TAKEN[result] for result in finish_deal(moments, play, len(games))]
    assert taken == [{0: "none", 8: "all"}.get(one["tricks"], one["card_points"]) for one in deals]
