"""Sums that say what a contract depends on and where auctions end. They are kept only when asked for."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from advisor.analysis.contracts.plans import played_for
from advisor.analysis.encoding import call_word
from advisor.answer.explanation import Finish, KeyBonus, KeyCards
from advisor.game.calls import Bid, Call
from advisor.game.cards import HAND_SIZE, SUITS, Card, Strain
from advisor.game.conditions import Count, cards_of
from advisor.game.rules import Rules
from kernels.auction.calls import DOUBLE
from kernels.results.reach import Reaches, weights_by_reach
from kernels.rollouts.outcomes import Outcomes
from kernels.simd.arrays import Floats, Totals, Words

# A holding is named only if it moves the chance of making by `_LEAST_GAP`. The deals with it, and those without it,
# must each be `_LEAST_SHARE` of all, and number `_FEWEST_DEALS`.
_LEAST_GAP = 0.05
_LEAST_SHARE = 0.05
_FEWEST_DEALS = 100

# A contract is said to need a bonus if without it the chance of making is at most `_HOPELESS`, and such deals are at
# most `_FEW_MAKES` of those in which it makes.
_HOPELESS = 0.15
_FEW_MAKES = 0.2

# Any bonus helps a little, so one that is not needed is named only if it moves the chance this much.
_LEAST_BONUS_GAP = 0.25
_MOST_TENS = 32


def _holdings(strain: Strain) -> list[Card | Count]:
    """What partner may have that helps in a strain."""
    aces = [Count("A", least, len(SUITS)) for least in (1, 2, 3)]
    if strain is Strain.NT:
        return [*(Card(rank, suit) for rank in ("A", "10") for suit in SUITS), *aces]
    trumps = [Card(rank, strain) for rank in ("J", "9", "10")]
    lengths = [Count(strain, least, HAND_SIZE) for least in (1, 2, 3, 4)]
    return [*trumps, *(Card("A", suit) for suit in SUITS), *aces, *lengths]


_HOLDINGS = {strain: _holdings(strain) for strain in Strain}
_MOST_HOLDINGS = max(map(len, _HOLDINGS.values()))


def _tests() -> NDArray[np.uint32]:
    """By strain and holding: a set of cards, and how many of them it takes. The last is one that any hand passes."""
    tests = np.zeros((len(Strain), _MOST_HOLDINGS + 1, 2), np.uint32)
    tests[:, :-1, 1] = 1
    for strain, holdings in _HOLDINGS.items():
        for place, each in enumerate(holdings):
            tests[strain, place] = (each.bit, 1) if isinstance(each, Card) else (cards_of(each.kind).bits, each.least)
    return tests


_CARDS, _LEAST = np.split(_tests(), 2, axis=2)


def holding_marks(partner: Words) -> NDArray[np.bool_]:
    """By strain, holding and deal, whether partner has it."""
    marks: NDArray[np.bool_] = np.bitwise_count(partner.view(np.uint32) & _CARDS) >= _LEAST.astype(np.uint8)
    return marks


class SideSums(NamedTuple):
    """The weight of the deals, with one side declaring."""

    holdings: Totals  # by strain, partner's holding, highest level made and capot. The last holding is any hand
    bonuses: Totals  # the same, by the declarers' bonus in tens in place of a holding
    declared: Floats  # by strain, where their declarations count

    def plan_for(self, bid: Bid) -> Bid:
        """The contract that the declarers play for."""
        made = self.holdings[:, -1, ::-1, ::-1].cumsum(axis=1).cumsum(axis=2)[:, ::-1, ::-1].swapaxes(1, 2)
        capot, level = (int(plan[bid.strain, int(bid.capot), bid.level]) for plan in played_for(made))
        return Bid(level, bid.strain, bool(capot))


def side_sums(
    marks: NDArray[np.bool_], bonuses: Words, side: int, reaches: Reaches[Words], weights: Words, top_level: int
) -> SideSums:
    """What one side's contracts depend on, summed over deals. `bonuses` are as `declare` packs them."""
    declared, belote = (bonuses >> 8 * byte & 0xFF for byte in (side, 2 + side))
    tens = np.minimum(declared + belote, _MOST_TENS)
    by_holding, by_bonus = weights_by_reach(reaches, weights, marks, tens, _MOST_TENS + 1, top_level)
    return SideSums(by_holding, by_bonus, ((declared > 0) * weights).sum(axis=1, dtype=float))


