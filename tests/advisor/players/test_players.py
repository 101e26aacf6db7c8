from dataclasses import replace
from functools import partial
from random import Random

import pytest

from advisor import Hand, Rules, parse_hand
from advisor.analysis import model_calls, model_cards
from advisor.engine import Engine
from advisor.game.auction import Contract
from advisor.game.calls import Bid, Word
from advisor.game.cards import DECK, Strain
from advisor.game.deal import Deal
from advisor.game.game import NEW_MATCH, Game
from advisor.game.moves import Dealt, MatchScore, Scores, Seated
from advisor.game.record import Record
from advisor.game.table import STRANGER
from advisor.players.advised import Advised
from advisor.players.bidders import ByHabit, Network
from advisor.players.maxims import Maxims, every_trick_is_at_stake
from advisor.players.player import Computer
from advisor.players.strengths import STRENGTHS
from tests.advisor.game.test_game import random_hands, random_rules
from tests.helpers import cards

QUICK = partial(Advised, deals=64)
PLAYERS = {
    "beginner": STRENGTHS["beginner"],
    "club": STRENGTHS["club"],
    "stranger": partial(Computer, partial(ByHabit, habits=STRANGER), Maxims),
    "advisor": partial(Computer, QUICK, QUICK),
}


def with_hidden_cards_exchanged(deal, random):
    """Another deal that the seat on turn cannot tell from this one, if a few tries find one."""
    seat = deal.on_turn
    for _try in range(20):
        hands = list(deal.hands)
        first, second = random.sample([other for other in range(4) if other != seat], 2)
        left = [list(hands[other] - Hand.of(deal.played)) for other in (first, second)]
        if not all(left):
            continue
        pair = Hand.of(map(random.choice, left))
        for other in (first, second):
            hands[other] = Hand(hands[other].bits ^ pair.bits)
        other = replace(deal, hands=tuple(hands))
        is_possible = not deal.tricks or Record(hands, deal.tricks, seat).is_possible()
        if is_possible and heard(other, seat) == heard(deal, seat):
            return other
    return None


def heard(deal, seat):
    return [fact for fact in deal.facts if fact.seat != seat]


@pytest.mark.parametrize(("name", "games"), [("beginner", 12), ("club", 12), ("stranger", 12), ("advisor", 2)])
def test_choices_are_legal_and_blind_to_hidden_cards(name, games):
    exchanges = 0
    for seed in range(games):
        random = Random(seed)
        rules = Rules(undertrump=bool(seed)) if name == "advisor" else random_rules(random)
        score = Scores(random.randrange(40), random.randrange(40))
        game = Game(rules).after(Seated(seed % 4), MatchScore(score), Dealt(random_hands(random)))
        while (seat := game.on_turn) is not None:
            action = PLAYERS[name](seed).choose(game.view(seat))
            assert action in game.legal
            if other := with_hidden_cards_exchanged(game.deal, random):
                exchanges += 1
                assert PLAYERS[name](seed).choose(other.view(seat)) == action
            is_wild = random.random() < 0.2
            game = game.after(random.choice(game.legal[:12]) if is_wild else action)
    assert exchanges > 15 * games


def test_the_three_strengths_finish_a_match_together():
    random = Random(1)
    players = [STRENGTHS[name](seat) for seat, name in enumerate(["expert", "beginner", "club", "beginner"])]
    game = Game(Rules(target=40)).after(MatchScore(NEW_MATCH))
    while game.won is None:
        game = game.after(Dealt(random_hands(random)))
        while (seat := game.on_turn) is not None:
            game = game.after(players[seat].choose(game.view(seat)))
    assert max(game.score) >= 40


@pytest.mark.parametrize("name", STRENGTHS)
def test_a_forced_move_simulates_nothing(name, monkeypatch):
    monkeypatch.delattr(Engine, "answer")
    monkeypatch.delattr(model_calls, "auction_state")
    monkeypatch.delattr(model_cards, "maxims_card")
    hand = parse_hand("AT.AJ97.K.8")
    coinched = Deal.of((hand,), 3, Rules()).after(Bid(8, Strain.S), Word.COINCHE, Word.PASS)
    assert STRENGTHS[name](0).choose(coinched.view()) is Word.PASS
    following = Deal.of((hand,), 1, Rules()).after(Contract(Bid(8, Strain.S), 0), *cards("AD"))
    assert str(STRENGTHS[name](0).choose(following.view())) == "KD"


@pytest.mark.parametrize("make", [ByHabit, Network])
@pytest.mark.parametrize("seat", [1, 2])
def test_a_bidder_competes_more_when_the_others_are_about_to_win(make, seat):
    random = Random(2)
    calls = [*[Word.PASS] * (seat - 1), Bid(9, Strain.S)]
    views = [Deal.of((Hand.of(random.sample(DECK, 8)),), seat, Rules()).after(*calls) for _deal in range(200)]

    def passes(score):
        return sum(make(at).choose(replace(view, match_score=score)) is Word.PASS for at, view in enumerate(views))

    nearly = Rules().target - 5
    assert passes(Scores(0, nearly)) < passes(Scores(nearly, 0))


def test_one_seed_gives_other_dice_in_each_deal():
    seeds = set()

    def noting(seed):
        seeds.add(seed)
        return ByHabit(seed)

    for hand in random_hands(Random(3)):
        Computer(noting, Maxims, 0).choose(Deal.of((hand,), 0, Rules()))
    assert len(seeds) == 4


# Seat 0 has a terz in spades. In the second deal, seat 1's fifty beats it.
OUR_TERZ = ("AKQ.A7.A7.K", "J9.KJ.KJ.A7", "T8.Q9.Q9.Q9", "7.T8.T8.JT8")
THEIR_FIFTY = ("AKQ.A7.A7.K", "J9.KQJT.K.A", "T8.9.Q9.Q97", "7.8.JT8.JT8")


@pytest.mark.parametrize(
    ("hands", "bid", "played", "seat", "at_stake"),
    [
        (OUR_TERZ, Bid(15, Strain.NT), "", 1, False),
        (OUR_TERZ, Bid(17, Strain.NT), "", 0, False),
        (OUR_TERZ, Bid(17, Strain.NT), "", 1, True),
        (OUR_TERZ, Bid(17, Strain.NT), "AS", 1, False),
        (OUR_TERZ, Bid(17, Strain.NT), "AS 9S 8S 7S", 1, False),
        (THEIR_FIFTY, Bid(17, Strain.NT), "AS 9S 8S 7S", 0, True),
        (OUR_TERZ, Bid(25, Strain.NT, capot=True), "AS 9S 8S 7S", 0, True),
        (OUR_TERZ, Bid(25, Strain.NT, capot=True), "7H KH 9H 8H", 0, False),
    ],
)
def test_every_trick_is_played_for_as_far_as_the_player_knows(hands, bid, played, seat, at_stake):
    deal = Deal.of(tuple(map(parse_hand, hands)), 0, Rules()).after(Contract(bid, 0), *cards(played))
    assert every_trick_is_at_stake(deal.view(seat)) == at_stake
