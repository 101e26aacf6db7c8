"""Runs the kernels for a question: a situation goes in as integers, and sums come back."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from advisor.analysis.calls.totals import DealTotals, FinalTotals, SequelTotals, UniformTotals
from advisor.analysis.contracts.explanation import ExplanationSums, finish_sums, holding_marks, side_sums
from advisor.analysis.encoding import call_word, game_of
from advisor.analysis.hands.declared import mark_tables
from advisor.analysis.positions import match_of, position_of, viewpoint_of
from advisor.analysis.racing.sums import ChoiceTotals
from advisor.game.auction import Auction
from advisor.game.calls import Bid, Call
from advisor.question.sampling import Chunk, Sampling
from advisor.question.situation import Situation
from kernels.bidders.memo import new_memo
from kernels.bidders.styles import POINT
from kernels.deals.random import stream_key
from kernels.results.census import moments, moments_of_each
from kernels.results.match import OUTSIDE_A_MATCH
from kernels.results.reach import reaches
from kernels.results.runs import play
from kernels.results.tally import NO_RIVAL, Rival, Terms, tally
from kernels.rollouts.sample import Sample
from kernels.rollouts.sequels import DealFigures


class UniformRun:
    """Plays uniform deals with our side declaring. Contracts are compared with `rival` deal by deal."""

    def __init__(self, situation: Situation, seed: int, rival: Bid | None, explain: bool = False) -> None:
        self._game = game_of(situation.rules)
        self._viewpoint = viewpoint_of(situation)
        self._seed = seed
        self._explain = explain
        self._rival = NO_RIVAL
        if rival:
            self._rival = Rival(int(rival.strain), int(rival.capot), rival.level, situation.rules.stake(rival))

    def play(self, chunk: Chunk) -> UniformTotals:
        seat = self._viewpoint.seat
        terms = Terms(seat % 2, self._game.top_level, chunk.deals)
        deals = self._viewpoint.deals(stream_key(self._seed, chunk.stream), 0, chunk.deals)
        played = play(self._game, deals, (terms.side,), chunk.deals)
        explanation = None
        if self._explain:
            levels = reaches(played, *terms)
            marks = holding_marks(deals[seat ^ 2, : chunk.deals])
            bonuses = played.bonuses[:, : chunk.deals]
            weights = np.ones(chunk.deals, np.int32)
            explanation = ExplanationSums(side_sums(marks, bonuses, terms.side, levels, weights, terms.top_level))
        return UniformTotals(tally(deals, played, terms, self._rival), explanation)


class Instinct(NamedTuple):
    """What the model's sound player makes of a call, with no simulation."""

    loss: float  # in points, against their first choice
    chance: float


class AuctionRun:
    """Plays deals that fit the calls heard."""

    def __init__(self, situation: Situation, auction: Auction, sampling: Sampling, explain: bool = False) -> None:
        self._game = game_of(situation.rules)
        self._match = match_of(situation)
        self._position = position_of(replace(situation, auction=auction), sampling.threads)
        self._memo = new_memo()
        self._mark_tables = mark_tables(auction.rules)
        legal: list[Call] = [*auction.legal_words(), *auction.legal_bids()]
        self._legal = {call_word(call): call for call in legal}
        self._seed = sampling.seed
        self._explain = explain

    def instincts(self) -> dict[Call, Instinct]:
        """The network's view of each legal call on its menu, which leaves out some long jumps."""
        menu, values, odds, _inputs = self._position.opinion()
        losses = (np.where(menu >= 0, values, values[:, :1]).max(axis=1, keepdims=True) - values) / POINT
        words_on_menu, places = np.unique(menu[menu >= 0], return_inverse=True)
        least = np.full(len(words_on_menu), np.inf)
        np.minimum.at(least, places, losses[menu >= 0])
        chances = np.bincount(places, (odds / odds.sum(axis=1, keepdims=True))[menu >= 0]) / len(menu)
        found = dict(zip(words_on_menu.tolist(), map(Instinct, least.tolist(), chances.tolist()), strict=True))
        return {call: found[word] for word, call in self._legal.items() if word in found}

    def expected(self) -> dict[Call, float]:
        """How often a stranger makes each call with our hand."""
        said = Counter(self._position.strangers_calls().tolist())
        return {call: said[word] / said.total() for word, call in self._legal.items() if word in said}

    def point_value(self) -> float | None:
        """In a match, what a point of net adds to the chance of winning it."""
        return self._match.point_value() if self._match else None

    def sample(self, chunk: Chunk) -> Sample:
        key = stream_key(self._seed, chunk.stream)
        return Sample(self._game, self._match or OUTSIDE_A_MATCH, self._position, key, chunk.deals, self._memo)

    def choice_totals(self, sample: Sample, calls: Sequence[Call]) -> ChoiceTotals:
        lines = sample.continuations([call_word(call) for call in calls])
        figures = np.array([line.figures for line in lines])
        sums = DealFigures(*moments_of_each(figures, sample.weights))
        if self._match:
            return ChoiceTotals(sums.net, sums.win, sums.merit, sums.win_merit)
        return ChoiceTotals(sums.net, None, sums.merit, None)

    def sequel_totals(self, sample: Sample, call: Call) -> SequelTotals:
        (line,) = sample.continuations([call_word(call)])
        return SequelTotals(line.sums, finish_sums(line.outcomes, sample.weights) if self._explain else None)

    def _explanation_sums(self, sample: Sample) -> ExplanationSums:
        seat = self._position.viewpoint.seat
        marks = holding_marks(sample.hands[seat ^ 2])
        ours, theirs = (
            side_sums(marks, sample.bonuses, side, sample.reaches(ours), sample.weights, self._game.top_level)
            for ours, side in ((True, seat % 2), (False, 1 - seat % 2))
        )
        return ExplanationSums(ours, theirs)

    def deal_totals(self, sample: Sample) -> DealTotals:
        return DealTotals(
            ours=sample.contract_sums(True),
            theirs=sample.contract_sums(False),
            holdings=sample.holdings(),
            declarations=sample.declarations(self._mark_tables),
            unlikely=np.array(sample.unlikely_weight()),
            explanation=self._explanation_sums(sample) if self._explain else None,
        )

    def final_totals(self, we_declare: bool, chunk: Chunk) -> FinalTotals:
        sample = self.sample(chunk)
        ends = sample.outcomes()
        wins = self._match.chances(ends.us, ends.them, ends.contract_won) if self._match else None
        return FinalTotals(
            contracts=sample.contract_sums(we_declare),
            scores=moments([ends.us, ends.them, ends.us - ends.them], sample.weights),
            wins=moments([wins], sample.weights) if wins is not None else None,
            unlikely=np.array(sample.unlikely_weight()),
            explanation=self._explanation_sums(sample),
        )
