"""The kernels of the auction, against the rules and against their plain twin."""

from random import Random

import numpy as np
import pytest

from advisor import Rules, parse_hand
from advisor.analysis.encoding import call_word, house_rules, model_of
from advisor.game.auction import Auction
from advisor.game.calls import Word
from advisor.game.cards import SUITS
from benchmarks.arena.bidding.bidders import BIDDERS
from benchmarks.arena.board import Board
from benchmarks.reference import bidding as twin
from benchmarks.reference import natural
from benchmarks.training.houses import houses
from benchmarks.training.tables import random_tables
from kernels.auction.habits import LEAST, MOST
from kernels.auction.state import PLACES, fields_of
from kernels.bidders.continuation import play_on
from kernels.bidders.memo import new_memo
from kernels.bidders.players import Player
from kernels.bidders.styles import BEST, LAPSE_CHANCE
from kernels.bidders.turn import consult
from kernels.deals.random import stream_key
from kernels.deals.viewpoint import Viewpoint
from kernels.network.model import SHIPPED, shipped
from kernels.rollouts.outcomes import final_scores
from kernels.rollouts.self_play import new_auctions, uniform_deals
from kernels.sampling.likelihood import heard_in, likelihoods_by_kind
from kernels.simd.arrays import words
from tests.kernels.auction_states import state_of

STRANGE = Rules(jumps=False, no_trump=False, max_bid=10, belote_stays=True, min_bid=3, multipliers=[3, 9, 16])
RULES = [Rules(), Rules("traditional"), STRANGE]


def some_needs(random):
    return random.choice([(4095, 4095), (random.randrange(1, 120), random.randrange(1, 120))])


def suit_order(hand, auction, state):
    return twin.suit_order(
        hand, auction, sorted(SUITS, key=lambda suit: state[0, PLACES.suit_places] >> 8 * suit & 0xFF)
    )


def wild_auctions(rules, count):
    """Every turn of auctions that reach all kinds of call."""
    random = Random(5)
    for seed in range(count):
        board, auction = Board(rules, seed), Auction(rules)
        while not auction.over:
            yield board, auction
            bids = auction.legal_bids()
            near = [bid for bid in bids if bid.level < bids[0].level + 3]
            calls = [
                *auction.legal_words(),
                Word.PASS,
                *near[:: random.randrange(2, 6)],
                *bids[-random.randrange(1, 9) :][:1],
            ]
            auction = auction.after(random.choice(calls))
        yield board, auction


@pytest.mark.parametrize("rules", RULES)
def test_menu_inputs_and_values_are_the_twins(rules):
    random, dice, marked_down = Random(1), np.random.default_rng(1), 0
    for board, auction in wild_auctions(rules, 40):
        if not auction.over:
            needs, players = some_needs(random), [Player(*(each[0] for each in own)) for own in random_tables(1, dice)]
            state, hand = state_of(board, auction, needs, players), list(board.hands[auction.seat])
            opinion, suits = consult(model_of(rules), state), suit_order(hand, auction, state)
            entries = twin.menu(auction, suits)
            assert [max(word, -1) for word in opinion.menu[0]] == [call_word(call) if call else -1 for call in entries]
            inputs = twin.inputs(hand, auction, suits, needs[:: -1 if auction.seat % 2 else 1], players)
            assert opinion.inputs[0].tolist() == inputs, auction.calls
            outputs, legal = twin.outputs(shipped(), inputs), np.flatnonzero(opinion.menu[0] >= 0)
            assert opinion.values[0, legal].tolist() == list(twin.merits(outputs, entries).values())
            marked_down += (opinion.values[0, legal] < outputs[legal]).any()
    assert marked_down > 10


@pytest.mark.parametrize("rules", RULES)
def test_a_natural_player_calls_as_the_twin_does(rules):
    random, dice, model = Random(2), np.random.default_rng(2), model_of(rules)
    for board, auction in wild_auctions(rules, 40):
        if not auction.over and auction.has_choice:
            needs, player = some_needs(random), Player(dice.uniform(LEAST, MOST), sound=0.0, spread=0.0)
            state, hand = state_of(board, auction, needs), list(board.hands[auction.seat])
            entries = twin.menu(auction, suits := suit_order(hand, auction, state))
            own_needs = needs[:: -1 if auction.seat % 2 else 1]
            found = natural.log_odds(natural.kinds_of(player)[0], hand, auction, entries, own_needs)
            odds = {call: 2 ** ((value - max(found.values())) / 256) for call, value in found.items()}
            for call in {*sorted(odds, key=odds.get)[-3:], *auction.legal_words()}:
                heard = heard_in(state, words([call_word(call)]), player, model, shipped())
                chance = likelihoods_by_kind(model, heard, board.deals, auction.seat, 1).sum()
                lapse = twin.lapse_chance(shipped(), hand, auction, suits, call, own_needs)
                expected = (1 - LAPSE_CHANCE) * odds[call] / sum(odds.values()) + LAPSE_CHANCE * lapse
                assert chance == pytest.approx(expected, rel=0.07 if expected > 0.1 else 0.4, abs=1e-6), auction.calls


