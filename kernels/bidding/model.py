"""The model of the table: the trained networks, put together with the rules in force.

`python -m benchmarks.training` writes `weights.npz`.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Generic, NamedTuple

import numpy as np

from kernels.bidding.auction import Auction, Limits, level_of, strain_of
from kernels.bidding.features import ONE
from kernels.bidding.house_rules import HouseRules
from kernels.bidding.network import Layer, Network, pack
from kernels.bidding.styles import NATURALS
from kernels.deals.cards import NO_TRUMP
from kernels.simd.arrays import Field, Words, words
from kernels.simd.lanes import Lanes, lanes
from kernels.simd.lookup import CHOICES, choose
from kernels.simd.tracing import Array

SHIPPED = Path(__file__).with_name("weights.npz")


class Weights(NamedTuple):
    sound: Sequence[Layer]
    natural: Sequence[Layer]

    @classmethod
    def load(cls, path: Path) -> "Weights":
        def layers(name: str) -> list[Layer]:
            depth = sum(key.startswith(name) for key in stored) // len(Layer._fields)
            return [Layer(*(stored[f"{name}.{at}.{part}"] for part in Layer._fields)) for at in range(depth)]

        with np.load(path) as stored:
            return cls(*map(layers, cls._fields))

    def save(self, path: Path) -> None:
        arrays = {
            f"{name}.{at}.{part}": array
            for name, layers in self._asdict().items()
            for at, layer in enumerate(layers)
            for part, array in layer._asdict().items()
        }
        with path.open("wb") as file:
            np.savez(file, **arrays)


@cache
def shipped() -> Weights:
    return Weights.load(SHIPPED)


class Model(NamedTuple, Generic[Field]):
    limits: Field  # the fields of `Limits`
    multipliers: Field  # by doubling, for suits and then for no-trump
    bonuses: Field  # as `declarations` reads them
    rules: Field  # as inputs
    sound: Network[Field]
    natural: Network[Field]


def _networks(weights: Weights) -> tuple[Network[Words], Network[Words]]:
    return pack(weights.sound, 1), pack(weights.natural, len(NATURALS))


def with_weights(model: Model[Words], weights: Weights) -> Model[Words]:
    sound, natural = _networks(weights)
    return model._replace(sound=sound, natural=natural)


def build_model(rules: HouseRules, bonuses: Words, weights: Weights) -> Model[Words]:
    in_suits = (rules.multiplier, rules.coinched, rules.surcoinched)
    multipliers = (*in_suits, rules.no_trump_multiplier, rules.no_trump_coinched, rules.no_trump_surcoinched)
    sound, natural = _networks(weights)
    return Model(
        limits=words(getattr(rules, name) for name in Limits._fields),
        multipliers=words([*multipliers, *[0] * (CHOICES - len(multipliers))]),
        bonuses=bonuses,
        rules=words(rules.as_inputs(ONE)),
        sound=sound,
        natural=natural,
    )


def stake_of(auction: Auction[Lanes], model: Model[Array]) -> Lanes:
    kind = lanes(3) & strain_of(auction.bid).equals(NO_TRUMP)
    stake: Lanes = level_of(auction.bid) * choose(model.multipliers, 0, kind + auction.doubling)
    return stake
