"""Deals exactly, with any conditions on the hands, and with a tilt towards some holdings.

A deal is a path through a graph with a layer for each suit. A node is the state of every seat's `Pattern`. A
*split* shares a suit among the four seats, and an edge stands for all splits of one *kind*, which no pattern can tell
apart. Summing the paths backwards gives each edge its chance, so no deal is ever thrown away, however rare the
conditions.

This module and `patterns` need only NumPy, so that impossible conditions are refused before LLVM is loaded.
"""

from collections.abc import Sequence
from functools import cached_property, reduce
from typing import Generic, NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from kernels.deals.patterns import DEAD, HOLDINGS, SEATS, SUITS, Pattern, holdings_of
from kernels.stopping import check_stop

_Floats: TypeAlias = NDArray[np.float64]
_Places: TypeAlias = NDArray[np.intp]
_Words: TypeAlias = NDArray[np.int32]
_Field = TypeVar("_Field")

NO_TILT = np.ones((SEATS, SUITS, len(HOLDINGS)))
CHANCE_BITS = 30


class _Layer(NamedTuple):
    splits: NDArray[np.uint8]  # by seat: the holding in each split, in the order of kinds
    kinds: _Places  # by split
    sources: _Places  # these three by edge, in the order of sources
    edge_kinds: _Places
    targets: _Places


class Options(NamedTuple, Generic[_Field]):
    """Groups of options, of which chance picks one."""

    firsts: _Field  # by group, and one more for the end
    thresholds: _Field  # by tilt and option: the chance of the group's earlier options
    halvings: _Field  # how many a search of the largest group takes


class Paths(NamedTuple, Generic[_Field]):
    """The graph with its chances. Nodes, edges, kinds and splits are numbered through all the layers."""

    tilts: Options[_Field]  # one group
    edges: Options[_Field]  # by node
    splits: Options[_Field]  # by kind
    kinds: _Field  # these two by edge
    targets: _Field
    holdings: _Field  # by split, a byte a seat


def _splits(known: NDArray[np.uint8], open_seats: Sequence[int]) -> NDArray[np.uint8]:
    splits = known[:, None]
    for card in (1 << rank for rank in range(8) if not int(known.sum()) >> rank & 1):
        splits = np.hstack([splits | np.eye(SEATS, dtype=np.uint8)[:, [seat]] * card for seat in open_seats])
    return splits


def _by_kind(splits: NDArray[np.uint8], moves: Sequence[_Words]) -> tuple[NDArray[np.uint8], _Places]:
    """The splits in the order of their kinds, and those kinds."""
    alike = [np.unique(move.T.copy().view(f"V{move[:, 0].nbytes}"), return_inverse=True)[1].ravel() for move in moves]
    keys = np.ravel_multi_index(
        [own[holdings] for own, holdings in zip(alike, splits, strict=True)], [len(HOLDINGS)] * SEATS
    )
    order = keys.argsort(kind="stable")
    return splits[:, order], np.cumsum(np.diff(keys[order], prepend=keys.min()) > 0)


def _group_sums(weights: _Floats, groups: _Places, count: int) -> _Floats:
    """The sum of each group of columns, in each row."""
    places = groups + count * np.arange(len(weights))[:, None]
    return np.bincount(places.ravel(), weights.ravel(), count * len(weights)).astype(float).reshape(len(weights), count)


def _options(weights: _Floats, groups: _Places, count: int) -> Options[_Words]:
    """`weights` has a row for each tilt, and `groups` is in order."""
    check_stop()
    totals = _group_sums(weights, groups, count)
    firsts = groups.searchsorted(np.arange(count + 1))
    chances = weights / np.where(totals > 0, totals, 1).take(groups, axis=1)
    before = np.zeros_like(chances)
    np.cumsum(chances[:, :-1], axis=1, out=before[:, 1:])
    thresholds = np.rint((before - before.take(firsts[groups], axis=1)) * 2**CHANCE_BITS).astype(np.int32)
    # An option with no chance must be out of reach, whatever the rounding.
    thresholds[thresholds > 2**CHANCE_BITS - 2] = 2**CHANCE_BITS
    return Options(firsts.astype(np.int32), thresholds, np.array([int(np.diff(firsts).max()).bit_length()], np.int32))


