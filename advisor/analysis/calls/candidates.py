"""Which calls are worth playing the auction on for."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from advisor.analysis.calls.merit import Merits
from advisor.analysis.calls.run import Instinct
from advisor.analysis.contracts.worth import Contracts
from advisor.game.auction import Auction
from advisor.game.calls import Bid, Call

_MOST_BY_INSTINCT = 5
_PLAUSIBLE_LOSS = 4.0

# A call that a sound player makes this often is listed even if it scores badly.
_USUAL = 0.1

# A call is still a contender unless it trails the best by `_CLOSE` points plus `_ERRORS` standard errors.
_CLOSE = 1.0
_ERRORS = 2.5
_MOST_CLIMBERS = 3
_LEVELS_ABOVE = 2


class Candidates:
    """Starts from the model's own choices, and climbs a level at a time while the leaders have an untried one."""

    def __init__(self, auction: Auction, instincts: Mapping[Call, Instinct], point_value: float | None) -> None:
        self._auction = auction
        self._bids = auction.legal_bids()
        self._is_capot = np.array([bid.capot for bid in self._bids], bool)
        self._point_value = point_value
        self._order = {call: place for place, call in enumerate([*auction.legal_words(), *self._bids])}
        favourites = sorted(instincts, key=lambda call: instincts[call].loss)[:_MOST_BY_INSTINCT]
        usual = (call for call in favourites if instincts[call].chance >= _USUAL)
        self._always: set[Call] = {*auction.legal_words(), *auction.lowest_bids(), *usual}
        self.first = self._always.union(call for call in favourites if instincts[call].loss < _PLAUSIBLE_LOSS)

    def in_order(self, calls: set[Call]) -> list[Call]:
        """The calls in the order of the auction's legal calls."""
        return sorted(calls, key=self._order.__getitem__)

    def best_at_face_value(self, ours: Contracts) -> Iterator[Bid]:
        """Calls that the model seldom makes, such as a long jump on a carré, are found by what they would score."""
        nets = ours.legal_nets(self._auction)
        for is_of_the_kind in (~self._is_capot, self._is_capot):
            gains = nets.clip(0) * is_of_the_kind
            if gains.any():
                yield self._bids[gains.argmax()]

    def listed(self, prices: Merits, best: Call, ours: Contracts) -> set[Call]:
        """The calls that an answer would show, as things stand. Some may be untried."""
        costs, errors = prices.costs(self._point_value)
        contenders = [prices.choices[at] for at in prices.ranking if costs[at] <= _CLOSE + _ERRORS * errors[at]]
        beside = (bid for call in (best, *contenders[:_MOST_CLIMBERS]) for bid in self._moved(call, (-1, 1)))
        # A player wants to know what it costs to go higher, for as long as the contract would mostly make.
        higher = self._moved(contenders[0], range(1, _LEVELS_ABOVE + 1))
        return {
            *self._always,
            best,
            *contenders,
            *beside,
            *(bid for bid in higher if ours.make_chance(bid) > 1 / 2),
        }

    def _moved(self, call: Call, steps: Sequence[int]) -> list[Bid]:
        """The legal bids that are so many levels from a call."""
        if not isinstance(call, Bid):
            return []
        return [
            bid for bid in (Bid(call.level + step, call.strain, call.capot) for step in steps) if bid in self._order
        ]
