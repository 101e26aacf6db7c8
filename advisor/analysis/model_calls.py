"""The call that one of the model's players makes, from what their seat knows."""

from collections.abc import Sequence
from functools import lru_cache

from advisor.analysis.encoding import call_word, model_of, player_of, players_at
from advisor.game.auction import Auction
from advisor.game.calls import Call, Word
from advisor.game.deal import View
from advisor.game.habits import Habits
from advisor.game.rules import Rules
from advisor.game.seats import SEATS
from advisor.game.table import Table
from kernels.auction.calls import DOUBLE
from kernels.auction.state import PLACES
from kernels.bidders.continuation import play_on
from kernels.bidders.players import STRANGER, Player
from kernels.bidders.styles import BEST
from kernels.bidders.turn import hear
from kernels.deals.random import stream_key
from kernels.deals.viewpoint import Viewpoint
from kernels.rollouts.self_play import new_auctions
from kernels.simd.arrays import Words, words


@lru_cache(maxsize=4)
def _calls_by_word(rules: Rules) -> dict[int, Call]:
    calls: list[Call] = [Word.PASS, *rules.bids]
    return {call_word(call): call for call in calls}


def call_of(word: int, auction: Auction) -> Call:
    if word == DOUBLE:
        return Word.SURCOINCHE if auction.doubling else Word.COINCHE
    return _calls_by_word(auction.rules)[word]


def auction_state(view: View, players: Sequence[Player], seed: int) -> Words:
    """The auction as kernels keep it. The hidden hands are dealt at random, and the seat on turn never reads them."""
    key = stream_key(seed, 0)
    deals = Viewpoint(view.seat, words(hand.bits for hand in view.hands)).deals(key, 0, 1)
    state = new_auctions(deals, key, 1, players)
    if view.match_score:
        needs = [max(view.rules.target - score, 1) for score in view.match_score]
        state[0, [PLACES.our_need, PLACES.their_need]] = needs[::-1] if view.seat % 2 else needs
    model = model_of(view.rules)
    for call in view.auction.calls:
        state = hear(model, state, words([call_word(call)]))
    return state


def next_call(view: View, state: Words) -> Call:
    return call_of(int(play_on(model_of(view.rules), state, one_call=True)[0]), view.auction)


def call_by_habit(view: View, habits: Habits, seed: int) -> Call:
    players = [player_of(habits) if seat == view.seat else STRANGER for seat in range(SEATS)]
    return next_call(view, auction_state(view, players, seed))


def networks_call(view: View, table: Table, seed: int) -> Call:
    state = auction_state(view, players_at(table, view.seat), seed)
    state[0, PLACES.seats[0].style] = BEST
    return next_call(view, state)