class Dealer:
    def __init__(self, known: _Words, patterns: Sequence[Pattern]) -> None:
        """Both have an entry for each seat. One seat at least must be known whole."""
        open_seats = np.flatnonzero(np.bitwise_count(known.view(np.uint32)) < 8).tolist()
        nodes = np.zeros((SEATS, 1), np.intp)
        self.known = known
        self._layers = []
        for suit, held in enumerate(holdings_of(known)):
            check_stop()
            moves = [pattern[suit] for pattern in patterns]
            splits, kinds = _by_kind(_splits(held, open_seats), moves)
            examples = splits[:, kinds.searchsorted(np.arange(kinds[-1] + 1))]
            moves = [move[:, holdings] for move, holdings in zip(moves, examples, strict=True)]
            alive = np.all([(move != DEAD)[states] for move, states in zip(moves, nodes, strict=True)], axis=0)
            check_stop()
            sources, edge_kinds = np.nonzero(alive)
            reached = [move[states[sources], edge_kinds] for move, states in zip(moves, nodes, strict=True)]
            check_stop()
            shape = [max(int(move.max()) + 1, 1) for move in moves]
            distinct, targets = _numbered(np.ravel_multi_index(reached, shape))
            nodes = np.array(np.unravel_index(distinct, shape))
            self._layers.append(_Layer(splits, kinds, sources, edge_kinds, targets))
        self._sizes = [1, *(int(layer.targets.max(initial=-1)) + 1 for layer in self._layers)]
        self.size = sum(len(layer.sources) + len(layer.kinds) for layer in self._layers)  # its edges and splits

    def _weighed(self, tilts: _Floats) -> tuple[_Floats, _Floats, _Floats]:
        """By tilt: the weight of each split, that of the deals from each edge on, and that of all the deals."""
        onward = np.ones((len(tilts), self._sizes[-1]))
        by_split: list[_Floats] = []
        by_edge: list[_Floats] = []
        for suit, layer in reversed(list(enumerate(self._layers))):
            check_stop()
            by_seat = (tilts[:, seat, suit].take(holdings, axis=1) for seat, holdings in enumerate(layer.splits))
            by_split.insert(0, reduce(np.multiply, by_seat))
            by_kind = _group_sums(by_split[0], layer.kinds, int(layer.kinds[-1]) + 1)
            by_edge.insert(0, by_kind.take(layer.edge_kinds, axis=1) * onward.take(layer.targets, axis=1))
            onward = _group_sums(by_edge[0], layer.sources, self._sizes[suit])
        return np.hstack(by_split), np.hstack(by_edge), onward[:, 0]

    def totals(self, tilts: _Floats) -> _Floats:
        """For each tilt, the sum over all possible deals of the product of `tilt[seat, suit, holding]`."""
        return self._weighed(tilts)[2]

    def possible_deals(self) -> int:
        return round(float(self.totals(NO_TILT[None])[0]))

    @cached_property
    def _graph(self) -> _Layer:
        """All the layers as one."""
        nodes = np.cumsum([0, *self._sizes])
        kinds = np.cumsum([0, *(layer.kinds[-1] + 1 for layer in self._layers)])
        renumbered = [
            (splits, own_kinds + kinds[at], sources + nodes[at], edge_kinds + kinds[at], targets + nodes[at + 1])
            for at, (splits, own_kinds, sources, edge_kinds, targets) in enumerate(self._layers)
        ]
        return _Layer._make(np.hstack(field) for field in zip(*renumbered, strict=True))

    def every_deal(self) -> _Words:
        """A row for each seat's hand. This is for when there are few."""
        graph = self._graph
        leads_on = self._weighed(NO_TILT[None])[1][0] > 0
        nodes = np.zeros(1, np.intp)
        hands = np.zeros((SEATS, 1), np.int32)
        for suit in range(SUITS):
            check_stop()
            deals, edges = np.nonzero((graph.sources == nodes[:, None]) & leads_on)
            steps, splits = np.nonzero(graph.kinds == graph.edge_kinds[edges, None])
            hands = hands[:, deals[steps]] | graph.splits[:, splits].astype(np.int32) << 8 * suit
            nodes = graph.targets[edges[steps]]
        return hands

    def paths(self, tilts: _Floats = NO_TILT) -> Paths[_Words]:
        """What the kernel needs to draw deals in proportion to the summed tilts. Some deal must be possible."""
        by_split, by_edge, totals = self._weighed(tilts.reshape(-1, *NO_TILT.shape))
        graph = self._graph
        return Paths(
            _options(totals[None], np.zeros(len(totals), np.intp), 1),
            _options(by_edge, graph.sources, sum(self._sizes[:-1])),
            _options(by_split, graph.kinds, int(graph.kinds[-1]) + 1),
            graph.edge_kinds.astype(np.int32),
            graph.targets.astype(np.int32),
            np.ascontiguousarray(graph.splits.T).view("<i4")[:, 0].astype(np.int32),
        )


def _numbered(keys: _Places) -> tuple[_Places, _Places]:
    """The distinct keys, and each key's place among them."""
    distinct = np.flatnonzero(np.bincount(keys)) if keys.max(initial=0) < 1 << 20 else np.unique(keys)
    return distinct, distinct.searchsorted(keys)
