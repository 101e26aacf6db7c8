"""Fits each player's habits to auctions in which their hands were not seen.

The habits that are found are the likeliest, given the calls and a prior that holds them near where they started. Hands
are dealt to fit each auction. Each step of Fisher scoring then finds how the calls' likelihood changes with each habit.
Whole deals are drawn, so a card that one bid shows is in no other hand.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from advisor.analysis.encoding import player_of
from advisor.analysis.positions import position_of
from advisor.game.habits import Habits
from advisor.game.seats import OTHERS
from advisor.game.table import Table
from advisor.parallel import threaded_map
from advisor.question.sampling import Sampling
from advisor.question.situation import Situation
from kernels.auction import habits as packing
from kernels.bidders.players import SOUND_KIND, Player
from kernels.deals.dealing import WEIGHT
from kernels.deals.random import stream_key
from kernels.sampling.likelihood import likelihoods_by_kind
from kernels.simd.arrays import Floats

# What is fitted for each player: the habits, and last the log-odds of being sound.
_FITTED = (*packing.Habits._fields, "sound")
_LEAST, _MOST = np.array([*packing.LEAST, -4.0]), np.array([*packing.MOST, 4.0])

# How much players differ in each, as a standard deviation, and how alike the players of one table are.
_PRIOR = np.array([*packing.Habits(0.9, 0.6, 0.3, 1.1, 0.6, 1.3, 0.3, 1.8, 1.0, 0.6), 1.6])
_CORRELATION = 0.5
_PRECISION = np.kron(
    np.linalg.inv(_CORRELATION + (1 - _CORRELATION) * np.eye(len(OTHERS))), np.diag(1 / (_PRIOR * _PRIOR))
)

# Slopes are taken between habits this far to either side.
_NUDGES = np.diag(_PRIOR[:-1] / 3)

# This many calls halve the doubt about a player. Some always stays, since nobody counts just as the model does.
_CALLS_TO_KNOW, _LEAST_SPREAD = 12, 0.35

# Deals that were drawn for one table are weighed for the next few, and then drawn again.
_STEPS, _STEPS_A_DRAW, _MOST_STEPS = 8, 4, 40


class Fitted(NamedTuple):
    table: Table
    calls: dict[str, int]
    errors: dict[str, dict[str, float]]


def _nudged(player: Player) -> list[Player]:
    return [player._replace(habits=player.habits + nudge) for nudge in (*_NUDGES, *-_NUDGES)]


class _Deals:
    """Some that fit one auction."""

    def __init__(self, table: Table, sampling: Sampling, first_stream: int, numbered: tuple[int, Situation]) -> None:
        number, situation = numbered
        position, self._count = position_of(replace(situation, table=table)), sampling.deals
        self._deals = position.draw(stream_key(sampling.seed, first_stream + number), self._count).deals
        self._model, self._heard = (
            position.model,
            {seat: position.heard[seat] for seat in map(situation.seat_of, OTHERS)},
        )
        as_drawn = [self._likelihoods(seat, [player_of(habits)]).sum(axis=0) for seat, habits in self._seated(table)]
        self._weights = self._deals[WEIGHT, : self._count] / np.prod(as_drawn, axis=0)
        self.calls = [len(heard.calls) for heard in self._heard.values()]

    def _seated(self, table: Table) -> Iterator[tuple[int, Habits]]:
        return zip(self._heard, table.players.values(), strict=True)

    def _likelihoods(self, seat: int, variants: Sequence[Player]) -> Floats:
        """By deal: a row for each variant's natural kinds together, and last one for the first variant's sound kind."""
        *natural, sound = variants[0].shares()
        every_kind = self._heard[seat]._replace(
            habits=np.vstack([each.characters(np.arange(SOUND_KIND))[:, 1:] for each in variants]),
            shares=np.array([*natural * len(variants), sound]),
        )
        found = likelihoods_by_kind(self._model, every_kind, self._deals, seat, self._count)
        return np.vstack([found[:-1].reshape(len(variants), SOUND_KIND, -1).sum(axis=1), found[-1]])

    def slopes(self, table: Table) -> Floats:
        """The gradient of the calls' log-likelihood, by player and by what is fitted."""
        players = {seat: player_of(habits) for seat, habits in self._seated(table)}
        found = np.array([self._likelihoods(seat, [own, *_nudged(own)]) for seat, own in players.items()])
        sound, now = found[:, -1:], found[:, :1] + found[:, -1:]
        weights = self._weights * now.prod(axis=0)[0]
        weights /= weights.sum()
        above, below = np.split(np.log((found[:, 1:-1] + sound) / now @ weights), 2, axis=1)
        surplus = sound / now @ weights - [[player.sound] for player in players.values()]
        return np.hstack([(above - below) / (2 * _NUDGES.diagonal()), surplus])


