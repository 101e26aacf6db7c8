"""How a sound player bids, from their own hand and the calls heard.

They price each call as if it ended the auction, and ask a margin of it over a pass. Having chosen a
strain, they bid as much of what they expect as their style dares. They ignore the score of the match.
"""

from functools import cached_property
from typing import NamedTuple

from kernels.bidding.appraisal import MOOD, STYLE, bonus_of, value_of
from kernels.bidding.auction import (
    CAPOT_LEVEL,
    DOUBLE,
    HAS_NO_TRUMP,
    JUMPS,
    MAX_BID,
    MULTIPLIERS_ROW,
    PASS,
    in_strain,
    is_capot,
    level_of,
    strain_of,
)
from kernels.bidding.model import (
    CAUTION_ROW,
    COEFFICIENT_BITS,
    EXPECTATIONS,
    FIGHT_ROW,
    MARGIN_ROW,
    MARGINS,
    MOST_EXPECTED,
    NEEDS,
    NO_TRUMP_MARGIN,
    POT,
    SCORE,
    STANCES,
    THEIRS,
    TIMIDITY_ROW,
)
from kernels.bidding.reading import Outlook, Reader, of_strain
from kernels.deals.cards import NO_TRUMP, STRAINS, SUITS
from kernels.simd.lanes import Lanes, Mask, clamp, lanes, maximum, minimum, where
from kernels.simd.lookup import CHOICES, choose, gather
from kernels.simd.tracing import Block

ILLEGAL = -(1 << 20)

# A hand value that promises a trick, when the declarers claim to hold everything.
_CAPOT_STOPPER = -5

_OPEN, _OPEN_LAST, _OVERCALL, _OVERCALL_LAST, _RAISE, _TAKE_OUT, _COINCHE, _SURCOINCHE = range(len(MARGINS))


class Prospect(NamedTuple):
    """What a player expects of a contract in one strain."""

    strain: Lanes
    stance: Lanes
    points: Lanes
    bonus: Lanes  # sure, in tens

    @property
    def total(self) -> Lanes:
        return self.points + 10 * self.bonus


class _Odds(NamedTuple):
    chance: Lanes  # in 256ths
    gain: Lanes
    bonus: Lanes


def _either(first: Mask, a: Prospect, b: Prospect) -> Prospect:
    return Prospect(*(where(first, own, other) for own, other in zip(a, b, strict=True)))


def _tens(points: Lanes) -> Lanes:
    """A tenth, rounded down, of up to a few thousand."""
    return (points * 6554).signed_shift(16)


