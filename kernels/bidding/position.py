"""A player's turn in an auction: draws deals that fit what they heard."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple, TypeAlias

import numpy as np

from kernels.bidding.auction import new_auction
from kernels.bidding.continuation import seated
from kernels.bidding.inference import Hands, Heard, Reading, heard_in, read
from kernels.bidding.memo import new_memo
from kernels.bidding.model import Model, Weights
from kernels.bidding.proposal import Proposal, effective_count
from kernels.bidding.styles import BEST, SHARES, drawn_styles
from kernels.bidding.turn import Opinion, consult, hear
from kernels.deals.cards import SEATS
from kernels.deals.dealing import WEIGHT, new_deals
from kernels.deals.random import roll_dice, stream_key
from kernels.deals.viewpoint import Viewpoint
from kernels.simd.arrays import Floats, Words, words

# So that the sums of a chunk fit their integers.
MAX_WEIGHT = 1023

# Only each player's last calls are read, which bounds the work and keeps chances within a float's range.
MOST_CALLS_READ = 10

# Where fewer deals than one in this many fit, worse ones are kept too, and the weights grow uneven.
_MOST_DRAWS = 48
_BATCH = 4096

# The fit must not change with the user's seed, so it has a stream that no chunk reaches.
_FIT_KEY = stream_key(0, -1)
_FIT_DEALS = (1024, 1536, 3072, 6144, 6144, 6144)
_GOOD_FIT, _LEAST_GAIN = 0.4, 1.15

_UNLIKELY = 1 / 512
_SUIT_ORDERS = 64


Mapper: TypeAlias = Callable[[Callable[[int], Floats], Iterable[int]], Iterable[Floats]]


class Draw(NamedTuple):
    """A batch of deals."""

    deals: Words
    places: Words  # of those that are still in question
    weights: Floats  # of those
    styles: Words  # this and the next by seat and deal
    least_chances: Floats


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
        for seat in set(range(min(SEATS, len(calls)))) - {viewpoint.seat}:
            turns = np.arange(seat, len(calls), SEATS)[-MOST_CALLS_READ:]
            heard = heard_in(np.vstack(auctions)[turns], words(calls)[turns], model, weights)
            if len(heard.calls):
                self._heard[seat] = heard
        self._unit = self._draws_a_deal = 1.0
        self._mean_ratios: dict[int, float] = {}  # by seat, the most telling first
        self._source: Viewpoint | Proposal = viewpoint
        if self._heard:
            self._source = self._proposal = Proposal(viewpoint.dealer, list(self._heard))
            self._fit(side_by_side)

    def _read(self, seat: int, deals: Words, places: Words, style_dice: Words) -> tuple[Reading, Floats]:
        """With the hands' excesses, which the ratios allow for."""
        reading = read(self.model, self._heard[seat], Hands(deals, seat, places, self._proposal.tilt[seat], style_dice))
        excess = self._proposal.excess(seat, deals[seat, places])
        return reading._replace(ratios=reading.ratios / (1 + excess)), excess

    def _trial_ratios(self, deals: Words, count: int, seat: int) -> Floats:
        places = np.arange(count, dtype=np.int32)
        return self._read(seat, deals, places, style_dice=places)[0].ratios

    def _fit(self, side_by_side: Mapper) -> None:
        """Improve the proposal for as long as that pays, and then choose the unit of weight."""
        before = 0.0
        for number, count in enumerate(_FIT_DEALS, 1):
            deals = self._proposal.deals(_FIT_KEY, number * max(_FIT_DEALS), count)
            ratios = dict(
                zip(self._heard, side_by_side(partial(self._trial_ratios, deals, count), self._heard), strict=True)
            )
            shares = {seat: effective_count(own) / count for seat, own in ratios.items()}
            fit = math.prod(shares.values())
            if fit > _GOOD_FIT or (number > 3 and fit < _LEAST_GAIN * before) or number == len(_FIT_DEALS):
                break
            before = fit
            for seat, own in ratios.items():
                self._proposal.learn(seat, deals[seat, :count], own)
            self._proposal.update()
        self._mean_ratios = {seat: float(ratios[seat].mean()) for seat in sorted(shares, key=shares.__getitem__)}
        weights = np.prod([ratios[seat] / mean for seat, mean in self._mean_ratios.items()], axis=0)
        self._unit, self._draws_a_deal = _unit_of_weight(weights)

    def _draw(self, key: Words, skipped: int, count: int, lots: Floats, style_dice: Words) -> Draw:
        """Seats are read one by one. Between them Russian roulette drops light deals, and weighs up the survivors."""
        deals, places = self._source.deals(key, skipped, count), np.arange(count, dtype=np.int32)
        weights, lightest = np.ones(count), min(1.0, self._unit / 2)
        styles, least_chances, excesses = (
            np.zeros((SEATS, count), np.int32),
            np.ones((SEATS, count)),
            np.zeros((SEATS, count)),
        )
        for seat, mean in self._mean_ratios.items():
            alive = np.flatnonzero(weights > lightest * lots[seat, places])
            places = places[alive]
            reading, excesses[seat, places] = self._read(seat, deals, places, style_dice[seat])
            weights = np.maximum(weights[alive], lightest) * reading.ratios / mean
            styles[seat, places], least_chances[seat, places] = reading.styles, reading.least_chances
        # The ratios took the seats' excesses to multiply, where really they add. That matters only for two carrés.
        weights *= ((1 + excesses).prod(axis=0) / (1 + excesses.sum(axis=0)))[places]
        return Draw(deals, places, weights, styles, least_chances)

    def tables(self, key: Words, count: int) -> Tables:
        """Weights are made whole by stochastic rounding, which biases no mean. Those of 0 are dropped."""
        deals, styles = new_deals(count), np.full((SEATS, count), BEST, np.int32)
        auction_dice, unlikely = np.zeros((2, count), np.int32)
        filled = skipped = 0
        while filled < count:
            batch = min(int((count - filled) * self._draws_a_deal) + 32, _BATCH)
            lot_dice, style_dice = np.split(roll_dice(key, skipped, 2 * SEATS, batch), 2)
            # Our own seat needs neither, so its dice round the weight and bid the rest of the auction.
            lots, ours = lot_dice.view(np.uint32) / 2**32, self.viewpoint.seat
            draw = self._draw(key, skipped, batch, lots, np.ascontiguousarray(style_dice))
            weights = np.minimum(draw.weights / self._unit + lots[ours, draw.places], MAX_WEIGHT).astype(int)
            kept = np.flatnonzero(weights)[: count - filled]
            columns, places = slice(filled, filled + len(kept)), draw.places[kept]
            deals[:, columns], auction_dice[columns] = draw.deals[:, places], style_dice[ours, places]
            deals[WEIGHT, columns] = weights[kept]
            for seat in set(range(SEATS)) - {ours}:
                styles[seat, columns] = (
                    draw.styles[seat, places]
                    if seat in self._heard
                    else drawn_styles(SHARES[:, None], style_dice[seat, places])
                )
            unlikely[columns] = draw.least_chances[:, places].min(axis=0) < _UNLIKELY
            filled, skipped = columns.stop, skipped + batch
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
