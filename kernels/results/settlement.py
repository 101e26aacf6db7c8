"""What a played deal is worth, at any level. The scores come from a lookup that the caller makes.

A deal has two playouts in each strain. A contract that needs every trick goes by the capot playout, and any other by
the usual one. So a deal may fail at 14 and make a capot bid: the declarers would have played it differently.
"""

from collections.abc import Iterable
from typing import Generic, NamedTuple

from kernels.play.capot_playout import CAPOT_MADE
from kernels.play.playout import ALL_TRICKS
from kernels.simd.arrays import Field, Words, words
from kernels.simd.lanes import Lanes, Mask, always, minimum, where
from kernels.simd.lookup import gather
from kernels.simd.tracing import Array

_CANNOT_MAKE = 0xFF
_BELOTE_STAYS = ALL_TRICKS + 1

# The best result without a capot: all the points, in seven tricks.
_ALL_POINTS = ALL_TRICKS - 1


def score_lookup(by_result: Iterable[tuple[int | None, int, int, int]], belote_stays: bool) -> Words:
    """Pack what each result is worth before bonuses.

    That is the highest level that it makes (None if no bonus could make any), the declarers' score, the
    defenders' score and the pot, for each result up to `ALL_TRICKS`.
    """
    rows = [(_CANNOT_MAKE if reach is None else reach, *scores) for reach, *scores in by_result]
    return words([*(int.from_bytes(bytes(row), "little") for row in rows), belote_stays])


class Played(NamedTuple, Generic[Field]):
    results: Field  # by declaring side and strain: the usual playout's, with any `CAPOT_MADE`
    bonuses: Field  # by strain
    scores: Field  # from `score_lookup`


def usual_result(results: Lanes) -> Lanes:
    return results & CAPOT_MADE - 1


def makes_capot(results: Lanes) -> Mask:
    return results >= CAPOT_MADE


class Settlement(NamedTuple):
    """A deal's scores, all but the stake."""

    capot: Mask
    reach: Lanes  # the highest level made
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

    def scores(self, stake: Lanes, made: Mask, plain: Mask) -> tuple[Lanes, Lanes]:
        """The declarers' and the defenders'."""
        if_made = stake + where(plain, self.declarers, self.pot - self.defenders_keep)
        if_failed = stake + self.lost_pot - self.declarers_keep
        return (
            where(made, if_made, self.declarers_keep),
            where(made, where(plain, self.defenders, self.defenders_keep), if_failed),
        )

    def makes(self, level: Lanes, capot: Mask) -> Mask:
        return (self.reach >= level) & (self.capot | ~capot)


class Scorer:
    """Scores one side's contracts in one strain."""

    def __init__(self, bonuses: Lanes, side: Lanes, lookup: Array) -> None:
        self._lookup = lookup
        self._belotes = (bonuses.byte(2 + side), bonuses.byte(3 - side))
        # In tens, with belote.
        self.bonus = bonuses.byte(side) + self._belotes[0]
        self.their_bonus = bonuses.byte(1 - side) + self._belotes[1]
        # Any higher level can spare fewer points than nearly every trick holds, so in effect it needs all eight.
        self.highest_usual = lookup[_ALL_POINTS].byte(0) - 1 + self.bonus

    def _settled(self, scores: Lanes, capot: Mask) -> Settlement:
        pot = scores.byte(3) + self.bonus + self.their_bonus
        belote_stays = self._lookup[_BELOTE_STAYS].any()
        return Settlement(
            reach=where(scores.byte(0).equals(_CANNOT_MAKE), 0, scores.byte(0) + self.bonus),
            capot=capot,
            declarers=scores.byte(1) + self.bonus,
            defenders=scores.byte(2) + self.their_bonus,
            pot=pot,
            lost_pot=pot,
            declarers_keep=self._belotes[0] & belote_stays,
            defenders_keep=self._belotes[1] & belote_stays,
        )

    def capot(self) -> Settlement:
        """The settlement of a deal in which the declarers take every trick."""
        return self._settled(self._lookup[ALL_TRICKS], always(True))

    def as_played(self, result: Lanes) -> Settlement:
        """The settlement of a deal that was played for its own contract."""
        return self._settled(gather(self._lookup, result), result.equals(ALL_TRICKS))

    def usual(self, results: Lanes) -> Settlement:
        """Right for every contract, unless the capot playout succeeded and the contract needs every trick."""
        result = usual_result(results)
        deal = self._settled(gather(self._lookup, result), always(False))
        # A capot that nobody bid makes no level that needs one, and is not there when such a level fails.
        lost_pot = where(result.equals(ALL_TRICKS), self._settled(self._lookup[_ALL_POINTS], deal.capot).pot, deal.pot)
        return deal._replace(reach=minimum(deal.reach, self.highest_usual), lost_pot=lost_pot)

    def contract(self, results: Lanes, level: Lanes, capot: Mask) -> Settlement:
        """The settlement of a contract, by whichever of the two playouts decides it."""
        by_capot = makes_capot(results) & (capot | (level > self.highest_usual))
        pairs = zip(self.capot()[1:], self.usual(results)[1:], strict=True)
        return Settlement(by_capot, *(where(by_capot, a, b) for a, b in pairs))
