"""The cards in a race."""

from collections.abc import Mapping, Sequence

import numpy as np

from advisor.analysis.cards.run import LayoutTotals, LineTotals
from advisor.analysis.racing.ledger import Ledger
from advisor.analysis.racing.prices import Prices
from advisor.analysis.racing.race import Standing
from advisor.game.cards import Card
from advisor.game.play import points, strength
from advisor.question.card_play import CardPlay

# Scores are tied if they are within this many points, and the sample cannot tell them apart.
_TIE = 0.05
_ERRORS = 2
_SAME_POINTS = 0.25


class CardField:
    """A card is cheap to try beside the cost of drawing a deal, so each is tried on them all."""

    def __init__(self, play: CardPlay, point_value: float | None, is_solved: bool) -> None:
        self._play = play
        self._is_solved = is_solved
        self.point_value = point_value
        self.first: Sequence[Card] = [equals[0] for equals in play.choices]
        self.in_every_deal = set(self.first)

    def best(self, prices: Prices[Card], lines: Mapping[Card, LineTotals]) -> int:
        """Ties go by what imperfect play would bring, by card points, and to the cheapest card or a suit's top."""
        costs, errors = prices.costs(self.point_value)
        trump = self._play.contract.bid.strain
        sign = -1 if self._play.we_declare else 1

        def loss(place: int) -> tuple[float, ...]:
            card = prices.choices[place]
            by_the_maxims = -float(lines[card].by_the_maxims) * self._is_solved
            card_points = sign * float(lines[card].card_points)
            return by_the_maxims, card_points, costs[place], points(card, trump), strength(card, trump)

        tied = sorted(map(int, np.flatnonzero(costs <= np.minimum(_TIE, _ERRORS * errors))), key=loss)
        if self._play.tricks.trick.cards:
            return tied[0]
        first = prices.choices[tied[0]]
        slack = _SAME_POINTS * lines[prices.choices[0]].winners.sum()
        alike = (at for at in tied if prices.choices[at].suit is first.suit and loss(at)[0] == loss(tied[0])[0])
        alike = (at for at in alike if loss(at)[1] <= loss(tied[0])[1] + slack)
        return max(alike, key=lambda place: strength(prices.choices[place], trump))

    def standing(self, ledger: Ledger[Card, LayoutTotals, LineTotals]) -> Standing[Card]:
        prices = ledger.prices()
        totals = ledger.totals
        best = self.best(prices, ledger.sequels)
        return Standing(
            prices, prices.nets.errors(), best, self.in_every_deal, self.first, float(totals.weight**2 / totals.square)
        )
