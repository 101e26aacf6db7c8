"""What a played deal is worth, at any level. The scores come from a table that the caller makes."""

from collections.abc import Iterable
from typing import Generic, NamedTuple

from kernels.play.playout import ALL_TRICKS, UNBID_CAPOT
from kernels.simd.arrays import Field, Words, words
from kernels.simd.lanes import Lanes, Mask, where
from kernels.simd.lookup import gather
from kernels.simd.tracing import Array

_CANNOT_MAKE = 0xFF
_BELOTE_STAYS = UNBID_CAPOT + 1
_POT_WITHOUT_CAPOT = 16


def score_table(by_result: Iterable[tuple[int | None, int, int, int]], belote_stays: bool) -> Words:
    """Pack what each result is worth before bonuses.

    That is the highest level that it makes (None if no bonus could make any), the declarers' score, the
    defenders' score and the pot, for each result up to `ALL_TRICKS`.
    """
    rows = [(_CANNOT_MAKE if reach is None else reach, *scores) for reach, *scores in by_result]
    # It scores as a capot, but only at the levels that the card points alone would make.
    rows.append((rows[ALL_TRICKS - 1][0], *rows[ALL_TRICKS][1:]))
    return words([*(int.from_bytes(bytes(row), "little") for row in rows), belote_stays])


class Played(NamedTuple, Generic[Field]):
    results: Field  # by declaring side and strain
    bonuses: Field  # by strain
    scores: Field  # the table of `score_table`


class Settlement(NamedTuple):
    """A deal's scores, all but the stake."""

    reach: Lanes  # the highest level made
    capot: Mask
    bonus: Lanes  # the declarers', in tens
    their_bonus: Lanes
    declarers: Lanes  # their scores in a plain contract that is made
    defenders: Lanes
    pot: Lanes  # if it is made
    lost_pot: Lanes  # if it is not
    declarers_keep: Lanes  # what a side keeps of a pot that it loses
    defenders_keep: Lanes

    @property
    def made(self) -> Lanes:
        return self.declarers - self.defenders

    @property
    def failed(self) -> Lanes:
        return 2 * self.declarers_keep - self.lost_pot

    def makes(self, level: Lanes, capot: Mask) -> Mask:
        return (self.reach >= level) & (self.capot | ~capot)


def settle(result: Lanes, bonuses: Lanes, side: Lanes, table: Array) -> Settlement:
    scores = gather(table, result)
    belote, their_belote = bonuses.byte(2 + side), bonuses.byte(3 - side)
    bonus, their_bonus = bonuses.byte(side) + belote, bonuses.byte(1 - side) + their_belote
    belote_stays = table[_BELOTE_STAYS].any()
    return Settlement(
        reach=where(scores.byte(0).equals(_CANNOT_MAKE), 0, scores.byte(0) + bonus),
        capot=result.equals(ALL_TRICKS),
        bonus=bonus,
        their_bonus=their_bonus,
        declarers=scores.byte(1) + bonus,
        defenders=scores.byte(2) + their_bonus,
        pot=scores.byte(3) + bonus + their_bonus,
        lost_pot=where(result.equals(UNBID_CAPOT), _POT_WITHOUT_CAPOT, scores.byte(3)) + bonus + their_bonus,
        declarers_keep=belote & belote_stays,
        defenders_keep=their_belote & belote_stays,
    )
