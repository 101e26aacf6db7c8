"""From the sums of auctions played on to the worth of each call."""

from collections.abc import Sequence

import numpy as np

from advisor.analysis.statistics import Floats, standard_error
from advisor.analysis.totals import Totals
from advisor.answer.rows import CallRow, Sequel
from advisor.game.calls import Call
from kernels.results.match import CERTAIN


class Moments:
    """Means of several figures on the same weighted deals, and the errors of their differences."""

    def __init__(self, sums: Floats, unit: float = 1) -> None:
        """Row i has Σw²xy for x = figure i and each figure y, then Σwx, Σw²x, Σw and Σw²."""
        self._products, self._first = sums[:, :-4] / (unit * unit), sums[:, -3] / unit
        self._weight, self._square = float(sums[0, -2]), float(sums[0, -1])
        self.means = sums[:, -4] / unit / self._weight

    def errors(self) -> Floats:
        return standard_error(self.means, self._weight, self._square, self._first, self._products.diagonal())

    def errors_against(self, best: int) -> Floats:
        squares = self._products.diagonal() + self._products[best, best] - 2 * self._products[best]
        return standard_error(
            self.means - self.means[best], self._weight, self._square, self._first - self._first[best], squares
        )


def call_rows(calls: Sequence[Call], totals: Totals, doubts: Floats, point_value: float) -> list[CallRow]:
    """Best first. `point_value` is what a point of doubt takes from the chance of winning."""
    nets = Moments(totals.nets)
    wins = Moments(totals.wins, CERTAIN) if totals.wins.size else None
    net = nets.means - doubts
    win = np.maximum(wins.means - point_value * doubts, 0) if wins else net
    order = np.lexsort((-net, -win))
    best = int(order[0])
    figures = [net, nets.errors(), doubts, net[best] - net, nets.errors_against(best)]
    if wins:
        figures += [win, wins.errors(), win[best] - win, wins.errors_against(best)]
    rows = np.array(figures).T.tolist()
    return [CallRow(str(calls[place]), *rows[place]) for place in order]


def sequels(calls: Sequence[Call], totals: Totals) -> dict[str, Sequel]:
    shares = (totals.endings / totals.nets[0, -2]).tolist()
    return {str(call): Sequel(*row) for call, row in zip(calls, shares, strict=True)}