class Bidder:
    def __init__(self, reader: Reader, appraisals: Block) -> None:
        self._reader, self._model, self.now = reader, reader.model, reader.now
        self._style, self._mood = (appraisals[reader.seat + row] for row in (STYLE, MOOD))
        self._hand = [appraisals[reader.seat * STRAINS + strain] for strain in range(STRAINS)]
        self.prospects = [
            Prospect(lanes(strain), outlook.stance, self._expected(outlook, own) + self._mood, bonus_of(own))
            for strain, (outlook, own) in enumerate(zip(reader.outlooks, self._hand, strict=True))
        ]

    def _expected(self, outlook: Outlook, own: Lanes) -> Lanes:
        return self._reader.expected_points(outlook, value_of(own))

    def prospect_in(self, strain: Lanes) -> Prospect:
        return Prospect(
            strain, *(of_strain(strain, list(field)) for field in list(zip(*self.prospects, strict=True))[1:])
        )

    def their_outlook(self) -> tuple[Outlook, Lanes]:
        """The evidence on the standing bid's strain as if the opponents held it, and our hand in that strain."""
        strain, outlooks = strain_of(self.now.bid), self._reader.outlooks
        stance = where(strain.equals(NO_TRUMP), STANCES + THEIRS, THEIRS)
        partners = of_strain(strain, [outlook.partners for outlook in outlooks])
        opponents = of_strain(strain, [outlook.opponents for outlook in outlooks])
        return Outlook(stance, partners, opponents), of_strain(strain, self._hand)

    def _odds(self, prospect: Prospect, bid: Lanes) -> _Odds:
        # No cards are worth more than the table's top, so the rest must be partner's declarations.
        bonus = prospect.bonus + _tens(maximum(prospect.points - MOST_EXPECTED, 0))
        needed = clamp(level_of(bid) - bonus, lanes(CAPOT_LEVEL) & is_capot(bid), NEEDS - 1)
        place = (needed * CHOICES + prospect.stance) * EXPECTATIONS + (clamp(prospect.points, 0, MOST_EXPECTED) >> 1)
        entry = gather(self._model.odds, place)
        return _Odds(entry & 0xFF, entry.signed_shift(8), bonus)

    def _stake(self, prospect: Prospect, bid: Lanes, doubling: Lanes | int) -> Lanes:
        kind = lanes(3) & prospect.strain.equals(NO_TRUMP)
        return level_of(bid) * choose(self._model.rules, MULTIPLIERS_ROW, kind + doubling)

    def _plain(self, prospect: Prospect, bid: Lanes, odds: _Odds) -> Lanes:
        at_stake = self._stake(prospect, bid, 0) + odds.bonus
        return (odds.chance * (2 * at_stake + POT) >> 4) + odds.gain - SCORE * (at_stake + POT)

    def _doubled(self, prospect: Prospect, bid: Lanes, odds: _Odds, doubling: Lanes | int) -> Lanes:
        return ((odds.chance - 128) * (self._stake(prospect, bid, doubling) + odds.bonus + POT)).signed_shift(3)

    def _margin(self, kind: Lanes) -> Lanes:
        return choose(self._model.habits, MARGIN_ROW, kind) + choose(self._model.habits, TIMIDITY_ROW, self._style)

    @cached_property
    def pass_and_double(self) -> tuple[Lanes, Lanes]:
        """What each is worth to us."""
        now, (outlook, own) = self.now, self.their_outlook()
        ours = self.prospect_in(strain_of(now.bid))
        theirs = Prospect(ours.strain, outlook.stance, self._expected(outlook, own) - self._mood, lanes(0))
        standing = _either(now.ours, ours, theirs)
        odds = self._odds(standing, now.bid)
        coinched, surcoinched = (self._doubled(standing, now.bid, odds, doubling) for doubling in (1, 2))
        as_it_is = where(now.doubling.any(), coinched, self._plain(standing, now.bid, odds))
        doubled = where(now.ours, surcoinched, -coinched) - self._margin(where(now.ours, _SURCOINCHE, _COINCHE))
        # A bid beyond what the cards can bring is taken at its word, but for a capot against a good holding.
        stops = is_capot(now.bid) & (value_of(own) >= _CAPOT_STOPPER)
        trusts = now.theirs & (level_of(now.bid) > POT) & ~stops
        doubled = where(trusts, minimum(doubled, -maximum(as_it_is, 0) - 3 * SCORE), doubled)
        minded = minimum(
            as_it_is, maximum(as_it_is, 0) * choose(self._model.habits, FIGHT_ROW, self._style) >> COEFFICIENT_BITS
        )
        return where(now.ours, as_it_is, -minded & now.theirs), where(now.may_double, doubled, ILLEGAL)

    def worth(self, prospect: Prospect, bid: Lanes) -> Lanes:
        """What a bid is worth, less its margin. One that would rather not be coinched is, half the time."""
        now, odds, no_trump = self.now, self._odds(prospect, bid), prospect.strain.equals(NO_TRUMP)
        plain = self._plain(prospect, bid, odds)
        price = (plain + minimum(plain, self._doubled(prospect, bid, odds, 1))).signed_shift(1)
        last_word = lanes(1) & (now.passes_left <= 2)  # partner will not speak again
        over_partner = where(prospect.strain.equals(strain_of(now.bid)), _RAISE, _TAKE_OUT)
        margin = self._margin(where(now.ours, over_partner, where(now.theirs, _OVERCALL, _OPEN) + last_word))
        legal = bid.any() & (~no_trump | self._model.rules[HAS_NO_TRUMP].any())
        return where(legal, price - margin - (self._model.habits[NO_TRUMP_MARGIN] & no_trump), ILLEGAL)

    def hope(self, prospect: Prospect) -> Lanes:
        """The points that our style would bid up to."""
        return prospect.total - choose(self._model.habits, CAUTION_ROW, self._style)

    @property
    def highest_level(self) -> Lanes:
        lowest, rules = self.now.lowest, self._model.rules
        return where(is_capot(lowest) | rules[JUMPS].none(), level_of(lowest), rules[MAX_BID])

    def call(self) -> Lanes:
        now, suit, no_trump = self.now, self.prospects[0], self.prospects[NO_TRUMP]
        for other in self.prospects[1:SUITS]:
            suit = _either(other.total > suit.total, other, suit)
        suit_worth, no_trump_worth = self.worth(suit, now.lowest), self.worth(no_trump, now.lowest)
        best, worth = _either(no_trump_worth > suit_worth, no_trump, suit), maximum(suit_worth, no_trump_worth)
        bid = now.lowest + maximum(minimum(_tens(self.hope(best)), self.highest_level) - level_of(now.lowest), 0)
        capot_worth = self.worth(best, now.lowest_capot)
        bid, worth = where(capot_worth > worth, now.lowest_capot, bid), maximum(capot_worth, worth)
        passing, doubling = self.pass_and_double
        call = where(doubling > passing, DOUBLE, PASS)
        return where(worth > maximum(passing, doubling), in_strain(bid, best.strain), call)
