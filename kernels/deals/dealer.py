"""Deals exactly, with any conditions on the hands, and with a tilt towards some holdings.

A deal is a path through a graph with a layer for each suit. An edge shares that suit among the four seats,
and a node is the state of every seat's `Pattern`. Summing the paths backwards gives each edge its chance,
so no deal is ever thrown away, however rare the conditions.

This module and `patterns` need only NumPy, so that impossible conditions are refused before Numba is loaded.
"""

from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from kernels.deals.patterns import DEAD, HOLDINGS, SEATS, SUITS, Pattern, holdings_of

_Floats: TypeAlias = NDArray[np.float64]
_Field = TypeVar("_Field")

NO_TILT = np.ones((SEATS, SUITS, len(HOLDINGS)))
CHANCE_BITS = 30


class _Layer(NamedTuple):
    splits: NDArray[np.uint8]  # by seat: the holding in each way that the suit can lie
    sources: NDArray[np.intp]  # these three by edge, in the order of sources
    split: NDArray[np.intp]
    targets: NDArray[np.intp]


class Paths(NamedTuple, Generic[_Field]):
    """The graph with its chances. Nodes and edges are numbered through all the layers."""

    first_edges: _Field  # by node
    thresholds: _Field  # by edge: the chance of its node's earlier edges
    holdings: _Field  # a byte a seat
    targets: _Field


def _splits(known: NDArray[np.uint8], open_seats: Sequence[int]) -> NDArray[np.uint8]:
    splits = known[:, None]
    for card in (1 << rank for rank in range(8) if not int(known.sum()) >> rank & 1):
        splits = np.hstack([splits | np.eye(SEATS, dtype=np.uint8)[:, [seat]] * card for seat in open_seats])
    return splits


class Dealer:
    def __init__(self, known: NDArray[np.int32], patterns: Sequence[Pattern]) -> None:
        """Both have an entry for each seat. One seat at least must be known whole."""
        open_seats = np.flatnonzero(np.bitwise_count(known.view(np.uint32)) < 8).tolist()
        nodes, self._layers = np.zeros((SEATS, 1), np.intp), []
        for suit, held in enumerate(holdings_of(known)):
            splits, moves = _splits(held, open_seats), [pattern[suit] for pattern in patterns]
            alive = np.ones((nodes.shape[1], splits.shape[1]), bool)
            for move, states, holdings in zip(moves, nodes, splits, strict=True):
                alive &= (move != DEAD)[:, holdings][states]
            sources, split = np.nonzero(alive)
            reached = [
                move[states[sources], holdings[split]]
                for move, states, holdings in zip(moves, nodes, splits, strict=True)
            ]
            shape = [max(int(move.max()) + 1, 1) for move in moves]
            distinct, targets = _numbered(np.ravel_multi_index(reached, shape))
            nodes = np.array(np.unravel_index(distinct, shape))
            self._layers.append(_Layer(splits, sources, split, targets))
        self._sizes = [1, *(int(layer.targets.max(initial=-1)) + 1 for layer in self._layers)]

    def _weighed(self, tilt: _Floats) -> tuple[list[_Floats], float]:
        """Each edge's chance at its node, and the weight of all the deals."""
        onward, chances = np.ones(self._sizes[-1]), list[_Floats]()
        for suit, layer in reversed(list(enumerate(self._layers))):
            by_split = np.take_along_axis(tilt[:, suit], layer.splits, axis=1).prod(axis=0)
            weights = by_split[layer.split] * onward[layer.targets]
            onward = np.bincount(layer.sources, weights, self._sizes[suit]).astype(float)
            chances.insert(0, weights / np.where(onward > 0, onward, 1)[layer.sources])
        return chances, float(onward[0])

    def possible_deals(self) -> int:
        return round(self._weighed(NO_TILT)[1])

    def paths(self, tilt: _Floats = NO_TILT) -> Paths[NDArray[np.int32]]:
        """For deals whose chances go as the product of `tilt[seat, suit, holding]`. There must be a possible one."""
        parts, nodes, edges = [], 0, 0
        for size, layer, chances in zip(self._sizes, self._layers, self._weighed(tilt)[0], strict=False):
            first_edges, before = layer.sources.searchsorted(np.arange(size)), chances.cumsum() - chances
            thresholds = (before - before[first_edges[layer.sources]]) * 2**CHANCE_BITS
            holdings = np.ascontiguousarray(layer.splits.T).view("<i4")[layer.split, 0]
            # An edge that leads nowhere must be out of reach, whatever the rounding.
            thresholds[thresholds > 2**CHANCE_BITS - 2] = 2**CHANCE_BITS
            parts.append(Paths(first_edges + edges, np.rint(thresholds), holdings, layer.targets + nodes + size))
            nodes, edges = nodes + size, edges + len(chances)
        parts.append(Paths([edges], [0], [0], [0]))
        return Paths(*(np.concatenate(field).astype(np.int32) for field in zip(*parts, strict=True)))


def _numbered(keys: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The distinct keys, and each key's place among them."""
    distinct = np.flatnonzero(np.bincount(keys)) if keys.max(initial=0) < 1 << 20 else np.unique(keys)
    return distinct, distinct.searchsorted(keys)
