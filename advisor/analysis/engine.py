"""The one door to `kernels`: a situation goes in as integers, and sums come back.

Importing this imports Numba, so it is imported only when there is something to simulate.
"""

from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np

from advisor.analysis.statistics import Floats
from advisor.analysis.totals import Totals
from advisor.game.auction import SEATS, Auction
from advisor.game.calls import Bid, Call, Word
from advisor.game.cards import RANKS
from advisor.game.rules import Rules
from advisor.game.scoring import EVERY_TAKEN, card_score
from advisor.question.sampling import Chunk
from advisor.question.situation import Situation
from kernels.bidding.auction import DOUBLE, PASS, bid_word
from kernels.bidding.model import SCORE, HouseRules, Model, build_model
from kernels.bidding.position import Position
from kernels.bidding.sample import Sample
from kernels.bidding.self_play import match_table
from kernels.deals.declarations import bonus_table
from kernels.deals.random import stream_key
from kernels.results import runs
from kernels.results.match import MatchState
from kernels.results.settlement import score_table
from kernels.results.tally import NO_RIVAL, Rival
from kernels.simd import cpu
from kernels.simd.arrays import Words, words
from kernels.simd.yardstick import yardstick

# What shapes a question must not change with the user's seed, so it has streams that no chunk reaches.
_FIT_KEY, _PILOT_KEY, _MATCH_KEY = (stream_key(0, stream) for stream in (-1, -2, -3))
_PILOT_DEALS = 768


@lru_cache(maxsize=16)
def game_of(rules: Rules) -> runs.Game:
    suit_carres, no_trump_carres = (
        {RANKS.index(rank): points for rank, points in carres.items()}
        for carres in (rules.carres, rules.no_trump_carres)
    )
    return runs.Game(
        bonuses=bonus_table(rules.belote, rules.belote_always, rules.sequences, suit_carres, no_trump_carres),
        scores=score_table([card_score(taken, rules) for taken in EVERY_TAKEN], rules.belote_stays),
        undertrump=int(rules.undertrump),
        top_level=max(rules.max_bid, rules.max_capot),
    )


def house_rules(rules: Rules) -> HouseRules:
    return HouseRules(
        limits=(rules.min_bid, rules.max_bid, rules.max_capot, rules.jumps, rules.passes_to_end, rules.no_trump),
        multipliers=(*rules.multipliers, *rules.no_trump_multipliers),
        sequences=rules.sequences,
        free_points=next(short for short in range(10) if card_score(99 - short, rules).reach != 10),
    )


@lru_cache(maxsize=16)
def model_of(rules: Rules) -> Model[Words]:
    return build_model(house_rules(rules))


@lru_cache(maxsize=4)
def match_table_of(rules: Rules) -> Words:
    return match_table(game_of(rules), model_of(rules), _MATCH_KEY, rules.target)


def call_word(call: Call) -> int:
    if isinstance(call, Bid):
        return bid_word(call.level, call.strain, call.capot)
    return PASS if call is Word.PASS else DOUBLE


def _viewpoint(situation: Situation) -> runs.Viewpoint:
    hands = {situation.place_of(other): cards for other, cards in situation.known.items()}
    hands[situation.seat - 1] = situation.hand
    return runs.Viewpoint(words(hands[at].bits if at in hands else 0 for at in range(SEATS)), situation.seat - 1)


class UniformRun:
    """Plays uniform deals with our side declaring. Contracts are compared with `rival` deal by deal."""

    def __init__(self, situation: Situation, seed: int, rival: Bid | None) -> None:
        self._game, self._viewpoint, self._seed = game_of(situation.rules), _viewpoint(situation), seed
        self._rival = NO_RIVAL
        if rival:
            self._rival = Rival(int(rival.strain), int(rival.capot), rival.level, situation.rules.stake(rival))

    def play(self, chunk: Chunk) -> Totals:
        key = stream_key(self._seed, chunk.stream)
        return Totals.of(*runs.play_uniform(self._game, self._viewpoint, self._rival, key, chunk.deals))


class AuctionRun:
    """Plays deals that fit the calls heard. The pilot is a few of them, the same whatever the seed."""

    def __init__(self, situation: Situation, auction: Auction, seed: int) -> None:
        rules, heard = situation.rules, [call_word(call) for call in auction.calls]
        self._position = Position(game_of(rules), model_of(rules), _viewpoint(situation), heard, _FIT_KEY)
        self._auction, self._seed, self._standing = auction, seed, None
        if situation.match_score:
            self._standing = MatchState(match_table_of(rules), situation.match_score, situation.seat % 2 == 1)

    @cached_property
    def _pilot(self) -> Sample:
        return Sample(self._position, _PILOT_KEY, _PILOT_DEALS)

    def pilot_contracts(self, ours: bool) -> Totals:
        return Totals.of(*self._pilot.contract_sums(ours))

    def pilot_calls(self, calls: Sequence[Call]) -> Totals:
        return Totals.of(**self._pilot.call_sums([call_word(call) for call in calls], self._standing))

    def regrets(self, calls: Sequence[Call]) -> Floats:
        """In score, how far the model bidder prices each call below its own choice."""
        return self._pilot.regrets([call_word(call) for call in calls]).astype(np.float64) / SCORE

    def point_value(self) -> float:
        """What a point of net score adds to the chance of winning the match."""
        return self._standing.point_value() if self._standing else 0.0

    def play(self, calls: Sequence[Call], chunk: Chunk) -> Totals:
        sample = Sample(self._position, stream_key(self._seed, chunk.stream), chunk.deals)
        call_sums = sample.call_sums([call_word(call) for call in calls], self._standing)
        totals = Totals.of(*sample.contract_sums(ours=True), **call_sums, **sample.hand_sums())
        if bid := self._auction.bid:
            bins = totals.bins if self._auction.ours else Totals.of(*sample.contract_sums(ours=False)).bins
            return totals._replace(standing=np.array(bins[bid.strain, int(bid.capot) :, bid.level :, 0].sum()))
        return totals


def processor() -> dict[str, object]:
    return {"name": cpu.NAME, "vector_bits": cpu.VECTOR_BITS, "lanes": cpu.WIDTH}


def run_yardstick() -> None:
    yardstick()
