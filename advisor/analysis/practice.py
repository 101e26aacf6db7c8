"""Deals one hand's deal, and bids and plays it with the model at every seat."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from advisor.analysis.encoding import call_word, game_of, model_of, players_at
from advisor.game.auction import Auction
from advisor.game.calls import Call, Word
from advisor.game.cards import Hand, Strain
from advisor.game.rules import Rules
from advisor.game.seats import SEATS
from advisor.game.table import Table
from advisor.question.seats import seen_from
from advisor.question.turns import CardTurn, Turn
from kernels.auction.calls import DOUBLE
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


@lru_cache(maxsize=4)
def _calls_by_word(rules: Rules) -> dict[int, Call]:
    calls: list[Call] = [Word.PASS, *rules.bids]
    return {call_word(call): call for call in calls}


def call_of(word: int, auction: Auction) -> Call:
    if word == DOUBLE:
        return Word.SURCOINCHE if auction.doubling else Word.COINCHE
    return _calls_by_word(auction.rules)[word]


class _Deal:
    """The table sits in the other seats, and this one's calls are the network's first choices."""

    def __init__(self, hand: Hand, seat: int, rules: Rules, table: Table, seed: int) -> None:
        key, self.model, self.auction = stream_key(seed, 0), model_of(rules), Auction(rules)
        known = words(hand.bits * (place == seat - 1) for place in range(SEATS))
        self.deals = Viewpoint(seat - 1, known).deals(key, 0, 1)
        self.hands = tuple(map(Hand, self.deals[:SEATS, 0].view(np.uint32).tolist()))
        self.state = new_auctions(self.deals, key, 1, players_at(table, seat - 1))
        self.state[0, PLACES.seats[seat - 1].style] = BEST

    def next_call(self) -> None:
        word = int(play_on(self.model, self.state, one_call=True)[0])
        self.auction = self.auction.after(call_of(word, self.auction))


def turns(hand: Hand, seat: int, rules: Rules, table: Table, seed: int) -> Iterator[Turn]:
    """Each turn of this seat in the auction of one random deal."""
    deal = _Deal(hand, seat, rules, table, seed)
    while not (auction := deal.auction).over:
        if auction.seat == seat - 1:
            opinion = consult(deal.model, deal.state)
            legal = opinion.menu >= 0
            menu, values = opinion.menu[legal].tolist(), opinion.values[legal]
            losses = ((values.max() - values) / POINT).tolist()
            yield Turn(
                deal.hands, auction, {call_of(word, auction): loss for word, loss in zip(menu, losses, strict=True)}
            )
        deal.next_call()


def card_turns(hand: Hand, seat: int, rules: Rules, table: Table, seed: int) -> Iterator[CardTurn]:
    """Each turn at which this seat has a choice of card, when the policy plays for all four."""
    deal = _Deal(hand, seat, rules, table, seed)
    while not deal.auction.over:
        deal.next_call()
    if contract := deal.auction.contract:
        play = Play(contract.bid.strain is Strain.NT, False, game_of(rules).duties)
        bits = Replay(Record(int(contract.bid.strain), contract.side, (), (), ()), deal.deals, 1).by_the_policy(play)
        whole = seen_from(seat - 1, deal.hands, deal.auction, rules).after(
            *(card for bit in bits for card in Hand(bit))
        )
        yield from (CardTurn(deal.hands, then) for then, _card in whole.decisions())