def finish_sums(ends: Outcomes[Words], weights: Words) -> Floats:
    """By whether we declare, whether it is coinched, and the word of the final bid: the weight of the deals."""
    bins = (2 * ends.we_declare + np.minimum(ends.doubling, 1)) * DOUBLE + ends.contract
    return np.bincount(bins, weights, 4 * DOUBLE).astype(float, copy=False).reshape(2, 2, DOUBLE)


class ExplanationSums(NamedTuple):
    ours: SideSums
    theirs: SideSums | None = None


def _shares_and_makes(sums: Floats, bid: Bid) -> tuple[Floats, Floats]:
    return sums.sum(axis=(1, 2)), sums[:, bid.level :, int(bid.capot) :].sum(axis=(1, 2))


def _explained(key: KeyCards | KeyBonus, chance: float) -> float:
    """The variance of making that a key accounts for."""
    return (key.chance_with - chance) * (chance - key.chance_without)


class Explained(NamedTuple):
    """The `Explanation` that the sums give."""

    sums: ExplanationSums
    finish_sums: Mapping[Call, Floats | None]
    rules: Rules
    effective_deals: float

    @property
    def _least_share(self) -> float:
        return max(_LEAST_SHARE, _FEWEST_DEALS / self.effective_deals)

    def key_cards(self, bid: Bid, ours: bool) -> KeyCards | None:
        if (side := self.sums.ours if ours else self.sums.theirs) is None:
            return None
        sums = side.holdings[bid.strain] / side.holdings[bid.strain, -1].sum()
        shares, made = (each.tolist() for each in _shares_and_makes(sums, side.plan_for(bid)))
        least_share = self._least_share
        most = 0.0
        found = None
        for holding, share, made_with in zip(_HOLDINGS[bid.strain], shares, made, strict=False):
            if least_share <= share <= 1 - least_share:
                key = KeyCards(holding, made_with / share, (made[-1] - made_with) / (1 - share))
                gap = (key.chance_with - key.chance_without) * (1 if ours else -1)
                # The holding that accounts for most of the variance of making.
                if gap >= _LEAST_GAP and (variance := share * (1 - share) * gap * gap) > most:
                    most = variance
                    found = key
        return found

    def key_bonus(self, bid: Bid, ours: bool) -> KeyBonus | None:
        if (side := self.sums.ours if ours else self.sums.theirs) is None:
            return None
        exactly, made_exactly = _shares_and_makes(side.bonuses[bid.strain], side.plan_for(bid))
        shares, made = ((each[::-1].cumsum()[::-1] / exactly.sum()).tolist() for each in (exactly, made_exactly))
        chance = made[0]
        keys = []
        for tens in np.flatnonzero(exactly).tolist():
            if self._least_share <= (share := shares[tens]) <= 1 - self._least_share:
                held = made[tens] / share
                lacked = (chance - made[tens]) / (1 - share)
                needed = lacked <= _HOPELESS and chance - made[tens] <= _FEW_MAKES * chance
                if held - lacked >= _LEAST_BONUS_GAP or (needed and held - lacked >= _LEAST_GAP):
                    keys.append(KeyBonus(10 * tens, share, held, lacked, needed))
        cards = self.key_cards(bid, ours)
        keys = [key for key in keys if cards is None or _explained(key, chance) > _explained(cards, chance)]
        return max(keys, key=lambda key: (key.needed, _explained(key, chance)), default=None)

    def declarations_count(self, strain: Strain) -> float:
        return float(self.sums.ours.declared[strain] / self.sums.ours.bonuses[strain].sum())

    def finishes(self, call: Call) -> list[Finish]:
        if (weights := self.finish_sums.get(call)) is None:
            return []
        chances = weights / weights.sum()
        bids = {call_word(bid): bid for bid in self.rules.bids}
        found = [
            Finish(bids.get(word), bool(ours), bool(coinched), float(chances[ours, coinched, word]))
            for ours, coinched, word in np.argwhere(weights).tolist()
        ]
        return sorted(found, key=lambda finish: -finish.chance)
