import json
from random import Random

import numpy as np
import pytest

from advisor import Rules
from advisor.analysis.tables import game_of
from advisor.game.cards import SUITS, Strain
from advisor.game.scoring import EVERY_TAKEN
from benchmarks.arena.records import Layout
from benchmarks.arena.trial_deals import random_hands
from benchmarks.reference.play import Deal, legal_cards, winner
from benchmarks.reference.policy import choose
from kernels.deals.dealing import SUIT_PLACES, deal, new_deals
from kernels.deals.random import stream_key
from kernels.play.playout import ALL_TRICKS, UNBID_CAPOT
from kernels.play.replay import CARDS, LEGAL, RESULT
from kernels.results import runs
from kernels.simd.arrays import words
from kernels.simd.cpu import WIDTH
from tests.helpers import cards, hands_in, python, replayed


def random_games(strain, count, seed):
    random = Random(seed)
    return [
        (Layout(strain, random.sample(SUITS, 4)), random_hands(random), random.randrange(2), []) for _ in range(count)
    ]


@pytest.mark.parametrize("undertrump", [False, True])
@pytest.mark.parametrize("strain", Strain)
def test_kernel_plays_every_card_as_the_twin_does(strain, undertrump):
    games = random_games(strain, 500 if strain is Strain.NT else 200, seed=2 * strain + undertrump)
    random = Random(1)
    for _, hands, declarers, dictated in games[::3]:  # wild openings reach positions that the policy avoids
        twin = Deal(hands, strain, declarers, undertrump)
        for _ in range(random.randrange(24)):
            dictated.append(random.choice(twin.legal()))
            twin.play(dictated[-1])
    for game, record in zip(games, replayed(games, strain is Strain.NT, undertrump), strict=True):
        layout, hands, declarers, dictated = game
        twin = Deal(hands, strain, declarers, undertrump)
        for turn in range(32):
            card = layout.card(record[CARDS + turn])
            assert layout.cards(record[LEGAL + turn]) == set(twin.legal())
            assert turn < len(dictated) or card == choose(twin, layout.suit_order), twin
            twin.play(card)
        assert EVERY_TAKEN[record[RESULT]] == twin.taken()


def test_the_advisors_playouts_end_as_the_twins_do():
    count, deals = 1200, new_deals(1200)
    deal(words([0] * 4), stream_key(3, 0), 0, deals, count)
    results = runs.play(game_of(Rules()), deals, (0, 1), count).results[..., :count]

    def taken(side, strain, column, capot_bid):
        suits = sorted(SUITS, key=lambda suit: deals[SUIT_PLACES, column] >> 8 * suit & 0xFF)
        twin = Deal(hands_in(deals, column), Strain(strain), side)
        while not twin.over:
            twin.play(choose(twin, Layout(Strain(strain), suits).suit_order, capot_bid))
        return twin.taken()

    assert np.count_nonzero(results == UNBID_CAPOT) > 20
    for place in np.argwhere((results >= ALL_TRICKS) | (np.arange(count) < 20)).tolist():
        result = results[*place]
        assert EVERY_TAKEN[min(result, ALL_TRICKS)] == taken(*place, capot_bid=False)
        assert result < ALL_TRICKS or (result == ALL_TRICKS) == (taken(*place, capot_bid=True) == "all")


def test_the_twin_agrees_at_another_lane_width():
    test = f"{__file__}::test_kernel_plays_every_card_as_the_twin_does"
    run = python("-m", "pytest", "-q", "-p", "no:cacheprovider", test, BLOT_LANES="4" if WIDTH != 4 else "8")
    assert run.status == 0, run.out


@pytest.mark.parametrize("strain", [Strain.H, Strain.NT])
def test_exchanging_hidden_cards_never_changes_a_choice(strain):
    random, games = Random(7), random_games(strain, 600, seed=11)
    exchanged, expected = [], []
    for (layout, hands, declarers, _), record in zip(games, replayed(games, strain is Strain.NT, False), strict=True):
        plays = [layout.card(bit) for bit in record[CARDS : CARDS + random.randrange(1, 28)]]
        choice, now = plays.pop(), Deal(hands, strain, declarers)
        for card in plays:
            now.play(card)
        a, b = random.sample([seat for seat in range(4) if seat != now.turn], 2)
        x, y = random.choice(now.hands[a]), random.choice(now.hands[b])
        other_hands = [[{x: y, y: x}.get(card, card) for card in hand] for hand in hands]
        other = Deal(other_hands, strain, declarers)
        try:
            for card in plays:
                other.play(card)
        except ValueError:
            continue  # the play so far rules that layout out
        exchanged.append((layout, other_hands, declarers, plays))
        expected.append(choice)
    records = replayed(exchanged, strain is Strain.NT, False)
    assert len(expected) > 300
    assert [
        game[0].card(record[CARDS + len(game[3])]) for game, record in zip(exchanged, records, strict=True)
    ] == expected


@pytest.mark.parametrize(
    ("trick", "trump", "position"),
    [
        ("10H 9H 8H 7H", Strain.NT, 0),
        ("9H 10H JH 7H", Strain.NT, 1),
        ("10H 9H 8H 7H", Strain.H, 1),
        ("7D AS AC 10S", Strain.NT, 0),
        ("7D AS AC 10S", Strain.H, 0),
        ("AD 7H 10D AC", Strain.H, 1),
    ],
)
def test_who_wins_a_trick(trick, trump, position):
    assert winner(cards(trick), trump) == position


@pytest.mark.parametrize(
    ("hand", "trick", "undertrump", "allowed"),
    [
        ("JH 7H AS", "9H 8H", False, "JH"),
        ("JH 7H AS", "AD 7D", False, "JH 7H AS"),
        ("JH 7H AS", "AD 9H", False, "JH"),
        ("8H 7H AS", "AD 9H", False, "8H 7H AS"),
        ("8H 7H AS", "AD 9H", True, "8H 7H"),
    ],
)
def test_trump_duties(hand, trick, undertrump, allowed):
    assert legal_cards(cards(hand), cards(trick), Strain.H, undertrump) == cards(allowed)


def test_legal_choices_and_points_of_strong_play(shared):
    deals = [json.loads(line) for line in (shared / "data/strong-play.jsonl").read_text().splitlines()]
    games = [
        (
            Layout(Strain[one["trump"]], SUITS),
            [cards(one["hands"][(one["leader"] + seat) % 4]) for seat in range(4)],
            one["leader"] % 2,
            cards(one["plays"]),
        )
        for one in deals
    ]
    for one, (layout, *_), record in zip(deals, games, replayed(games, False, False), strict=True):
        assert [layout.cards(bits) for bits in record[LEGAL : LEGAL + 32]] == [set(cards(c)) for c in one["legal"]]
        assert EVERY_TAKEN[record[RESULT]] == {0: "none", 8: "all"}.get(one["tricks"], one["card_points"])
