"""Finds, in a few trial rounds, how best to draw deals that fit the calls heard."""

import math
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from kernels.deals.cards import SEATS
from kernels.deals.declarations import carres_that_count
from kernels.deals.random import stream_key
from kernels.deals.viewpoint import Viewpoint
from kernels.network.model import Model
from kernels.sampling.likelihood import Heard, new_batch, read
from kernels.sampling.proposal import EVEN, Proposal, Tilt, effective_count
from kernels.simd.arrays import Floats, Words
from kernels.stopping import check_stop

# As `map`, over seats. It may use threads.
SeatMapper: TypeAlias = Callable[[Callable[[int], Any], Iterable[int]], Iterable[Any]]

# Is given deals and their count, and returns the likelihood of each by what has been seen since the auction.
Evidence: TypeAlias = Callable[[Words, int], Floats]

# The fit must not change with the user's seed, so it has a stream that no chunk reaches.
FIT_KEY = stream_key(0, -1)
_ROUNDS = (768, 1024, 1536, 2048, 4096, 6144)
_UNIT_DEALS = 1024

# A round's fit is the share of its deals that are effective.
_GOOD_FIT = 0.25
_LEAST_GAIN = 1.5

# Where fewer deals than one in this many fit, worse ones are kept too, and the weights grow uneven.
_MOST_DRAWS = 48


class Fit(NamedTuple):
    source: Viewpoint | Proposal
    seats: dict[int, tuple[Tilt, float]]  # those heard, the most telling first, with scales that make the mean weight 1
    unit: float  # the weight that is to count as 1
    draws_a_deal: float  # that is kept
    evidence_scale: float = 1.0  # which makes the mean of any further evidence 1


def _ratios(model: Model[Words], heard: Heard, tilt: Tilt, deals: Words, count: int, seat: int) -> Floats:
    check_stop()
    batch = new_batch(deals, np.zeros((2 * SEATS, count), np.int32))
    read(model, heard, batch, seat, tilt)
    return batch.weights


def likelihoods(model: Model[Words], heard: Mapping[int, Heard], deals: Words, count: int) -> Floats:
    """For each deal, the chance of the calls heard."""
    found: Floats = np.prod([_ratios(model, own, EVEN, deals, count, seat) for seat, own in heard.items()], axis=0)
    return found


def _proposal(
    model: Model[Words], heard: Mapping[int, Heard], viewpoint: Viewpoint, side_by_side: SeatMapper
) -> Proposal:
    """Improved for as long as that pays."""
    proposal = Proposal(viewpoint.dealer, seats := list(heard), carres_that_count(model.bonuses))

    def learn(deals: Words, count: int, seat: int) -> float:
        """Returns the seat's fit before this lesson."""
        proposal.learn(
            seat, deals[seat, :count], ratios := _ratios(model, heard[seat], proposal.tilt(seat), deals, count, seat)
        )
        return effective_count(ratios) / count

    before = 0.0
    for number, count in enumerate(_ROUNDS, 1):
        deals = proposal.deals(FIT_KEY, number * max(_ROUNDS), count)
        now = math.prod(side_by_side(partial(learn, deals, count), seats))
        is_good = number > 1 and now > _GOOD_FIT
        has_stalled = number > 3 and now < _LEAST_GAIN * before
        is_last = is_good or has_stalled or number == len(_ROUNDS)
        before = now
        proposal.update(exactly=is_last)
        if is_last:
            break
    return proposal


def fit(
    model: Model[Words],
    heard: Mapping[int, Heard],
    viewpoint: Viewpoint,
    side_by_side: SeatMapper,
    evidence: Evidence | None = None,
) -> Fit:
    """Find a proposal, and then choose the unit of weight."""
    spoken = {seat: own for seat, own in heard.items() if len(own.calls)}
    if not (spoken or evidence):
        return Fit(viewpoint, {}, 1.0, 1.0)
    source = _proposal(model, spoken, viewpoint, side_by_side) if spoken else viewpoint
    tilts = {seat: source.tilt(seat) for seat in spoken} if isinstance(source, Proposal) else {}
    deals = source.deals(FIT_KEY, 0, _UNIT_DEALS)
    found = side_by_side(lambda seat: _ratios(model, heard[seat], tilts[seat], deals, _UNIT_DEALS, seat), spoken)
    ratios = dict(zip(spoken, found, strict=True))
    seats = sorted(spoken, key=lambda seat: effective_count(ratios[seat]))
    fitted = {seat: (tilts[seat], 1 / float(ratios[seat].mean())) for seat in seats}
    seen = evidence(deals, _UNIT_DEALS) if evidence else np.ones(_UNIT_DEALS)
    seen_scale = 1 / float(seen.mean())
    weights = np.prod([seen * seen_scale, *(ratios[seat] * scale for seat, (_tilt, scale) in fitted.items())], axis=0)
    return Fit(source, fitted, *_unit_of_weight(weights), seen_scale)


def _unit_of_weight(weights: Floats) -> tuple[float, float]:
    """The weight that is to count as 1, and how many draws it then takes to keep a deal.

    It is that of a typical fitting deal, so that few weigh much more; or else as small as `_MOST_DRAWS` needs.
    """
    falling = np.sort(weights)[::-1]
    mass = falling.cumsum()
    kept = np.arange(1, len(falling) + 1) + (mass[-1] - mass) / falling
    place = max(int(mass.searchsorted(mass[-1] / 3)), int(kept.searchsorted(len(falling) / _MOST_DRAWS)))
    return float(falling[place]), len(falling) / float(kept[place])