@pytest.mark.parametrize("rules", RULES)
def test_any_finished_auction_scores_as_the_rules_do(rules):
    for board, auction in wild_auctions(rules, 250):
        if auction.over:
            table = state_of(board, auction)
            assert table[0, PLACES.passes_left] == 0
            assert tuple(final_scores(model_of(rules), table, board.played)[:, 0]) == board.scores(auction)


@pytest.mark.parametrize("rules", RULES)
def test_a_whole_table_bids_as_its_players_do_one_by_one(rules):
    for seed in range(60):
        board = Board(rules, seed)
        table = state_of(board, Auction(rules))
        auction = board.bid([BIDDERS["table"]]).auction  # which refuses an illegal call
        play_on(model_of(rules), table)
        assert table[0, PLACES.turn] == len(auction.calls)
        assert tuple(final_scores(model_of(rules), table, board.played)[:, 0]) == board.scores(auction)


def test_auctions_do_not_depend_on_those_beside_them():
    key, model = stream_key(1, 0), model_of(Rules())
    together = new_auctions(uniform_deals(key, 700), key, 700)
    alone = [row[None].copy() for row in together]
    for tables in (together, *alone):
        play_on(model, tables)
    assert np.array_equal(together, np.vstack(alone))


def test_remembering_calls_changes_none():
    key, model, memo = stream_key(3, 0), model_of(Rules()), new_memo()
    deals = Viewpoint(0, words([parse_hand("A8.J9.K7.K7").bits, 0, 0, 0])).deals(key, 0, 3000)  # two suits are alike
    tables = new_auctions(deals, key, 3000)
    tables[:, PLACES.seats[0].style], tables[::2, PLACES.their_need] = BEST, 12
    together, alone = tables.copy(), [row[None].copy() for row in tables]
    play_on(model, together, memo=memo)
    for table in alone:
        play_on(model, table)
    assert np.array_equal(together, np.vstack(alone))
    assert 100 < np.count_nonzero(memo) < 3000


def test_a_call_does_not_depend_on_other_hands_or_on_the_names_of_suits():
    key, model = stream_key(2, 0), model_of(Rules())
    tables = new_auctions(uniform_deals(key, 500), key, 500)
    hidden, renamed = tables.copy(), tables.copy()
    for seat in fields_of(hidden).seats[1:]:
        seat.hand[:] = seat.hand[::-1]
    for by_suit in (fields_of(renamed).suit_places, *(seat.hand for seat in fields_of(renamed).seats)):
        by_suit[:] = by_suit.byteswap()
    calls = play_on(model, tables, one_call=True)
    assert np.array_equal(play_on(model, hidden, one_call=True), calls)
    in_suits = (calls & 0xFF > 0) & (calls >> 8 & 7 < 4)
    assert np.array_equal(play_on(model, renamed, one_call=True), np.where(in_suits, calls ^ 0x300, calls))
    assert len(set(calls)) > 10


def test_rules_far_from_its_training_still_get_sane_calls():
    boards = [Board(STRANGE, seed) for seed in range(300)]
    ends = [(board, board.bid([BIDDERS["network"]]).auction) for board in boards]
    made = [board.score(end.bid, end.bidder % 2).made for board, end in ends if end.bid]
    assert len(made) > 250
    assert np.mean(made) > 0.6


def test_training_covers_the_rules_that_give_no_warning():
    seen = [house_rules(rules) for rules in houses(seed=1)[0]]
    assert [rules.beyond_training() for rules in seen] == [[]] * len(seen)
    assert house_rules(STRANGE).beyond_training() == ["min_bid", "max_bid", "multiplier", "coinched", "surcoinched"]


def test_the_weights_are_small():
    assert SHIPPED.stat().st_size < 1 << 20
