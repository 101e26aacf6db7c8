"""A player's turn in an auction: draws deals that fit what they heard."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from kernels.bidding.auction import new_auction
from kernels.bidding.continuation import seated
from kernels.bidding.inference import Batch, Heard, heard_in, new_batch, read
from kernels.bidding.memo import new_memo
from kernels.bidding.model import Model, Weights
from kernels.bidding.proposal import EVEN, Proposal, effective_count
from kernels.bidding.turn import Opinion, consult, hear
from kernels.deals.cards import SEATS
from kernels.deals.dealing import WEIGHT, new_deals
from kernels.deals.declarations import carres_that_count
from kernels.deals.random import roll_dice, stream_key
from kernels.deals.viewpoint import Viewpoint
from kernels.simd.arrays import Floats, Words, words

# So that the sums of a chunk fit their integers.
MAX_WEIGHT = 1023

# Only each player's last calls are read, which bounds the work and keeps chances within a float's range.
MOST_CALLS_READ = 10

# Where fewer deals than one in this many fit, worse ones are kept too, and the weights grow uneven.
_MOST_DRAWS = 48
_BATCH, _SPARE_DRAWS = 8192, 32

# The fit must not change with the user's seed, so it has a stream that no chunk reaches.
_FIT_KEY = stream_key(0, -1)
_FIT_DEALS, _UNIT_DEALS = (768, 1024, 1536, 2048, 4096, 6144), 1024
_GOOD_FIT, _LEAST_GAIN = 0.25, 1.5

_UNLIKELY = 1 / 512
_SUIT_ORDERS = 64


Mapper: TypeAlias = Callable[[Callable[[int], Any], Iterable[int]], Iterable[Any]]


class Tables(NamedTuple):
    """Deals with whole weights, and the auction so far at a table for each."""

    deals: Words
    auctions: Words
    unlikely: Words  # 1 where some call heard is very surprising


class Position:
    def __init__(
        self,
        model: Model[Words],
        weights: Weights,
        viewpoint: Viewpoint,
        calls: Sequence[int],
        needs: Sequence[int] = (),
        side_by_side: Mapper = map,
    ) -> None:
        """`needs` are those of seat 0's side and of the other, in a match. `side_by_side` may use threads."""
        self.model, self.viewpoint, self.memo, auctions = model, viewpoint, new_memo(), [new_auction(*needs)]
        for call in calls:
            auctions.append(hear(model, auctions[-1], words([call])))
        self._auction, self._heard = auctions[-1], dict[int, Heard[Words]]()
        for seat in (seat for seat in range(SEATS) if seat != viewpoint.seat):
            turns = np.arange(seat, len(calls), SEATS)[-MOST_CALLS_READ:]
            self._heard[seat] = heard_in(np.vstack(auctions)[turns], words(calls)[turns], model, weights)
        self._source: Viewpoint | Proposal = viewpoint
        self._seats = dict.fromkeys(self._heard, (EVEN, 1.0))  # each one's tilt and scale, the most telling first
        self._unit = self._draws_a_deal = 1.0
        if seats := [seat for seat, heard in self._heard.items() if len(heard.calls)]:
            self._fit(Proposal(viewpoint.dealer, seats, carres_that_count(model.bonuses)), seats, side_by_side)

    def _fit(self, proposal: Proposal, seats: Sequence[int], side_by_side: Mapper) -> None:
        """Improve the proposal for as long as that pays, and then choose the unit of weight."""

        def ratios_in(deals: Words, count: int, seat: int) -> Floats:
            batch = new_batch(deals, np.zeros((2 * SEATS, count), np.int32))
            read(self.model, self._heard[seat], batch, seat, proposal.tilt(seat))
            return batch.weights

        def learn(deals: Words, count: int, seat: int) -> float:
            """Returns how well the seat's tilt did before, from 0 to 1."""
            proposal.learn(seat, deals[seat, :count], ratios := ratios_in(deals, count, seat))
            return effective_count(ratios) / count

        before = 0.0
        for number, count in enumerate(_FIT_DEALS, 1):
            deals = proposal.deals(_FIT_KEY, number * max(_FIT_DEALS), count)
            fit = math.prod(side_by_side(partial(learn, deals, count), seats))
            is_good, has_stalled = number > 1 and fit > _GOOD_FIT, number > 3 and fit < _LEAST_GAIN * before
            if is_good or has_stalled or number == len(_FIT_DEALS):
                break
            before = fit
            proposal.update()
        proposal.update(exactly=True)
        deals = proposal.deals(_FIT_KEY, 0, _UNIT_DEALS)
        ratios = dict(zip(seats, side_by_side(partial(ratios_in, deals, _UNIT_DEALS), seats), strict=True))
        order = sorted(seats, key=lambda seat: effective_count(ratios[seat]))
        fitted = {seat: (proposal.tilt(seat), 1 / float(ratios[seat].mean())) for seat in order}
        unheard = {seat: even for seat, even in self._seats.items() if seat not in fitted}
        self._source, self._seats = proposal, fitted | unheard
        weights = np.prod([ratios[seat] * scale for seat, (_tilt, scale) in fitted.items()], axis=0)
        self._unit, self._draws_a_deal = _unit_of_weight(weights)

    def _draw(self, key: Words, skipped: int, count: int) -> Batch:
        """Seats are read one by one, and light deals are dropped between them."""
        batch = new_batch(self._source.deals(key, skipped, count), roll_dice(key, skipped, 2 * SEATS, count))
        for seat, (tilt, scale) in self._seats.items():
            read(self.model, self._heard[seat], batch, seat, tilt, scale, lightest=min(1.0, self._unit / 2))
        return batch

    def tables(self, key: Words, count: int) -> Tables:
        """Weights are made whole by stochastic rounding, which biases no mean. Those of 0 are dropped."""
        deals, styles = new_deals(count), np.empty((SEATS, count), np.int32)
        (auction_dice, unlikely), ours = np.empty((2, count), np.int32), self.viewpoint.seat
        filled = skipped = 0
        while filled < count:
            size = min(int((count - filled) * self._draws_a_deal) + _SPARE_DRAWS, _BATCH)
            batch = self._draw(key, skipped, size)
            # Our own seat needs no dice, so its two round the weight and bid the rest of the auction.
            weights = batch.weights / self._unit + batch.lots[ours].view(np.uint32) / 2**32
            kept = np.flatnonzero(weights >= 1)[: count - filled]
            columns = slice(filled, filled + len(kept))
            deals[:, columns], styles[:, columns] = batch.deals.take(kept, axis=1), batch.styles.take(kept, axis=1)
            deals[WEIGHT, columns], auction_dice[columns] = (
                weights[kept].clip(max=MAX_WEIGHT),
                batch.style_dice[ours, kept],
            )
            unlikely[columns] = batch.least_chances[kept] < _UNLIKELY
            filled, skipped = columns.stop, skipped + size
        return Tables(deals, seated(self._auction, deals, list(styles), auction_dice), unlikely)

    def opinion(self) -> Opinion:
        """What a sound player makes of our hand, under many of the random orders that break ties between suits."""
        deals, unused = self.viewpoint.deals(_FIT_KEY, 0, _SUIT_ORDERS), np.zeros(_SUIT_ORDERS, np.int32)
        return consult(self.model, seated(self._auction, deals, [unused] * SEATS, unused))


def _unit_of_weight(weights: Floats) -> tuple[float, float]:
    """The weight that is to count as 1, and how many draws it then takes to keep a deal.

    It is that of a typical fitting deal, so that few weigh much more; or else as small as `_MOST_DRAWS` needs.
    """
    falling = np.sort(weights)[::-1]
    mass = falling.cumsum()
    kept = np.arange(1, len(falling) + 1) + (mass[-1] - mass) / falling
    place = max(int(mass.searchsorted(mass[-1] / 3)), int(kept.searchsorted(len(falling) / _MOST_DRAWS)))
    return float(falling[place]), len(falling) / float(kept[place])