def _values(table: Table) -> Floats:
    values = np.array([[getattr(habits, name) for name in _FITTED] for habits in table.players.values()], float)
    sound = values[:, -1].clip(0.02, 0.98)
    values[:, -1] = np.log(sound / (1 - sound))
    return values


def _table(values: Floats, spreads: Floats) -> Table:
    rows = np.column_stack([values[:, :-1], 1 / (1 + np.exp(-values[:, -1])), spreads]).round(2) + 0.0
    names = (*_FITTED, "spread")
    return Table(*(Habits(**dict(zip(names, row, strict=True))) for row in rows.tolist()))  # type: ignore[arg-type]


def _spreads(start: Table, calls: Floats) -> Floats:
    before = np.array([habits.spread for habits in start.players.values()])
    doubt = np.maximum(before**2 - _LEAST_SPREAD**2, 0)
    spreads: Floats = np.sqrt(before**2 - doubt + doubt / (1 + doubt * calls / _CALLS_TO_KNOW))
    return spreads


def _information(slopes: Floats) -> Floats:
    """The Fisher information, from slopes by auction, player and habit. Terms between players are left out."""
    by_player = np.einsum("aph,apk,pq->phqk", slopes, slopes, np.eye(len(OTHERS)))
    information: Floats = by_player.reshape(_PRECISION.shape) + _PRECISION
    return information


def fit_table(
    situations: Sequence[Situation], start: Table, sampling: Sampling, progress: Callable[[float], None]
) -> Fitted:
    """Fit the habits. With `sampling.error`, steps go on until one moves no habit by more than that."""
    table, values, steps = start, _values(start), _MOST_STEPS if sampling.error else _STEPS
    for number in range(steps):
        if number % _STEPS_A_DRAW == 0:
            draw = partial(_Deals, table, sampling, number * len(situations))
            drawn = list(threaded_map(draw, enumerate(situations), sampling.threads))
        slopes = np.array(list(threaded_map(partial(_Deals.slopes, table=table), drawn, sampling.threads)))
        calls = np.sum([deals.calls for deals in drawn], axis=0)
        progress((number + 1) / steps)
        information, pull = _information(slopes), _PRECISION @ (_values(start) - values).ravel()
        step = np.linalg.solve(information, slopes.sum(axis=0).ravel() + pull).reshape(values.shape)
        # Later steps shrink, since the information is only an estimate, and a full one could overshoot for ever.
        before, values = values, (values + step / max(number / _STEPS_A_DRAW, 1)).clip(_LEAST, _MOST)
        table = _table(values, _spreads(start, calls))
        if sampling.error and abs(values - before)[:, :-1].max() <= sampling.error:
            break
    errors = np.sqrt(np.linalg.inv(information).diagonal()).reshape(values.shape)
    errors[:, -1] *= [habits.sound * (1 - habits.sound) for habits in table.players.values()]
    by_habit = (dict(zip(_FITTED, row, strict=True)) for row in errors.round(2).tolist())
    return Fitted(table, dict(zip(OTHERS, calls.tolist(), strict=True)), dict(zip(OTHERS, by_habit, strict=True)))
