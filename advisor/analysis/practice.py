"""Deals one hand's deal, and bids and plays it with the model at every seat."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from advisor.analysis.encoding import game_of, model_of, players_at
from advisor.analysis.model_calls import call_of
from advisor.game.calls import Call
from advisor.game.cards import Hand, Strain
from advisor.game.deal import Deal
from advisor.game.rules import Rules
from advisor.game.seats import SEATS
from advisor.game.table import Table
from kernels.auction.state import PLACES
from kernels.bidders.continuation import play_on
from kernels.bidders.styles import BEST, POINT
from kernels.bidders.turn import consult
from kernels.deals.random import stream_key
from kernels.deals.viewpoint import Viewpoint
from kernels.play.onward import Play
from kernels.play.replay import Record, Replay
from kernels.rollouts.self_play import new_auctions
from kernels.simd.arrays import words


class Turn(NamedTuple):
    deal: Deal  # with open hands, and its keeper on turn
    losses: Mapping[Call, float]  # in points, as the network judges each call at a glance; none for a card


class _Table:
    """The table sits in the other seats, and this one's calls are the network's first choices."""

    def __init__(self, hand: Hand, seat: int, rules: Rules, table: Table, seed: int) -> None:
        key = stream_key(seed, 0)
        self.model = model_of(rules)
        self.deals = Viewpoint(seat, words(hand.bits * (each == seat) for each in range(SEATS))).deals(key, 0, 1)
        self.deal = Deal.of(tuple(map(Hand, self.deals[:SEATS, 0].view(np.uint32).tolist())), seat, rules)
        self.state = new_auctions(self.deals, key, 1, players_at(table, seat))
        self.state[0, PLACES.seats[seat].style] = BEST

    def next_call(self) -> None:
        word = int(play_on(self.model, self.state, one_call=True)[0])
        self.deal = self.deal.after(call_of(word, self.deal.auction))


def turns(hand: Hand, seat: int, rules: Rules, table: Table, seed: int) -> Iterator[Turn]:
    """Each turn of this seat in the auction of one random deal."""
    at = _Table(hand, seat, rules, table, seed)
    while at.deal.is_bidding:
        if at.deal.on_turn == seat:
            opinion = consult(at.model, at.state)
            legal = opinion.menu >= 0
            calls = [call_of(word, at.deal.auction) for word in opinion.menu[legal].tolist()]
            losses = (opinion.values[legal].max() - opinion.values[legal]) / POINT
            yield Turn(at.deal, dict(zip(calls, losses.tolist(), strict=True)))
        at.next_call()


def card_turns(hand: Hand, seat: int, rules: Rules, table: Table, seed: int) -> Iterator[Turn]:
    """Each turn at which this seat has a choice of card, when the policy plays for all four."""
    at = _Table(hand, seat, rules, table, seed)
    while at.deal.is_bidding:
        at.next_call()
    deal = at.deal
    if contract := deal.contract:
        play = Play(contract.bid.strain is Strain.NT, False, game_of(rules).duties)
        bits = Replay(Record(int(contract.bid.strain), contract.side, (), (), ()), at.deals, 1).by_the_policy(play)
        for bit in bits:
            if deal.on_turn == seat and deal.has_choice:
                yield Turn(deal, {})
            deal = deal.after(*Hand(bit))
