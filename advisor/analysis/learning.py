"""Fits each player's habits to auctions in which their hands were not seen.

The habits that are found are the likeliest, given the calls and a prior that holds them near where they started. Hands
are dealt to fit each auction. Each step of Fisher scoring then finds how the calls' likelihood changes with each habit.
Whole deals are drawn, so a card that one bid shows is in no other hand.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple, Self

import numpy as np

from advisor.analysis.encoding import model_of, player_of
from advisor.analysis.positions import position_of
from advisor.game.habits import Habits
from advisor.game.seats import OTHERS
from advisor.game.table import Table
from advisor.parallel import Mapper
from advisor.question.sampling import Sampling
from advisor.question.situation import Situation
from kernels.auction import habits as packing
from kernels.bidders.players import SOUND_KIND, Player
from kernels.deals.dealing import WEIGHT
from kernels.deals.random import stream_key
from kernels.sampling.likelihood import likelihoods_by_kind
from kernels.simd.arrays import Floats, Words

# What is fitted for each player: the habits, and last the log-odds of being sound.
_FITTED = (*packing.Habits._fields, "sound")
_LEAST = np.array([*packing.LEAST, -4.0])
_MOST = np.array([*packing.MOST, 4.0])

# How much players differ in each, as a standard deviation, and how alike the players of one table are.
_PRIOR = np.array([*packing.Habits(0.9, 0.6, 0.3, 1.1, 0.6, 1.3, 0.3, 1.8, 1.0, 0.6), 1.6])
_CORRELATION = 0.5
_PRECISION = np.kron(
    np.linalg.inv(_CORRELATION + (1 - _CORRELATION) * np.eye(len(OTHERS))), np.diag(1 / (_PRIOR * _PRIOR))
)

# Slopes are taken between habits this far to either side.
_NUDGES = np.diag(_PRIOR[:-1] / 3)

# A player's spread narrows as their calls add up, but never to 0, since nobody counts just as the model does.
_CALLS_TO_KNOW = 12
_LEAST_SPREAD = 0.35

# Deals that were drawn for one table are weighed for the next few, and then drawn again.
_STEPS = 8
_STEPS_A_DRAW = 4
_MOST_STEPS = 40


class Fitted(NamedTuple):
    table: Table
    calls: dict[str, int]
    errors: dict[str, dict[str, float]]


class _Kinds(NamedTuple):
    """The natural kinds of several variants of a player, and last the first variant's sound kind."""

    habits: Words
    shares: Floats

    @classmethod
    def of(cls, variants: Sequence[Player]) -> Self:
        *natural, sound = variants[0].shares()
        habits = np.vstack([each.characters(np.arange(SOUND_KIND))[:, 1:] for each in variants])
        return cls(habits, np.array([*natural * len(variants), sound]))


def _as_they_are(table: Table) -> list[_Kinds]:
    return [_Kinds.of([player_of(habits)]) for habits in table.players.values()]


def _with_nudges(table: Table) -> list[_Kinds]:
    """Each player as they are, and then with each habit nudged up, and with each nudged down."""
    return [
        _Kinds.of([player, *(player._replace(habits=player.habits + nudge) for nudge in (*_NUDGES, *-_NUDGES))])
        for player in map(player_of, table.players.values())
    ]


class _Deals:
    """Some that fit one auction. They travel between processes, so they hold the rules in place of the model."""

    def __init__(self, table: Table, sampling: Sampling, first_stream: int, numbered: tuple[int, Situation]) -> None:
        number, situation = numbered
        position = position_of(replace(situation, table=table))
        self._rules = situation.rules
        self._count = sampling.deals
        self._deals = position.draw(stream_key(sampling.seed, first_stream + number), self._count).deals
        self._heard = {seat: position.heard[seat] for seat in map(situation.seat_of, OTHERS)}
        as_drawn = self._likelihoods(_as_they_are(table)).sum(axis=1)
        self._weights = self._deals[WEIGHT, : self._count] / as_drawn.prod(axis=0)
        self.calls = [len(heard.calls) for heard in self._heard.values()]

    def _likelihoods(self, players: Sequence[_Kinds]) -> Floats:
        """By player, variant and deal, for the natural kinds together. A last variant stands for the sound kind."""
        by_player = []
        for (seat, heard), kinds in zip(self._heard.items(), players, strict=True):
            every_kind = heard._replace(habits=kinds.habits, shares=kinds.shares)
            found = likelihoods_by_kind(model_of(self._rules), every_kind, self._deals, seat, self._count)
            by_player.append(np.vstack([found[:-1].reshape(-1, SOUND_KIND, self._count).sum(axis=1), found[-1]]))
        return np.array(by_player)

    def slopes(self, players: Sequence[_Kinds]) -> Floats:
        """The gradient of the calls' log-likelihood, by player and by what is fitted. `players` are `_with_nudges`."""
        found = self._likelihoods(players)
        sound = found[:, -1:]
        now = found[:, :1] + sound
        weights = self._weights * now.prod(axis=0)[0]
        weights /= weights.sum()
        above, below = np.split(np.log((found[:, 1:-1] + sound) / now @ weights), 2, axis=1)
        surplus = sound / now @ weights - [kinds.shares[-1:] for kinds in players]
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
    situations: Sequence[Situation], start: Table, sampling: Sampling, run: Mapper, progress: Callable[[float], None]
) -> Fitted:
    """Fit the habits. With `sampling.error`, steps go on until one moves no habit by more than that."""
    table = start
    values = _values(start)
    steps = _MOST_STEPS if sampling.error else _STEPS
    for number in range(steps):
        if number % _STEPS_A_DRAW == 0:
            draw = partial(_Deals, table, sampling, number * len(situations))
            drawn = list(run(draw, enumerate(situations)))
        slopes = np.array(list(run(partial(_Deals.slopes, players=_with_nudges(table)), drawn)))
        calls = np.sum([deals.calls for deals in drawn], axis=0)
        progress((number + 1) / steps)
        information = _information(slopes)
        pull = _PRECISION @ (_values(start) - values).ravel()
        step = np.linalg.solve(information, slopes.sum(axis=0).ravel() + pull).reshape(values.shape)
        # Later steps shrink, since the information is only an estimate, and a full one could overshoot for ever.
        before = values
        values = (values + step / max(number / _STEPS_A_DRAW, 1)).clip(_LEAST, _MOST)
        table = _table(values, _spreads(start, calls))
        if sampling.error and abs(values - before)[:, :-1].max() <= sampling.error:
            break
    errors = np.sqrt(np.linalg.inv(information).diagonal()).reshape(values.shape)
    errors[:, -1] *= [habits.sound * (1 - habits.sound) for habits in table.players.values()]
    by_habit = (dict(zip(_FITTED, row, strict=True)) for row in errors.round(2).tolist())
    return Fitted(table, dict(zip(OTHERS, calls.tolist(), strict=True)), dict(zip(OTHERS, by_habit, strict=True)))
