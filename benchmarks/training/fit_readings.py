"""The regressions behind the model's reading of an auction, on what it saw in self-play."""

from typing import Any

import numpy as np

from advisor.analysis.statistics import Floats
from benchmarks.training.self_play import Club
from kernels.bidding.appraisal import bonus_of, value_of
from kernels.bidding.auction import PASSES_LEFT, new_auctions, strain_of
from kernels.bidding.bidder import Bidder
from kernels.bidding.model import COEFFICIENT_BITS, EVENTS, FITTED_LEVELS, MOST_EXPECTED, STANCES, Model
from kernels.bidding.reading import Reader
from kernels.deals.cards import NO_TRUMP, SEATS, STRAINS
from kernels.play.playout import ALL_TRICKS
from kernels.simd.arrays import Words, columns
from kernels.simd.cache import uncached_kernel
from kernels.simd.cpu import WIDTH
from kernels.simd.lanes import lanes
from kernels.simd.tracing import Array, Index, lane_code

_SEEN = ("matters", "strain", "stance", "partners", "opponents", "value", "bonus", "expected")
_TOLD = ("tells", "event", "shown", "stretch")
_ONE = 1 << COEFFICIENT_BITS

# A strain that expects fewer points is never bid, so how well it is judged does not matter.
_HOPELESS = 70


@lane_code
def _note_block(model: Model[Array], at: tuple[Array, Index, Array, Array], notes: Array, first: Index) -> None:
    """A note for each strain as ours, and a last one for the opponents' standing bid."""
    auctions, turn, appraisals, calls = at
    reader = Reader(model, auctions.block(first), turn)
    bidder, rows = Bidder(reader, appraisals.block(first)), []
    for strain, lesson in enumerate(reader.lessons(calls.block(first)[0])):
        outlook, own = reader.outlooks[strain], appraisals.block(first)[reader.seat * STRAINS + strain]
        expected = reader.expected_points(outlook, value_of(own))
        rows += [lanes(1) & (expected + 10 * bonus_of(own) >= _HOPELESS), lanes(strain), *outlook]
        rows += [value_of(own), bonus_of(own), expected, lanes(1) & lesson.tells, *lesson[1:]]
    outlook, own = bidder.their_outlook()
    rows += [lanes(1) & reader.now.theirs, strain_of(reader.now.bid), *outlook]
    rows += [value_of(own), lanes(0), reader.expected_points(outlook, value_of(own))]
    for row, values in enumerate(rows):
        notes.block(first)[row] = values


@uncached_kernel
def _note(model: Model[Words], at: tuple[Words, int, Words, Words], notes: Words, count: int) -> None:
    for first in range(0, count, WIDTH):
        _note_block(model, at, notes, first)


class Observations:
    """What every player saw at every turn, and how the contract in question then played."""

    def __init__(self, club: Club, model: Model[Words]) -> None:
        appraisals, auctions = club.appraisals(model), new_auctions(club.count)
        notes, parts = columns(STRAINS + 1, len(_SEEN + _TOLD), deals=club.count), []
        for turn, calls in club.turns([model, model], appraisals, auctions):
            _note(model, (auctions, turn, appraisals, calls), notes, club.count)
            deals = np.flatnonzero(auctions[PASSES_LEFT, : club.count])
            for place, note in enumerate(notes[:, :, deals]):
                side, strain = (turn + (place == STRAINS)) % 2, note[_SEEN.index("strain")]
                bonuses = club.played.bonuses[strain, deals] >> 8 * side
                counted = (bonuses & 0xFF) + (bonuses >> 16 & 0xFF)
                more = [np.full(len(deals), turn % SEATS), club.played.results[side, strain, deals], counted]
                parts.append(np.vstack([note, *more]).astype(np.int16))
        self._columns = dict(zip((*_SEEN, *_TOLD, "seat", "result", "counted"), np.hstack(parts), strict=True))

    def where(self, chosen: Any) -> dict[str, Floats]:
        rows = np.flatnonzero(chosen)[::-1]
        rows = rows[:: len(rows) // 300_000 + 1]
        return {name: column[rows].astype(float) for name, column in self._columns.items()}

    def __getitem__(self, name: str) -> Any:
        return self._columns[name]

    def stances(self) -> list[dict[str, Floats]]:
        found = [self.where((self["matters"] == 1) & (self["stance"] == stance)) for stance in range(2 * STANCES)]
        for seen in found:
            seen["points"] = np.clip(seen["result"] - 1, 0, 162) + 10 * (seen["counted"] - seen["bonus"])
        return found


def _regression(features: list[Any], target: Floats, prior: list[float]) -> Floats:
    """Least squares in 64ths, which stays at the prior where there is next to no data."""
    matrix, ridge = np.array(features, float), np.diag([1 if value == 0 else 1000 for value in prior])
    # Kernels round down, which half a point more undoes.
    return _ONE * np.linalg.solve(matrix @ matrix.T + ridge, matrix @ (target + 0.5) + ridge @ prior)


def fit_lessons(seen: Observations) -> Floats:
    def fit(no_trump: bool, event: int) -> Floats:
        told = seen.where((seen["tells"] == 1) & (seen["event"] == event) & ((seen["strain"] == NO_TRUMP) == no_trump))
        features = [np.ones_like(told["shown"]), told["shown"], told["stretch"]]
        return _regression(features, told["value"] + 10 * told["bonus"], [0, 1, 0.01])

    return np.array([[fit(no_trump, event) for event in range(len(EVENTS))] for no_trump in (False, True)])


def fit_expectations(seen: Observations) -> Floats:
    return np.array(
        [
            _regression(
                [*(one["seat"] == seat for seat in range(SEATS)), one["value"], one["partners"], one["opponents"]],
                one["points"],
                [0] * SEATS + [0.01] * 3,
            )
            for one in seen.stances()
        ]
    )


def _logistic_curve(expected: Floats, happened: Any) -> Floats:
    """The log odds of the event, as a quadratic in the points expected."""
    grid = np.arange(MOST_EXPECTED + 1)
    seen, came = (np.bincount(expected.astype(int), weights, len(grid)) for weights in (None, happened))
    tries, hits = seen + 0.01, came + 0.01 * (grid > grid.mean())  # so that a certain event still has a curve
    matrix, curve = ((grid - 100) / 100) ** np.arange(3)[:, None], np.zeros(3)
    for _step in range(25):
        chance = 1 / (1 + np.exp(-curve @ matrix))
        curve += np.linalg.solve(matrix * tries * chance * (1 - chance) @ matrix.T, matrix @ (hits - tries * chance))
    return np.asarray(curve, float)


def fit_curves(seen: Observations) -> Floats:
    curves = []
    for one in seen.stances():
        sure = np.maximum(one["expected"] - MOST_EXPECTED, 0) // 10 * 10
        capot, expected = one["result"] == ALL_TRICKS, np.clip(one["expected"], 0, MOST_EXPECTED)
        events = [capot | (one["points"] - sure >= 10 * level) for level in range(1, FITTED_LEVELS + 1)]
        curves.append([1000 * _logistic_curve(expected, happened) for happened in (*events, capot)])
    return np.array(curves, float)
