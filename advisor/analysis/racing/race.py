"""Spends deals on each call or card until the answer is as exact as was asked, and no further.

A race goes in rounds. Each is planned from the results of those before it, so no count of threads changes it.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from typing import Any, Generic, NamedTuple, Protocol, TypeAlias

import numpy as np

from advisor.analysis.racing.ledger import Ledger
from advisor.analysis.racing.prices import Choice, Prices
from advisor.answer.rows import BEST_ROWS
from advisor.question.sampling import Sampling
from kernels.simd.arrays import Floats

# One heavy deal can make a forecast far too high, so a round multiplies a choice's deals by at most these factors.
_EARLY_GROWTH = 4
_LATE_GROWTH = 1.5  # once it has `_MANY_DEALS`
_MANY_DEALS = 4096

# The error allowed for a cost depends on the cost, which is itself uncertain. So its forecast is trusted even less.
_GROWTH_FOR_COST = 2

# With fewer deals than this, chances are rough and the standard errors cannot be trusted.
_FEWEST_DEALS = 2000


def allowed_variance(costs: Floats, error: float) -> Floats:
    """A tie must be known to within `error`, and a dearer choice, or a trap that gains more, less exactly.

    A choice that looks dear by bad luck thus stops sooner, which overstates its cost. That bias is about the rate at
    which the variance grows with the cost, so the rate is kept low, at half of `error`.
    """
    variances: Floats = error * (error + np.abs(costs) / 2)
    return variances


class Standing(NamedTuple, Generic[Choice]):
    prices: Prices[Choice]  # of every choice that has been tried, in the figure that ranks them
    net_errors: Floats
    best: int
    listed: set[Choice]  # those to show, of which some may be untried
    entrants: Sequence[Choice]  # those, and any others that are worth a try, in an order that never changes
    effective_deals: float


class Field(Protocol[Choice]):
    """The choices in a race, and how they are judged."""

    point_value: float | None  # in a match, what a point of net adds to the chance of winning it
    first: Sequence[Choice]
    in_every_deal: set[Choice]

    def standing(self, ledger: Ledger[Choice, Any, Any]) -> Standing[Choice]: ...


def race(
    field: Field[Choice], ledger: Ledger[Choice, Any, Any], sampling: Sampling, progress: Callable[[float], None]
) -> Standing[Choice]:
    wanted = dict.fromkeys(field.first, 1)
    forecast: float = sampling.deals if sampling.error is None else _FEWEST_DEALS
    with closing(ledger):
        while wanted:
            ledger.extend(wanted, forecast, progress)
            standing = field.standing(ledger)
            needed = _deals_needed(field, standing, ledger, sampling)
            wanted = _next_round(standing.entrants, needed, ledger.deals_of)
            forecast = max(needed.values())
    return standing


def _next_round(
    entrants: Sequence[Choice], needed: Mapping[Choice, float], had: Mapping[Choice, int]
) -> dict[Choice, int]:
    """A choice that is new gets the first leg."""
    wanted = {}
    for choice in entrants:
        if choice not in had:
            wanted[choice] = 1
        elif needed.get(choice, 0) > had[choice]:
            growth = _EARLY_GROWTH if had[choice] < _MANY_DEALS else _LATE_GROWTH
            wanted[choice] = math.ceil(min(needed[choice], growth * had[choice]))
    return wanted


def _deals_needed(
    field: Field[Choice], standing: Standing[Choice], ledger: Ledger[Choice, Any, Any], sampling: Sampling
) -> dict[Choice, float]:
    """A forecast for each listed choice."""
    prices, net_errors, best, listed, _entrants, effective_deals = standing
    played = ledger.deals
    if sampling.error is None:
        return dict.fromkeys(listed, sampling.deals)
    had = np.array(list(ledger.deals_of.values()))
    order = prices.ranking
    costs, cost_errors = prices.costs(field.point_value)
    shortfalls = cost_errors * cost_errors / allowed_variance(costs, sampling.error)
    for_costs = np.minimum(had, had[order[0]]) * np.minimum(shortfalls, _GROWTH_FOR_COST)
    for_nets = had * np.square(net_errors / sampling.error)
    rows = prices.as_listed(best, listed)
    if sampling.is_default:  # what a player needs is the best choice's worth, and each cost
        leaders = [best, order[0]]
        in_all = max(for_nets[best], *for_costs[rows], _FEWEST_DEALS * played / effective_deals)
    else:
        leaders = [*rows[:BEST_ROWS], order[0]]
        in_all = max(*for_nets[leaders], _FEWEST_DEALS)
    in_all = min(max(in_all, played), sampling.deals)
    in_every_deal = field.in_every_deal.union(prices.choices[place] for place in leaders)
    needed = dict.fromkeys(listed, 1.0) | {prices.choices[place]: min(for_costs[place], in_all) for place in rows}
    return needed | dict.fromkeys(in_every_deal, in_all)


# Told the share of the work that is done, from 0 to 1.
Progress: TypeAlias = Callable[[float], None]
