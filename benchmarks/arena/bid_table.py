"""Bidders, and a table for them to sit at. Each sees its own hand and the calls; our kernels play the cards."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np

import advisor
from advisor import Rules, Score
from advisor.analysis.engine import call_word, model_of
from advisor.game.auction import SEATS, Auction
from advisor.game.calls import CAPOT_LEVEL, Bid, Call, Doubling, Word
from advisor.game.cards import SUITS, Hand
from advisor.game.scoring import EVERY_TAKEN, Bonuses, score
from advisor.notation import parse_call
from benchmarks.arena.colver_table import new_agent, new_env
from benchmarks.training.self_play import Club, speak
from kernels.bidding.appraisal import MOOD, STYLE
from kernels.bidding.auction import new_auctions
from kernels.bidding.model import SOUND
from kernels.bidding.reading import hear
from kernels.simd.arrays import columns

DECISION_DEALS = 2048

_COLVER_CALLS: list[Call] = [
    Word.PASS,
    *(Bid(level, suit) for level in range(8, 17) for suit in SUITS),
    *(Bid(CAPOT_LEVEL, suit, capot=True) for suit in SUITS),
    Word.COINCHE,
    Word.SURCOINCHE,
]


class Board:
    """One deal, with its result in every strain for either side."""

    def __init__(self, rules: Rules, seed: int) -> None:
        self.rules, self.seed, self.club = rules, seed, Club(rules, 1, seed)
        self.simulation_seed = seed ^ 1 << 63  # or the real deal's dice would be among the simulated ones
        self.hands = [Hand(int(bits)) for bits in self.club.deals[:SEATS, 0].view(np.uint32)]

    def score(self, bid: Bid, side: int, doubling: Doubling = Doubling.PLAIN) -> Score:
        taken = EVERY_TAKEN[self.club.played.results[side, bid.strain, 0]]
        tens = int(self.club.played.bonuses[bid.strain, 0]).to_bytes(4, "little")
        ours, theirs = (Bonuses(10 * tens[at], 10 * tens[2 + at]) for at in (side, 1 - side))
        return score(bid, doubling, taken, ours, theirs, self.rules)

    def scores(self, auction: Auction) -> tuple[int, int]:
        """Side 0's and side 1's."""
        if auction.bid is None:
            return 0, 0
        side = (auction.bidder - 1) % 2
        result = self.score(auction.bid, side, auction.doubling)
        return (result.defenders, result.declarers) if side else (result.declarers, result.defenders)


Bidder: TypeAlias = Callable[[Board, Auction], Call]


def advice_at(board: Board, auction: Auction, match_score: tuple[int, int] | None = None) -> advisor.Advice:
    return advisor.advise(
        board.hands[auction.seat - 1],
        auction=" ".join(map(str, auction.calls)),
        match_score=match_score,
        rules=board.rules,
        deals=DECISION_DEALS,
        seed=board.simulation_seed,
        threads=1,
    )


def the_advisor(board: Board, auction: Auction, match_score: tuple[int, int] | None = None) -> Call:
    if len(auction.legal_words()) == 1 and not auction.lowest_bids():
        return Word.PASS
    return parse_call(advice_at(board, auction, match_score).best, board.rules)


def the_plain_method(board: Board, auction: Auction) -> Call:
    """The contract with the best net on uniform deals if that is above 0, and never over partner."""
    bids = [] if auction.ours else auction.legal_bids()
    if not bids:
        return Word.PASS
    hand, seed = board.hands[auction.seat - 1], board.simulation_seed
    advice = advisor.advise(
        hand, seat=auction.seat, no_auction=True, rules=board.rules, deals=DECISION_DEALS, seed=seed
    )
    nets = {row.contract: row.net for row in advice.contracts}
    best = max(bids, key=lambda bid: nets[str(bid)])
    return best if nets[str(best)] > 0 else Word.PASS


def the_model(board: Board, auction: Auction) -> Call:
    """The model bidder alone, in its sound style."""
    model, state, calls = model_of(board.rules), new_auctions(1), columns(1, deals=1)
    for turn, call in enumerate(auction.calls):
        calls[:] = call_word(call)
        hear(model, state, turn, calls, 1)
    appraisals = board.club.appraisals(model)
    appraisals[STYLE : STYLE + SEATS], appraisals[MOOD : MOOD + SEATS] = SOUND, 0
    speak(model, state, len(auction.calls), appraisals, calls, 1)
    legal: list[Call] = [*auction.legal_words(), *auction.legal_bids()]
    return next(call for call in legal if call_word(call) == calls[0, 0])


class ColverTable:
    """Colver's engine, which referees one auction and can speak for any seat."""

    def __init__(self, board: Board, strategy: str) -> None:
        self._env = new_env([list(hand) for hand in board.hands])
        self._agents = [new_agent(seat, board.seed % 2**31, bidder=strategy) for seat in range(SEATS)]
        for agent in self._agents:
            agent.init_deal(self._env)

    def bidder(self, board: Board, auction: Auction) -> Call:
        return _COLVER_CALLS[int(self._agents[auction.seat - 1].action(self._env))]

    def referee(self, auction: Auction) -> None:
        action = _COLVER_CALLS.index(auction.calls[-1])
        if action not in self._env.legal_actions():
            raise ValueError(f"Colver refuses the last call of {auction.calls}")
        for agent in self._agents:
            agent.observe(self._env, action)
        self._env.step(action)
        if auction.over != (self._env.phase() != 0):
            raise ValueError(f"Colver disagrees on whether {auction.calls} is over")


def bid_out(board: Board, sides: Sequence[Bidder], referee: Callable[[Auction], None] | None = None) -> Auction:
    auction = Auction(board.rules)
    while not auction.over:
        auction = auction.after(sides[len(auction.calls) % 2](board, auction))
        if referee:
            referee(auction)
    return auction
