"""Tilts the dealer towards hands that fit the calls: adaptive importance sampling.

A seat's likelihood is approximated by a product over its four holdings, which `Dealer` can draw from exactly.
Each deal is then weighted by the true likelihood over that product, so a poor fit costs time and biases
nothing. Only exactly rounded arithmetic is used, so that every CPU finds the same tilt.
"""

import numpy as np

from kernels.deals.cards import SUITS
from kernels.deals.patterns import HOLDINGS, holdings_of
from kernels.simd.arrays import Floats, Words

# A holding's tilt is a product of factors: for its length, its top four ranks, its bottom four, and itself.
_FACTORS = (np.bitwise_count(HOLDINGS).astype(np.intp), HOLDINGS >> 4, HOLDINGS & 0xF, HOLDINGS)

# A factor moves only as far as the hands seen can tell: it starts with this many that say "stay".
_PRIOR_HANDS = 5.0
_FEWEST_HANDS = 100

# No holding is ever more than this much rarer than another, which bounds the weights.
_WIDEST = 2.0**12


def effective_count(weights: Floats) -> float:
    scaled = weights / weights.max()
    return float(scaled.sum() * scaled.sum() / (scaled * scaled).sum())


def refitted(tilt: Floats, hands: Words, ratios: Floats) -> Floats:
    """By iterative proportional fitting, to hands drawn under `tilt` whose likelihoods are `ratios` times it."""
    while effective_count(ratios) < min(_FEWEST_HANDS, len(ratios) / 2):
        ratios = np.sqrt(ratios)  # go part of the way, and see more next round
    tilt, holdings = tilt.copy(), holdings_of(hands).astype(np.intp)
    wanted, fitted = ratios * (effective_count(ratios) / ratios.sum()), np.ones(len(ratios))
    wanted_by_holding = [np.bincount(held, wanted, len(HOLDINGS)) for held in holdings]
    for factor in _FACTORS:
        for suit in range(SUITS):
            found = np.bincount(holdings[suit], fitted, len(HOLDINGS)) * (wanted.sum() / fitted.sum())
            change = (np.bincount(factor, wanted_by_holding[suit]) + _PRIOR_HANDS) / (
                np.bincount(factor, found) + _PRIOR_HANDS
            )
            tilt[suit] *= change[factor]
            fitted *= change[factor][holdings[suit]]
    tilt /= tilt.max(axis=1, keepdims=True)
    return tilt.clip(1 / _WIDEST)
