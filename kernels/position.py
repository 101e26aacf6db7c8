"""A player's turn in an auction: draws deals that fit what they heard, and plays the auction on."""

from collections.abc import Sequence

import numpy as np

from kernels.appraisal import MOOD, STYLE, appraise, new_appraisals
from kernels.arrays import Sums, Words, columns, words
from kernels.auction import PASS, new_auctions
from kernels.cards import SEATS
from kernels.census import moments, weight_by_bit
from kernels.continuation import ENDING, ENDINGS, THEM, US, play_on
from kernels.cpu import MAX_WIDTH
from kernels.deal import WEIGHT, deal, new_deals
from kernels.inference import BIT, REGRET, SURPRISE, VERDICT_ROWS, WORST_CALL, choose_par, judge, keep_fitting
from kernels.match import CERTAIN, Standing, solve_match
from kernels.model import SOUND, Model
from kernels.reading import hear
from kernels.runs import Game, Viewpoint, play
from kernels.tally import NO_RIVAL, tally

# Where fewer deals than one in this many fit, worse ones are kept too, and the weights grow uneven.
_MOST_DRAWS = 32
_BATCH = 4096
_TRIAL_SIZES = (1024, 16384)
_TRIAL_SURVIVORS = 48
_UNLIKELY = 9 * BIT
_MATCH_DEALS = 32768


def _calls_row(calls: Sequence[int]) -> Words:
    row = columns(1, deals=len(calls))
    row[0, : len(calls)] = calls
    return row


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

    def _fitting_deals(self, key: Words, count: int) -> Words:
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

    def sample(self, key: Words, count: int) -> "Sample":
        """Deals with weights, which together follow the calls heard."""
        return Sample(self, self._fitting_deals(key, count), count)

    def auctions(self, count: int) -> Words:
        auctions = new_auctions(count)
        auctions[:] = self._auction[:, :1]
        return auctions


class Sample:
    """Deals from a position, played in every strain by both sides."""

    def __init__(self, position: Position, deals: Words, count: int) -> None:
        self._position, self._deals, self._count = position, deals, count
        self._played = play(position.game, deals, (0, 1), count)
        self._appraisals = position.appraised(deals, count)

    def contract_sums(self, ours: bool) -> tuple[Sums, Sums]:
        side = (self._position.turn + (not ours)) % 2
        return tally(self._deals, self._played, side, self._position.game.top_level, NO_RIVAL, self._count)

    def hand_sums(self) -> dict[str, Sums]:
        """The weight of each card being with each seat, and of the deals in which some call is unlikely."""
        unlikely = (self._deals[WORST_CALL : WORST_CALL + 1] > _UNLIKELY) & self._position.has_heard
        return {
            "holdings": weight_by_bit(self._deals[:SEATS], 32, self._deals, self._count),
            "unlikely": weight_by_bit(unlikely.astype(np.int32), 1, self._deals, self._count),
        }

    def regrets(self, calls: Sequence[int]) -> Words:
        """How far a sound player with our hand prices each call below their own choice."""
        position, count = self._position, len(calls)
        appraisals, verdicts = new_appraisals(count), columns(VERDICT_ROWS, deals=count)
        appraisals[:] = self._appraisals[:, :1]
        judge(
            position.model, (position.auctions(count), position.turn, _calls_row(calls), 1), appraisals, verdicts, count
        )
        regrets: Words = verdicts[REGRET, :count]
        return regrets

    def _outcomes(self, calls: Sequence[int]) -> Words:
        position = self._position
        starts = position.auctions(len(calls))
        hear(position.model, starts, position.turn, _calls_row(calls), len(calls))
        return play_on(
            position.model, (starts, position.turn + 1, len(calls)), self._appraisals, self._played, self._count
        )

    def call_sums(self, calls: Sequence[int], standing: Standing | None) -> dict[str, Sums]:
        """With the auction played on after each call: the moments of the net and of winning, and the endings."""
        outcomes, deals, count = self._outcomes(calls), self._deals, self._count
        sums = {
            "nets": moments(outcomes[US] - outcomes[THEM], deals, count),
            "endings": weight_by_bit(outcomes[ENDING], len(ENDINGS), deals, count),
        }
        if standing:
            sums["wins"] = moments(standing.chances(outcomes[US], outcomes[THEM]), deals, count)
        return sums

    def point_value(self, standing: Standing) -> float:
        """The chance of winning that a point of net is worth, around the scores that follow a pass."""
        outcomes = self._outcomes([PASS])
        ours, theirs, step = outcomes[US], outcomes[THEM], 8
        gain = standing.chances(ours + step, theirs) - standing.chances(ours, theirs + step)
        weights = self._deals[WEIGHT, : self._count].astype(np.int64)
        return max(int(gain[0, : self._count] @ weights), 0) / (2 * step * int(weights.sum()) * CERTAIN)


def match_table(game: Game, model: Model[Words], key: Words, target: int) -> Words:
    """Solve the match from deals that model bidders bid and the policy plays."""
    deals, appraisals = new_deals(_MATCH_DEALS), new_appraisals(_MATCH_DEALS)
    deal(words([0] * SEATS), key, 0, deals, _MATCH_DEALS)
    appraise(model, game.bonuses, deals, appraisals, _MATCH_DEALS)
    played = play(game, deals, (0, 1), _MATCH_DEALS)
    outcomes = play_on(model, (new_auctions(1), 0, 1), appraisals, played, _MATCH_DEALS)[:, 0, :_MATCH_DEALS]
    return solve_match(outcomes[THEM], outcomes[US], target)
