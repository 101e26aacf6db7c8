"""Model bidders at all four seats, a turn at a time, on many deals at once."""

from collections.abc import Iterator, Sequence

import numpy as np

from advisor import Rules
from advisor.analysis.engine import game_of
from kernels.bidding.appraisal import appraise, new_appraisals
from kernels.bidding.auction import DECLARERS, PASSES_LEFT, new_auctions
from kernels.bidding.bidder import Bidder
from kernels.bidding.continuation import final_scores
from kernels.bidding.model import Model
from kernels.bidding.reading import Reader, hear
from kernels.deals.dealing import deal, new_deals
from kernels.deals.random import stream_key
from kernels.results import runs
from kernels.simd.arrays import Words, columns, words
from kernels.simd.cache import uncached_kernel
from kernels.simd.cpu import WIDTH
from kernels.simd.tracing import Array, Index, lane_code


@lane_code
def _speak_block(model: Model[Array], auctions: Array, turn: Index, hands: Array, calls: Array, first: Index) -> None:
    calls.block(first)[0] = Bidder(Reader(model, auctions.block(first), turn), hands.block(first)).call()


@uncached_kernel
def speak(model: Model[Words], auctions: Words, turn: int, appraisals: Words, calls: Words, count: int) -> None:
    for first in range(0, count, WIDTH):
        _speak_block(model, auctions, turn, appraisals, calls, first)


@lane_code
def _score_block(
    model: Model[Array], auctions: Array, played: tuple[Array, Array, Array], scores: Array, first: Index
) -> None:
    for row, score in enumerate(final_scores(model, auctions.block(first), played, first)):
        scores.block(first)[row] = score


@uncached_kernel
def _score(model: Model[Words], auctions: Words, played: tuple[Words, Words, Words], scores: Words, count: int) -> None:
    for first in range(0, count, WIDTH):
        _score_block(model, auctions, played, scores, first)


class Club:
    """Uniform deals, played out in every strain for both sides."""

    def __init__(self, rules: Rules, count: int, seed: int) -> None:
        self.game, self.count, self.deals = game_of(rules), count, new_deals(count)
        deal(words([0] * 4), stream_key(seed, 0), 0, self.deals, count)
        self.played = runs.play(self.game, self.deals, (0, 1), count)

    def appraisals(self, model: Model[Words]) -> Words:
        appraisals = new_appraisals(self.count)
        appraise(model, self.game.bonuses, self.deals, appraisals, self.count)
        return appraisals

    def turns(self, sides: Sequence[Model[Words]], appraisals: Words, auctions: Words) -> Iterator[tuple[int, Words]]:
        """Run `auctions` to their end, pausing with each turn's calls before they are heard."""
        turn, calls = 0, columns(1, deals=self.count)
        while auctions[PASSES_LEFT, : self.count].any():
            speak(sides[turn % 2], auctions, turn, appraisals, calls, self.count)
            yield turn, calls
            hear(sides[turn % 2], auctions, turn, calls, self.count)
            turn += 1

    def scores(self, model: Model[Words], auctions: Words) -> Words:
        """Side 0's score and side 1's."""
        scores = columns(2, deals=self.count)
        _score(model, auctions, self.played, scores, self.count)
        return np.where(auctions[DECLARERS], scores[::-1], scores)[:, : self.count]

    def net(self, sides: Sequence[Model[Words]], appraisals: Words) -> float:
        """Side 0's mean net."""
        auctions = new_auctions(self.count)
        for _turn in self.turns(sides, appraisals, auctions):
            pass
        ours, theirs = self.scores(sides[0], auctions)
        return float((ours - theirs).mean())
