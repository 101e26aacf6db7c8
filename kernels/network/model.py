"""The sound player's trained network, put together with the rules in force.

`python -m benchmarks.training` writes `weights.npz`.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Generic, NamedTuple, TypeAlias

import numpy as np

from kernels.auction.calls import level_of, strain_of
from kernels.auction.rules import Limits
from kernels.auction.state import Auction
from kernels.deals.cards import NO_TRUMP
from kernels.network.features import ONE
from kernels.network.house_rules import HouseRules
from kernels.network.layers import Layer, Network, pack
from kernels.simd.arrays import Field, Words, words
from kernels.simd.lanes import Lanes, lanes
from kernels.simd.lookup import CHOICES, choose
from kernels.simd.tracing import Array

SHIPPED = Path(__file__).with_name("weights.npz")


Weights: TypeAlias = Sequence[Layer]


def load_weights(path: Path) -> Weights:
    with np.load(path) as stored:
        depth = len(stored) // len(Layer._fields)
        return [Layer(*(stored[f"{at}.{part}"] for part in Layer._fields)) for at in range(depth)]


def save_weights(weights: Weights, path: Path) -> None:
    arrays = {f"{at}.{part}": array for at, layer in enumerate(weights) for part, array in layer._asdict().items()}
    with path.open("wb") as file:
        np.savez(file, **arrays)


@cache
def shipped() -> Weights:
    return load_weights(SHIPPED)


class Model(NamedTuple, Generic[Field]):
    limits: Field  # the fields of `Limits`
    multipliers: Field  # by doubling, for suits and then for no-trump
    bonuses: Field  # as `declarations` reads them
    rules: Field  # as inputs
    network: Network[Field]


def build_model(rules: HouseRules, bonuses: Words, weights: Weights) -> Model[Words]:
    in_suits = (rules.multiplier, rules.coinched, rules.surcoinched)
    multipliers = (*in_suits, rules.no_trump_multiplier, rules.no_trump_coinched, rules.no_trump_surcoinched)
    return Model(
        limits=words(getattr(rules, name) for name in Limits._fields),
        multipliers=words([*multipliers, *[0] * (CHOICES - len(multipliers))]),
        bonuses=bonuses,
        rules=words(rules.as_inputs(ONE)),
        network=pack(weights),
    )


def stake_of(auction: Auction[Lanes], model: Model[Array]) -> Lanes:
    kind = lanes(3) & strain_of(auction.bid).equals(NO_TRUMP)
    stake: Lanes = level_of(auction.bid) * choose(model.multipliers, 0, kind + auction.doubling)
    return stake
