"""Deals one hand's deal, and bids it with the model at every seat."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from advisor.analysis.tables import call_word, model_of, players_at
from advisor.game.auction import SEATS, Auction
from advisor.game.calls import Call, Word
from advisor.game.cards import Hand
from advisor.game.rules import Rules
from advisor.game.table import Table
from kernels.bidding.auction import DOUBLE, PLACES
from kernels.bidding.continuation import play_on
from kernels.bidding.self_play import new_auctions
from kernels.bidding.styles import BEST, POINT
from kernels.bidding.turn import consult
from kernels.deals.random import stream_key
from kernels.deals.viewpoint import Viewpoint
from kernels.simd.arrays import words


class Turn(NamedTuple):
    hands: tuple[Hand, ...]  # by seat
    auction: Auction
    losses: Mapping[Call, float]  # in points, as the network judges each call at a glance

    @property
    def hand(self) -> Hand:
        return self.hands[self.auction.seat - 1]


@lru_cache(maxsize=4)
def _calls_by_word(rules: Rules) -> dict[int, Call]:
    calls: list[Call] = [Word.PASS, *rules.bids]
    return {call_word(call): call for call in calls}


def call_of(word: int, auction: Auction) -> Call:
    if word == DOUBLE:
        return Word.SURCOINCHE if auction.doubling else Word.COINCHE
    return _calls_by_word(auction.rules)[word]


def turns(hand: Hand, seat: int, rules: Rules, table: Table, seed: int) -> Iterator[Turn]:
    """Each of this seat's. The table sits in the others, and its own earlier calls are the network's first choices."""
    key, model, auction = stream_key(seed, 0), model_of(rules), Auction(rules)
    deals = Viewpoint(seat - 1, words(hand.bits * (place == seat - 1) for place in range(SEATS))).deals(key, 0, 1)
    hands = tuple(map(Hand, deals[:SEATS, 0].view(np.uint32).tolist()))
    state = new_auctions(deals, key, 1, players_at(table, seat - 1))
    state[0, PLACES.seats[seat - 1].style] = BEST
    while not auction.over:
        if auction.seat == seat:
            opinion = consult(model, state)
            legal = opinion.menu >= 0
            menu, values = opinion.menu[legal].tolist(), opinion.values[legal]
            losses = ((values.max() - values) / POINT).tolist()
            yield Turn(hands, auction, {call_of(word, auction): loss for word, loss in zip(menu, losses, strict=True)})
        auction = auction.after(call_of(int(play_on(model, state, one_call=True)[0]), auction))
