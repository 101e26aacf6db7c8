"""From the sums of simulated deals to the worth of each contract, as if it ended the auction."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from advisor.analysis.contracts.plans import played_for
from advisor.analysis.racing.estimates import standard_error
from advisor.answer.rows import ContractRow, Outcomes, StrainRow
from advisor.game.auction import Auction
from advisor.game.calls import Bid, Doubling
from advisor.game.rules import Rules
from kernels.results.tally import BinSums, StrainSums, Tally
from kernels.simd.arrays import Floats


class _Ladder(NamedTuple):
    """Every contract of some rules, as arrays."""

    place: dict[Bid, int]
    bins: tuple[np.ndarray, ...]  # strain, capot and level
    stakes: Floats  # by doubling and contract


@lru_cache(maxsize=16)
def _ladder(rules: Rules) -> _Ladder:
    return _Ladder(
        {bid: place for place, bid in enumerate(rules.bids)},
        tuple(np.array([(bid.strain, bid.capot, bid.level) for bid in rules.bids], np.intp).T),
        np.array([[rules.stake(bid, doubling) for bid in rules.bids] for doubling in Doubling], float),
    )


@lru_cache(maxsize=64)
def _legal_places(auction: Auction) -> NDArray[np.intp]:
    place = _ladder(auction.rules).place
    return np.array([place[bid] for bid in auction.legal_bids()], np.intp)


@dataclass(frozen=True)
class _Columns:
    make_chance: Floats
    us: Floats
    them: Floats
    net: Floats
    net_error: Floats
    net_coinched: Floats


class Contracts:
    """Every contract of the rules, priced on the same deals."""

    def __init__(self, totals: Tally[Floats], rules: Rules, ours: bool = True) -> None:
        """`ours` says which side declares. Either way, scores and nets are from ours."""
        self._ours = ours
        self._rules = rules
        self._ladder = _ladder(rules)
        self._bins, self._strains = totals
        everything = BinSums(*totals.bins[0].sum(axis=(0, 1)))
        self.weight = float(everything.weight)
        self._square = float(everything.square)

    @cached_property
    def _cases(self) -> tuple[BinSums[Floats], BinSums[Floats]]:
        """By contract, the sums over the deals in which it is made, and over those in which it fails."""
        reaching = self._bins[:, :, ::-1].cumsum(axis=2)[:, :, ::-1]
        reaching[:, 0] += reaching[:, 1]  # a capot makes plain bids too
        plans = played_for(reaching[..., BinSums._fields.index("weight")])
        strains = self._ladder.bins[0]
        made = reaching[strains, *(plan[self._ladder.bins] for plan in plans)]
        return BinSums(*made.T), BinSums(*(reaching[strains, 0, 0] - made).T)

    @property
    def effective_deals(self) -> float:
        return self.weight * self.weight / self._square

    @cached_property
    def _moments(self) -> tuple[Floats, Floats]:
        made, failed = self._cases
        stake = self._ladder.stakes[Doubling.PLAIN]
        first = stake * (made.square - failed.square) + made.square_made + failed.square_failed
        second = stake * (stake * self._square + 2 * (made.square_made - failed.square_failed))
        return first, second + made.square_made_twice + failed.square_failed_twice

    @cached_property
    def _columns(self) -> _Columns:
        made, failed = self._cases
        stake = self._ladder.stakes[Doubling.PLAIN]
        us = stake * made.weight + made.declarers + failed.declarers_keep
        them = made.defenders + stake * failed.weight + failed.lost_pot - failed.declarers_keep
        net = (us - them) / self.weight
        error = standard_error(net, self.weight, self._square, *self._moments)
        if not self._ours:
            us, them, net = them, us, -net
        coinched = self._doubled(Doubling.COINCHED)
        return _Columns(made.weight / self.weight, us / self.weight, them / self.weight, net, error, coinched)

    def _doubled(self, doubling: Doubling) -> Floats:
        """The nets where the winners take the whole pot."""
        made, failed = self._cases
        nets: Floats = self._ladder.stakes[doubling] * (made.weight - failed.weight)
        nets += made.pot - 2 * made.defenders_keep - failed.lost_pot + 2 * failed.declarers_keep
        return nets / (self.weight if self._ours else -self.weight)

    def net(self, bid: Bid, doubling: Doubling = Doubling.PLAIN) -> float:
        return float((self._doubled(doubling) if doubling else self._columns.net)[self._ladder.place[bid]])

    def row(self, bid: Bid) -> ContractRow:
        place = self._ladder.place[bid]
        figures = {name: float(column[place]) for name, column in vars(self._columns).items()}
        return ContractRow(str(bid), bid.level, bid.strain.name, bid.capot, **figures)

    def make_chance(self, bid: Bid) -> float:
        return float(self._columns.make_chance[self._ladder.place[bid]])

    def legal_nets(self, auction: Auction) -> Floats:
        """For each of its `legal_bids`."""
        return self._columns.net[_legal_places(auction)]

    def best(self, count: int) -> list[Bid]:
        """The contracts with the highest net, best first."""
        return [self._rules.bids[place] for place in np.argsort(-self._columns.net, kind="stable")[:count]]

    def outcomes(self, bid: Bid) -> Outcomes:
        place = self._ladder.place[bid]
        stake = self._rules.stake(bid)
        made, failed = (BinSums(*(sums[place] for sums in case)) for case in self._cases)
        return Outcomes(
            stake + float((made.declarers - made.defenders) / made.weight) if made.weight else None,
            float((2 * failed.declarers_keep - failed.lost_pot) / failed.weight) - stake if failed.weight else None,
        )

    def difference_error(self, bid: Bid, rival: Bid) -> float:
        """The error of the gap between two nets, deal by deal. `rival` must be the one that was summed."""
        place = self._ladder.place[bid]
        other = self._ladder.place[rival]
        made, failed = self._cases
        first, second = self._moments
        product = (
            self._ladder.stakes[Doubling.PLAIN] * (made.rival - failed.rival) + made.rival_made + failed.rival_failed
        )
        moments = first[place] - first[other], second[place] + second[other] - 2 * product[place]
        gap = self._columns.net[place] - self._columns.net[other]
        return float(standard_error(gap, self.weight, self._square, *moments))

    def strains(self) -> dict[str, StrainRow]:
        means = [StrainSums(*row) for row in (self._strains / self.weight).tolist()]
        return {
            strain.name: StrainRow(mean.card_points, 10 * mean.bonus, 10 * mean.their_bonus, mean.capots)
            for strain, mean in zip(self._rules.strains, means, strict=False)
        }
