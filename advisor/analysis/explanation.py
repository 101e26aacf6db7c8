"""Sums that say what a contract depends on and where auctions end. They are kept only when asked for."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from advisor.analysis.plans import played_for
from advisor.analysis.tables import call_word
from advisor.answer.explanation import Finish, KeyCards
from advisor.game.calls import Bid, Call
from advisor.game.cards import HAND_SIZE, SUITS, Card, Strain
from advisor.game.rules import Rules
from advisor.notation.conditions import Count, cards_of
from kernels.bidding.auction import DOUBLE
from kernels.bidding.outcomes import Outcomes
from kernels.results.reach import SIGNS, Reaches
from kernels.simd.arrays import Floats, Words

# A holding is named only if it moves the chance this much, and each side of it has this share and so many deals.
_LEAST_GAP, _LEAST_SHARE, _FEWEST_DEALS = 0.05, 0.05, 100


def _holdings(strain: Strain) -> list[Card | Count]:
    """What partner may have that helps in a strain."""
    aces = [Count("A", least, len(SUITS)) for least in (1, 2, 3)]
    if strain is Strain.NT:
        return [*(Card(rank, suit) for rank in ("A", "10") for suit in SUITS), *aces]
    trumps = [Card(rank, strain) for rank in ("J", "9", "10")]
    lengths = [Count(strain, least, HAND_SIZE) for least in (1, 2, 3, 4)]
    return [*trumps, *(Card("A", suit) for suit in SUITS), *aces, *lengths]


_HOLDINGS = {strain: _holdings(strain) for strain in Strain}
_TESTS = {
    holding: (holding.bit, 1) if isinstance(holding, Card) else (cards_of(holding.kind).bits, holding.least)
    for holdings in _HOLDINGS.values()
    for holding in holdings
}


def holding_sums(partner: Words, reaches: Reaches[Words], weights: Words, top_level: int) -> Floats:
    """By strain, holding, highest level made and capot: the weight of the deals. The last holding is any hand."""
    sums = np.zeros((len(Strain), 1 + max(map(len, _HOLDINGS.values())), 2 * (top_level + 1)))
    for strain, holdings in _HOLDINGS.items():
        # Where the capot playout fails, the last two would only cancel.
        capots = np.flatnonzero(reaches.capot[strain] & 1)
        parts = list(zip(reaches, SIGNS, (np.arange(len(partner)), capots, capots), strict=True))
        bins = np.concatenate([levels[strain, deals] for levels, _sign, deals in parts], dtype=np.intp)
        every = np.concatenate([sign * weights[deals] for _levels, sign, deals in parts], dtype=np.float64)
        hands = np.concatenate([partner[deals] for _levels, _sign, deals in parts]).view(np.uint32)
        sums[strain, -1] = np.bincount(bins, every, sums.shape[2])
        for place, (cards, least) in enumerate(_TESTS[holding] for holding in holdings):
            held = np.bitwise_count(hands & np.uint32(cards)) >= least
            sums[strain, place] = np.bincount(bins, every * held, sums.shape[2])
    return sums.reshape(*sums.shape[:2], -1, 2)


def finish_sums(ends: Outcomes[Words], weights: Words) -> Floats:
    """By whether we declare, whether it is coinched, and the word of the final bid: the weight of the deals."""
    bins = (2 * ends.we_declare + np.minimum(ends.doubling, 1)) * DOUBLE + ends.contract
    return np.bincount(bins, weights, 4 * DOUBLE).astype(float, copy=False).reshape(2, 2, DOUBLE)


class ExplanationSums(NamedTuple):
    ours: Floats  # `holding_sums` with our side declaring
    theirs: Floats | None = None


class Explained(NamedTuple):
    """The `Explanation` that the sums give."""

    sums: ExplanationSums
    finish_sums: Mapping[Call, Floats | None]
    rules: Rules
    effective_deals: float

    def key_cards(self, bid: Bid, ours: bool) -> KeyCards | None:
        by_strain = self.sums.ours if ours else self.sums.theirs
        if by_strain is None:
            return None
        sums = by_strain[bid.strain] / by_strain[bid.strain, -1].sum()
        reaching = by_strain[:, -1, ::-1, ::-1].cumsum(axis=1).cumsum(axis=2)[:, ::-1, ::-1].swapaxes(1, 2)
        capot, level = (plan[bid.strain, int(bid.capot), bid.level] for plan in played_for(reaching))
        shares, made = sums.sum(axis=(1, 2)).tolist(), sums[:, level:, capot:].sum(axis=(1, 2)).tolist()
        least_share, most, found = max(_LEAST_SHARE, _FEWEST_DEALS / self.effective_deals), 0.0, None
        for holding, share, made_with in zip(_HOLDINGS[bid.strain], shares, made, strict=False):
            if least_share <= share <= 1 - least_share:
                key = KeyCards(holding, made_with / share, (made[-1] - made_with) / (1 - share))
                gap = (key.chance_with - key.chance_without) * (1 if ours else -1)
                # The holding that accounts for most of the variance of making.
                if gap >= _LEAST_GAP and (variance := share * (1 - share) * gap * gap) > most:
                    most, found = variance, key
        return found

    def finishes(self, call: Call) -> list[Finish]:
        if (weights := self.finish_sums.get(call)) is None:
            return []
        chances, bids = weights / weights.sum(), {call_word(bid): bid for bid in self.rules.bids}
        found = [
            Finish(bids.get(word), bool(ours), bool(coinched), float(chances[ours, coinched, word]))
            for ours, coinched, word in np.argwhere(weights).tolist()
        ]
        return sorted(found, key=lambda finish: -finish.chance)
