"""The one door to `kernels`: a situation goes in as integers, and sums come back.

Importing this imports Numba, so it is imported only when there is something to simulate.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from advisor.calls import Bid
from advisor.cards import RANKS
from advisor.rules import Rules
from advisor.sampling import Chunk
from advisor.scoring import EVERY_TAKEN, card_score
from advisor.situation import SEATS, Situation
from advisor.statistics import Floats
from kernels import runs
from kernels.arrays import words
from kernels.declarations import bonus_table
from kernels.random import stream_key
from kernels.settlement import score_table
from kernels.tally import NO_RIVAL


class Totals(NamedTuple):
    """Sums over deals. Each chunk's are exact integers, and chunks are added in their order."""

    bins: Floats
    strains: Floats

    def plus(self, other: "Totals") -> "Totals":
        return Totals(*(own + more for own, more in zip(self, other, strict=True)))


@lru_cache(maxsize=16)
def game_of(rules: Rules) -> runs.Game:
    suit_carres, no_trump_carres = (
        {RANKS.index(rank): points for rank, points in carres.items()}
        for carres in (rules.carres, rules.no_trump_carres)
    )
    return runs.Game(
        bonuses=bonus_table(rules.belote, rules.belote_always, rules.sequences, suit_carres, no_trump_carres),
        scores=score_table([card_score(taken, rules) for taken in EVERY_TAKEN], rules.belote_stays),
        undertrump=int(rules.undertrump),
        top_level=max(rules.max_bid, rules.max_capot),
    )


def _viewpoint(situation: Situation) -> runs.Viewpoint:
    hands = {situation.place_of(other): cards for other, cards in situation.known.items()}
    hands[situation.seat - 1] = situation.hand
    return runs.Viewpoint(words(hands[at].bits if at in hands else 0 for at in range(SEATS)), situation.seat - 1)


class UniformRun:
    """Plays uniform deals with our side declaring. Contracts are compared with `rival` deal by deal."""

    def __init__(self, situation: Situation, seed: int, rival: Bid | None) -> None:
        self._game, self._viewpoint, self._seed = game_of(situation.rules), _viewpoint(situation), seed
        self._rival = NO_RIVAL
        if rival:
            self._rival = words([rival.strain, rival.capot, rival.level, situation.rules.stake(rival)])

    def play(self, chunk: Chunk) -> Totals:
        key = stream_key(self._seed, chunk.stream)
        sums = runs.play_uniform(self._game, self._viewpoint, self._rival, key, chunk.deals)
        return Totals(*(part.astype(np.float64) for part in sums))
