"""The tables that training is done at: strangers, and players who know one another's habits."""

import numpy as np

from kernels.auction.habits import LEAST, MOST, TOLD_HABITS
from kernels.bidders.players import STRANGER, USUAL, Player, Table
from kernels.deals.cards import SEATS

_KNOWN_TABLES = 0.45
_KNOWN_PLAYERS = 0.8
_SOUND_SIDES = 0.35

# A habit's standard deviation, as a share of its range. People who play together have much of it in common.
_WIDTH = 0.22
_IN_COMMON = 0.5


def random_tables(count: int, dice: np.random.Generator) -> Table:
    """Each seat has a player for each deal."""
    known = (dice.random(count) < _KNOWN_TABLES) & (dice.random((SEATS, count)) < _KNOWN_PLAYERS)
    common = dice.normal(size=(count, TOLD_HABITS))
    own = dice.normal(size=(SEATS, count, TOLD_HABITS))
    leanings = np.zeros((SEATS, count, len(USUAL)))
    leanings[..., :TOLD_HABITS] = _IN_COMMON**0.5 * common + (1 - _IN_COMMON) ** 0.5 * own
    spread = np.where(known, dice.uniform(0, 1, known.shape), 1)
    width = np.sqrt(1 - spread**2)[..., None] * _WIDTH * np.subtract(MOST, LEAST)
    is_sound = np.tile(dice.random((2, count)) < _SOUND_SIDES, (2, 1))
    sound = np.where(is_sound, dice.beta(3, 0.8, known.shape), dice.beta(0.6, 3, known.shape))
    habits = (USUAL + width * leanings).clip(LEAST, MOST)
    return list(map(Player, habits, np.where(known, sound, STRANGER.sound), spread))
