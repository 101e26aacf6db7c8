"""How a player reads an auction: what the calls have shown, and what a side can then expect."""

from typing import NamedTuple

from kernels.bidding.auction import MIN_BID, NAMED, SHOWN, Turn, level_of, record_call, strain_of
from kernels.bidding.model import ALONE, COEFFICIENT_BITS, EVENTS, STANCES, SUPPORTED, USUAL_BONUS, Model
from kernels.deals.cards import NO_TRUMP, SEATS, STRAINS
from kernels.play.view import LEFT, PARTNER, RIGHT
from kernels.simd.arrays import Words
from kernels.simd.cache import kernel
from kernels.simd.cpu import WIDTH
from kernels.simd.lanes import Lanes, Mask, clamp, lanes, maximum, where
from kernels.simd.lookup import choose
from kernels.simd.tracing import Array, Block, Index, lane_code

_NEW, _NEW_JUMP, _RAISE, _REBID, _JUMP_ON, _FIRST_PASS, _BID_ELSEWHERE, _NO_SUPPORT = range(len(EVENTS))
_OWN_ROW, _PARTNER_ROW, _OPPONENTS_ROW = range(SEATS, SEATS + 3)


class Outlook(NamedTuple):
    """The public evidence on one strain."""

    stance: Lanes
    partners: Lanes  # the values shown
    opponents: Lanes


class Lesson(NamedTuple):
    """What a call says about the speaker's hand in one strain."""

    tells: Mask  # whether anything
    event: Lanes
    shown: Lanes  # before the call
    stretch: Lanes  # how far the level is above what the side had shown, in points


class Reader:
    """The player on turn, before they look at their cards."""

    def __init__(self, model: Model[Array], auction: Block, turn: Index) -> None:
        self.model, self.seat = model, turn & 3
        self.now = Turn.of(auction, turn, model.rules)
        self._auction, self._turn = auction, turn
        self._named, self._partner_named = (auction[(turn + after & 3) + NAMED] for after in (0, PARTNER))
        self.outlooks = [self._outlook(strain) for strain in range(STRAINS)]

    def _shown_row(self, after: int, strain: int) -> Index:
        return (self._turn + after & 3) * STRAINS + (SHOWN + strain)

    def _outlook(self, strain: int) -> Outlook:
        left, partner, right = (self._auction[self._shown_row(after, strain)] for after in (LEFT, PARTNER, RIGHT))
        stance = (self._partner_named >> strain & 1) * (SUPPORTED - ALONE) + STANCES * (strain == NO_TRUMP)
        return Outlook(stance, partner, left + right)

    def expected_points(self, outlook: Outlook, value: Lanes) -> Lanes:
        """The declarers' points, less our sure bonus, if our hand has this value."""

        def coefficient(row: Index | int) -> Lanes:
            return choose(self.model.expectations, row, outlook.stance)

        public = coefficient(_PARTNER_ROW) * outlook.partners + coefficient(_OPPONENTS_ROW) * outlook.opponents
        total = coefficient(self.seat) + public + coefficient(_OWN_ROW) * value
        return total.signed_shift(COEFFICIENT_BITS) + self.model.habits[USUAL_BONUS]

    def lessons(self, call: Lanes) -> list[Lesson]:
        now, bids = self.now, level_of(call).any()
        jumps = level_of(call) > level_of(now.lowest)
        points = 10 * maximum(maximum(level_of(call), level_of(now.bid) + 1), self.model.rules[MIN_BID])
        first_turn = self._turn.spread() < SEATS
        found = []
        for strain, outlook in enumerate(self.outlooks):
            named, partner_named = ((names & 1 << strain).any() for names in (self._named, self._partner_named))
            old_strain = where(jumps, _JUMP_ON, where(named, _REBID, _RAISE))
            bid_event = where(named | partner_named, old_strain, where(jumps, _NEW_JUMP, _NEW))
            deserts = partner_named & (now.theirs | bids)
            silence = where(deserts, _NO_SUPPORT, where(bids, _BID_ELSEWHERE, _FIRST_PASS))
            bids_it = bids & strain_of(call).equals(strain)
            shown = self._auction[self._shown_row(0, strain)]
            stretch = clamp(points - self.expected_points(outlook, shown), -80, 240)
            tells = bids_it | now.lowest.any() & (deserts | first_turn & ~partner_named)
            found.append(Lesson(tells, where(bids_it, bid_event, silence), shown, stretch))
        return found

    def hear(self, call: Lanes) -> None:
        """Note the call, and what it shows."""
        for strain, lesson in enumerate(self.lessons(call)):
            rows = range(3, 6) if strain == NO_TRUMP else range(3)
            constant, kept, stretched = (choose(self.model.lessons, row, lesson.event) for row in rows)
            shown = (constant + kept * lesson.shown + stretched * lesson.stretch).signed_shift(COEFFICIENT_BITS)
            self._auction[self._shown_row(0, strain)] = where(lesson.tells, shown, lesson.shown)
        record_call(self._auction, self._turn, self.model.rules, call)


def of_strain(strain: Lanes, by_strain: list[Lanes]) -> Lanes:
    found = lanes(by_strain[0])
    for number in range(1, len(by_strain)):
        found = where(strain.equals(number), by_strain[number], found)
    return found


@lane_code
def _hear(model: Model[Array], auctions: Array, turn: Index, calls: Array, first: Index) -> None:
    Reader(model, auctions.block(first), turn).hear(calls.block(first)[0])


@kernel
def hear(model: Model[Words], auctions: Words, turn: int, calls: Words, count: int) -> None:
    """Move each auction on by its call."""
    for first in range(0, count, WIDTH):
        _hear(model, auctions, turn, calls, first)
