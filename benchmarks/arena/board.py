"""A deal to bid. Our kernels play its cards, for all four seats."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np

from advisor import Rules, Score
from advisor.analysis.encoding import call_word, game_of, model_of
from advisor.game.auction import Auction
from advisor.game.calls import Bid, Call, Doubling
from advisor.game.cards import Hand
from advisor.game.scoring import EVERY_TAKEN, POT, Bonuses, Taken, score
from advisor.game.seats import SEATS
from kernels.auction.state import NO_MATCH, PLACES
from kernels.bidders.players import STRANGERS, Table
from kernels.bidders.turn import hear
from kernels.deals.random import stream_key
from kernels.play.capot_playout import CAPOT_MADE
from kernels.results.runs import play
from kernels.rollouts.self_play import new_auctions, uniform_deals
from kernels.simd.arrays import Words, words


def bonuses_in(word: int, side: int) -> list[Bonuses]:
    """That side's and then the other's, from a word of `Played.bonuses`."""
    tens = int(word).to_bytes(4, "little")
    return [Bonuses(10 * tens[at], 10 * tens[2 + at]) for at in (side, 1 - side)]


def needs_every_trick(bid: Bid, bonuses: Bonuses) -> bool:
    """Or all but a few points, which comes to the same."""
    return bid.capot or bid.level >= POT + bonuses.tens


def taken_in(results: int, bid: Bid, bonuses: Bonuses) -> Taken:
    """By the playout that the contract goes by. Once a capot has failed, the points decide nothing."""
    usual = EVERY_TAKEN[results % CAPOT_MADE]
    if not needs_every_trick(bid, bonuses):
        return usual
    return "all" if results & CAPOT_MADE else "none" if usual == "none" else 0


class Board:
    """One deal, with its result in every strain for either side."""

    def __init__(self, rules: Rules, seed: int) -> None:
        self.rules, self.seed, self._key = rules, seed, stream_key(seed, 0)
        self.deals = uniform_deals(self._key, 1)
        self.played = play(game_of(rules), self.deals, (0, 1), 1)
        self.simulation_seed = seed ^ 1 << 63  # or the real deal's dice would be among the simulated ones
        self.hands = [Hand(int(bits)) for bits in self.deals[:SEATS, 0].view(np.uint32)]

    def state(self, auction: Auction, needs: Sequence[int] = (NO_MATCH, NO_MATCH), players: Table = STRANGERS) -> Words:
        """The auction as kernels keep it. Side 0's need is first."""
        state = new_auctions(self.deals, self._key, 1, players)
        state[0, [PLACES.our_need, PLACES.their_need]] = needs
        for call in auction.calls:
            state = hear(model_of(self.rules), state, words([call_word(call)]))
        return state

    def score(self, bid: Bid, side: int, doubling: Doubling = Doubling.PLAIN) -> Score:
        ours, theirs = bonuses_in(self.played.bonuses[bid.strain, 0], side)
        taken = taken_in(self.played.results[side, bid.strain, 0], bid, ours)
        return score(bid, doubling, taken, ours, theirs, self.rules)

    def scores(self, auction: Auction) -> tuple[int, int]:
        """Side 0's and side 1's."""
        if auction.bid is None:
            return 0, 0
        side = auction.bidder % 2
        result = self.score(auction.bid, side, auction.doubling)
        return (result.defenders, result.declarers) if side else (result.declarers, result.defenders)

    def net(self, auction: Auction, side: int) -> int:
        scores = self.scores(auction)
        return scores[side % 2] - scores[1 - side % 2]


# It may look at the hand of the seat on turn, and at no other.
Bidder: TypeAlias = Callable[[Board, Auction], Call]


def bid_out(board: Board, seats: Sequence[Bidder], start: Auction | None = None) -> Auction:
    """Two bidders are a side each."""
    auction = start or Auction(board.rules)
    while not auction.over:
        auction = auction.after(seats[len(auction.calls) % len(seats)](board, auction))
    return auction
