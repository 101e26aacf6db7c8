"""Spends deals on each call until the answer is as exact as was asked, and no further.

A race goes in rounds. Each is planned from the results of those before it, so no count of threads changes it.
"""

import math
from collections.abc import Callable, Mapping
from contextlib import closing
from typing import NamedTuple

import numpy as np

from advisor.analysis.call_prices import CallPrices
from advisor.analysis.candidates import Candidates
from advisor.analysis.contracts import Contracts
from advisor.analysis.engine import AuctionRun
from advisor.analysis.honesty import IfLast
from advisor.analysis.ledger import Ledger
from advisor.answer.rows import BEST_ROWS
from advisor.game.auction import Auction
from advisor.game.calls import Call
from advisor.question.sampling import Sampling
from kernels.simd.arrays import Floats

# In one round a call's deals grow at most so many times: fast at first, and gently from this many, since one heavy
# deal can make a forecast far too high. That for a cost also rests on the cost itself, and is rough from the start.
_EARLY_GROWTH, _MANY_DEALS, _LATE_GROWTH, _GROWTH_FOR_COST = 4, 4096, 1.5, 2

# Chances, and errors themselves, need this many deals.
_FEWEST_DEALS = 2000


def allowed_variance(costs: Floats, error: float) -> Floats:
    """A tie must be known to within `error`, and a dearer call, or a trap that gains more, less exactly.

    A call that happens to look dear then stops sooner, which overstates its cost by the slope of this line. So the
    slope is gentle: half of `error`.
    """
    variances: Floats = error * (error + np.abs(costs) / 2)
    return variances


class Standing(NamedTuple):
    prices: CallPrices  # of every call that has been tried
    listed: set[Call]  # those to show
    best: int
    ours: Contracts
    theirs: Contracts


class Race:
    def __init__(self, run: AuctionRun, auction: Auction, sampling: Sampling, asked: Call | None, bluffs: bool) -> None:
        instincts, self.point_value = run.instincts(), run.point_value()
        self.usual = {call: instinct.chance for call, instinct in instincts.items()}
        self.ledger, self._candidates = Ledger(run, sampling), Candidates(auction, instincts, self.point_value)
        self._auction, self._sampling, self._bluffs = auction, sampling, bluffs
        # A call that ends the auction costs nothing to play on.
        self._in_every_deal: set[Call] = {call for call in auction.legal_words() if auction.after(call).over}
        if asked:
            self._in_every_deal.add(asked)

    def run(self, progress: Callable[[float], None]) -> Standing:
        wanted = dict.fromkeys(self._candidates.in_order(self._candidates.first | self._in_every_deal), 1)
        forecast: float = self._sampling.deals if self._sampling.error is None else _FEWEST_DEALS
        with closing(self.ledger) as ledger:
            while wanted:
                ledger.extend(wanted, forecast, progress)
                standing = self._standing()
                needed = self._deals_needed(standing)
                wanted, forecast = self._next_round(needed, standing.ours), max(needed.values())
        return standing

    def _standing(self) -> Standing:
        ledger, rules = self.ledger, self._auction.rules
        ours, theirs = Contracts(ledger.totals.ours, rules), Contracts(ledger.totals.theirs, rules, ours=False)
        calls, (nets, wins) = list(ledger.deals_of), ledger.estimates()
        if_last = IfLast.of(ledger, nets.means, self._auction, ours, theirs)
        prices = CallPrices(calls, nets, wins, if_last, self._bluffs)
        best = prices.best(self.usual, self.point_value)
        listed = self._candidates.listed(prices, prices.calls[best], ours)
        return Standing(prices, listed | self._in_every_deal, best, ours, theirs)

    def _next_round(self, needed: Mapping[Call, float], ours: Contracts) -> dict[Call, int]:
        """A call that is new gets the first leg."""
        had, wanted = self.ledger.deals_of, {}
        for call in self._candidates.in_order({*needed, *self._candidates.best_at_face_value(ours)}):
            if call not in had:
                wanted[call] = 1
            elif needed.get(call, 0) > had[call]:
                growth = _EARLY_GROWTH if had[call] < _MANY_DEALS else _LATE_GROWTH
                wanted[call] = math.ceil(min(needed[call], growth * had[call]))
        return wanted

    def _deals_needed(self, standing: Standing) -> dict[Call, float]:
        """A forecast for each listed call."""
        (prices, listed, best, ours, _theirs), sampling, played = standing, self._sampling, self.ledger.deals
        if sampling.error is None:
            return dict.fromkeys(listed, sampling.deals)
        had, order = np.array(list(self.ledger.deals_of.values())), prices.ranking()
        costs, cost_errors = prices.costs(self.point_value)
        shortfalls = cost_errors * cost_errors / allowed_variance(costs, sampling.error)
        for_costs = np.minimum(had, had[order[0]]) * np.minimum(shortfalls, _GROWTH_FOR_COST)
        for_nets = had * np.square(prices.nets.errors() / sampling.error)
        rows = prices.as_listed(best, listed)
        if sampling.is_default:  # what a player needs is the best call's worth, and each cost
            leaders = [best, order[0]]
            in_all = max(for_nets[best], *for_costs[rows], _FEWEST_DEALS * played / ours.effective_deals)
        else:
            leaders = [*rows[:BEST_ROWS], order[0]]
            in_all = max(*for_nets[leaders], _FEWEST_DEALS)
        in_all = min(max(in_all, played), sampling.deals)
        in_every_deal = self._in_every_deal.union(prices.calls[place] for place in leaders)
        needed = dict.fromkeys(listed, 1.0) | {prices.calls[place]: min(for_costs[place], in_all) for place in rows}
        return needed | dict.fromkeys(in_every_deal, in_all)
