"""A deal to bid. Our kernels play its cards, for all four seats."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from advisor import Rules, Score, Table
from advisor.analysis.encoding import game_of
from advisor.game.auction import Auction
from advisor.game.calls import Bid, Doubling
from advisor.game.cards import Hand
from advisor.game.deal import Deal
from advisor.game.game import Game
from advisor.game.moves import Result, Scores
from advisor.game.scoring import EVERY_TAKEN, POT, Bonuses, Taken, score
from advisor.game.seats import SEATS
from advisor.players.player import PlayerMaker
from benchmarks.arena.seating import after_the_auction
from kernels.deals.random import stream_key
from kernels.play.capot_playout import CAPOT_MADE
from kernels.results.runs import play
from kernels.results.settlement import Played
from kernels.rollouts.self_play import uniform_deals
from kernels.simd.arrays import Words

DECISION_DEALS = 1024
MIXED = Table.load("mixed")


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


def simulation_seed(seed: int) -> int:
    """Not the board's own, or the real deal's dice would be among the simulated ones."""
    return seed ^ 1 << 63


class Board:
    """One deal, with its result in every strain for either side."""

    def __init__(self, rules: Rules, seed: int) -> None:
        self.rules = rules
        self.seed = seed
        self.deals = uniform_deals(stream_key(seed, 0), 1)
        self.hands = tuple(Hand(int(bits)) for bits in self.deals[:SEATS, 0].view(np.uint32))
        self.deal = Deal.of(self.hands, 0, rules)

    @cached_property
    def played(self) -> Played[Words]:
        return play(game_of(self.rules), self.deals, (0, 1), 1)

    def following(self) -> "Board":
        """The next of a match."""
        return Board(self.rules, (self.seed + (1 << 56)) % (1 << 63))

    def bid(self, bidders: Sequence[PlayerMaker], start: Deal | None = None) -> Deal:
        """The deal at the end of its auction. Two bidders are a side each."""
        return after_the_auction(start or self.deal, [make(self.seed) for make in bidders])

    def bid_in(self, game: Game, bidders: Sequence[PlayerMaker]) -> Game:
        """A game whose last deal is this one, with that deal bid to its end and scored."""
        deal = game.deals[-1]
        auction = self.bid(bidders, deal).auction
        scores = self.scores(auction)
        result = Result(Scores(scores[deal.seat % 2], scores[1 - deal.seat % 2]))
        return game.after(*auction.calls[deal.turn :], result)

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
