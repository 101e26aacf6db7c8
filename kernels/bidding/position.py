"""A player's turn in an auction: draws deals that fit what they heard."""

from collections.abc import Sequence

import numpy as np

from kernels.bidding.appraisal import MOOD, STYLE, appraise, new_appraisals
from kernels.bidding.auction import new_auctions
from kernels.bidding.inference import SURPRISE, VERDICT_ROWS, choose_par, judge, keep_fitting
from kernels.bidding.model import SOUND, Model
from kernels.bidding.reading import hear
from kernels.deals.cards import SEATS
from kernels.deals.dealing import deal, new_deals
from kernels.results.runs import Game, Viewpoint
from kernels.simd.arrays import Words, columns
from kernels.simd.cpu import MAX_WIDTH

# Where fewer deals than one in this many fit, worse ones are kept too, and the weights grow uneven.
_MOST_DRAWS = 32
_BATCH = 4096
_TRIAL_SIZES = (1024, 16384)
_TRIAL_SURVIVORS = 48


class Position:
    def __init__(self, game: Game, model: Model[Words], viewpoint: Viewpoint, calls: Sequence[int], key: Words) -> None:
        """`key` is for a trial draw, which finds how well a deal must fit to be kept."""
        self.game, self.model, self._viewpoint, self.turn = game, model, viewpoint, len(calls)
        self._auction, self._heard = new_auctions(MAX_WIDTH), []
        for turn, call in enumerate(calls):
            row = np.full((1, MAX_WIDTH), call, np.int32)
            if turn % SEATS != viewpoint.seat:
                self._heard.append((self._auction.copy(), turn, row, 0))
            hear(model, self._auction, turn, row, MAX_WIDTH)
        self.has_heard = bool(self._heard)
        for size in _TRIAL_SIZES if self._heard else ():
            self._par, self._draws = choose_par(self._judged(key, 0, size)[1][SURPRISE, :size], _MOST_DRAWS)
            if size >= _TRIAL_SURVIVORS * self._draws:
                break

    def appraised(self, deals: Words, count: int) -> Words:
        appraisals = new_appraisals(count)
        appraise(self.model, self.game.bonuses, deals, appraisals, count)
        appraisals[STYLE + self._viewpoint.seat], appraisals[MOOD + self._viewpoint.seat] = SOUND, 0
        return appraisals

    def _judged(self, key: Words, skipped: int, count: int) -> tuple[Words, Words]:
        deals, verdicts = new_deals(count), columns(VERDICT_ROWS, deals=count)
        deal(self._viewpoint.known, key, skipped, deals, count)
        appraisals = self.appraised(deals, count)
        for heard in self._heard:
            judge(self.model, heard, appraisals, verdicts, count)
        return deals, verdicts

    def fitting_deals(self, key: Words, count: int) -> Words:
        """Deals with weights, which together follow the calls heard."""
        kept = new_deals(count)
        if not self._heard:
            deal(self._viewpoint.known, key, 0, kept, count)
            return kept
        filled = skipped = 0
        while filled < count:
            batch = min((count - filled) * self._draws + MAX_WIDTH, _BATCH)
            filled = keep_fitting(*self._judged(key, skipped, batch), self._par, kept, filled, (batch, count))
            skipped += batch
        return kept

    def auctions(self, count: int) -> Words:
        auctions = new_auctions(count)
        auctions[:] = self._auction[:, :1]
        return auctions
