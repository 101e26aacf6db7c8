"""Five natural bidders, who count their hands as people are taught to. The natural network imitates them.

They are there so that the sound player learns to bid with and against people who are not like it, and so
that a stranger's call has a reading. Their habits are chosen to span a real table's, and are not fitted.
Everything is counted in levels, and arrays have a row for each strain and a column for each auction.
"""

from typing import Any, NamedTuple

import numpy as np

from kernels.bidding.auction import CAPOT, CAPOT_LEVEL, DOUBLE, PASS, Auction, Manner, Seat, level_of, strain_of
from kernels.bidding.house_rules import HouseRules
from kernels.bidding.styles import NATURALS
from kernels.deals.cards import NO_TRUMP, SEATS, STRAINS, SUITS
from kernels.deals.declarations import belote, declarations
from kernels.play.view import PARTNER
from kernels.simd.arrays import Words, columns
from kernels.simd.cache import uncached_kernel
from kernels.simd.cpu import WIDTH
from kernels.simd.tracing import Array, Index, lane_code


class Habits(NamedTuple):
    caution: float  # how far below what they expect to take they stop
    hurry: float  # the share of the way to that limit that they go at once
    fight: float  # how much further they go to outbid the opponents
    trumps: float  # the least that a new suit must count
    patience: float  # how much more than usual they want for a coinche
    silence: float  # the chance that they pass, whatever they hold


HABITS = {
    "cautious": Habits(caution=2.4, hurry=1.0, fight=0.0, trumps=4.4, patience=1.5, silence=0.02),
    "counting": Habits(caution=1.7, hurry=0.9, fight=0.7, trumps=4.4, patience=0.0, silence=0.01),
    "creeping": Habits(caution=1.7, hurry=0.2, fight=1.5, trumps=4.1, patience=0.5, silence=0.01),
    "bold": Habits(caution=1.0, hurry=0.9, fight=1.2, trumps=4.0, patience=-1.0, silence=0.01),
    "quiet": Habits(caution=2.0, hurry=0.4, fight=-0.8, trumps=4.4, patience=3.0, silence=0.08),
}
assert tuple(HABITS) == NATURALS

_POT = 16

# Having declined to open, a player does not think better of the hand a round later.
_TOO_WEAK_TO_OPEN = 7.0
_PASSED_FIRST = 8 * Manner._fields.index("passed_first")
_STRAINS = np.arange(STRAINS)[:, None]


@lane_code
def _bonus_block(hands: Array, table: Array, bonuses: Array, first: Index) -> None:
    hand = hands.block(first)[0]
    for suit in range(SUITS):
        bonuses.block(first)[suit] = declarations(hand, table, False).total + belote(hand, table, suit)
    bonuses.block(first)[NO_TRUMP] = declarations(hand, table, True).total


@uncached_kernel
def _own_bonuses(hands: Words, table: Words, bonuses: Words, count: int) -> None:
    for first in range(0, count, WIDTH):
        _bonus_block(hands, table, bonuses, first)


def by_suit(word: Words) -> Any:
    return word >> 8 * _STRAINS[:SUITS] & 0xFF


def _levels(seat: Seat[Words]) -> tuple[Any, Any]:
    """The first and the last."""
    return (
        np.vstack([by_suit(seat.first_levels), seat.no_trump_levels & 0xFF]),
        np.vstack([by_suit(seat.last_levels), seat.no_trump_levels >> 8]),
    )


class Count(NamedTuple):
    trumps: Any  # the holding alone; in no-trump, the aces
    alone: Any  # what the side can expect beside an average partner
    support: Any  # what the hand adds to partner's bid
    defence: Any
    bonus: Any
    stops_capot: Any
    losers: Any  # the tricks that partner must cover for a capot


def count_hands(hands: Words, bonus_table: Words) -> Count:
    padded, bonuses = columns(1, deals=len(hands)), columns(STRAINS, deals=len(hands))
    padded[0, : len(hands)] = hands
    _own_bonuses(padded, bonus_table, bonuses, len(hands))
    holdings = by_suit(hands)
    nine, ten, jack, king, ace = ((holdings >> bit & 1).astype(np.float32) for bit in (2, 3, 4, 6, 7))
    length, aces, tens, kings = (
        np.bitwise_count(holdings).astype(int),
        ace.sum(axis=0),
        ten.sum(axis=0),
        king.sum(axis=0),
    )
    side_aces, side_tens = aces - ace, (ace * ten).sum(axis=0) - ace * ten
    trumps = 2.4 * jack + 1.4 * nine + 0.5 * ace + 1.05 * length
    raises = 2 * jack + nine + side_aces + np.clip(length - 2.0, -1, 2) * 0.7
    masters = ace * (1 + ten * (1 + king))
    losers = np.where(masters + length >= 7, 0, length - masters)
    trump_losers = 2 * (1 - jack) + (1 - nine) * (length < 6) + np.maximum(5 - length - nine * ace, 0)
    return Count(
        trumps=np.vstack([trumps, 2.3 * aces]),
        alone=np.vstack([4 + trumps + side_aces + 0.5 * side_tens, 3.4 + 2.9 * aces + tens + 0.3 * kings]),
        support=np.vstack([raises, 1.8 * aces + 0.5 * tens - 0.5]),
        defence=np.vstack([trumps + side_aces, 2.6 * aces + 0.8 * tens]),
        bonus=np.where(bonuses > 2, bonuses, 0.7 * bonuses)[:, : len(hands)],  # a terz is often beaten
        stops_capot=np.vstack([(jack > 0) | (nine * length >= 2), aces >= 2]),
        losers=np.vstack([losers.sum(axis=0) - losers + trump_losers, losers.sum(axis=0) + (aces < 4) / 2]),
    )


def _declined_to_open(auction: Auction[Words]) -> Any:
    """Whether the player's first call was a pass, with no bid before it."""
    place = auction.turn % SEATS
    return np.all(
        [(earlier > place) | (auction.seats[-earlier].manner >> _PASSED_FIRST & 1 == 1) for earlier in range(SEATS)],
        axis=0,
    )


def _limits(habits: Habits, auction: Auction[Words], count: Count) -> Any:
    """The level to which each strain is worth bidding without a fight, or 0."""
    (first, last), (partners_first, partners_last) = _levels(auction.seats[0]), _levels(auction.seats[PARTNER])
    own = count.alone - habits.caution
    after_raise = own + 0.7 * np.clip(partners_first - first, 1, 6) - 0.5
    raised_again = (last > 0) & (partners_last > last)
    supporting = partners_first + 0.85 * count.support + (1.7 - habits.caution + raised_again) / 2
    supports = (first == 0) | (partners_first < first)
    own = np.where(_declined_to_open(auction), np.minimum(own, _TOO_WEAK_TO_OPEN - count.bonus), own)
    cards = np.where(
        partners_first > 0, np.where(supports, supporting, after_raise), own * (count.trumps >= habits.trumps)
    )
    # The last points of a deal are the hardest to take.
    return np.where(cards > 0, cards - 0.35 * np.clip(cards - 12, 0, 5) + count.bonus, 0)


class _Thinking:
    """One bidder's view of many auctions, each with its own misjudgement."""

    def __init__(
        self, habits: Habits, auction: Auction[Words], count: Count, rules: HouseRules, dice: np.random.Generator
    ) -> None:
        self._habits, self._auction, self._count, self._rules, self._dice = habits, auction, count, rules, dice
        self._size, self._level = len(auction.bid), level_of(auction.bid)
        self._standing, self._ours = (strain_of(auction.bid), np.arange(self._size)), auction.ours == 1
        self._theirs = (auction.bid != PASS) & ~self._ours
        self._mood = dice.logistic(0, 0.35, self._size)
        self._limits = _limits(habits, auction, count) + self._mood + dice.logistic(0, 0.25, (STRAINS, self._size))
        self._limits[NO_TRUMP] *= rules.no_trump
        stake = self._level * np.where(self._standing[0] == NO_TRUMP, rules.no_trump_multiplier, rules.multiplier)
        self._loses_match = self._theirs & (stake + self._level >= auction.their_need)
        self._can_win_match = self._theirs & (stake + _POT >= auction.our_need)

    def bids(self) -> Any:
        habits, rules, level, (own, partner) = self._habits, self._rules, self._level, self._auction.seats[::PARTNER]
        # Partner is not taken out lightly, nobody raises their own bid, and a fit is preferred.
        in_own_bid = _levels(own)[1] == level
        limits = self._limits - 1.5 * self._ours * ((self._standing[0] != _STRAINS) | in_own_bid)
        partners_level = _levels(partner)[0]
        chosen = (limits + 0.5 * (partners_level > 0)).argmax(axis=0), np.arange(self._size)
        limit, bonus, lowest = (
            limits[chosen],
            self._count.bonus[chosen].astype(int),
            np.maximum(level + 1, rules.min_bid),
        )
        fight = np.where(self._loses_match, habits.fight + 1, np.where(self._can_win_match, -1.5, habits.fight))
        hurry = np.clip(habits.hurry + self._dice.logistic(0, 0.1, self._size), 0, 1.2) * rules.jumps
        plain = lowest + (np.maximum(limit - lowest, 0) * hurry).astype(int)
        plain = np.minimum(plain, np.clip(_POT + bonus, np.minimum(lowest, rules.max_bid), rules.max_bid))
        wanted = (limit + self._theirs * fight >= lowest) & (plain >= lowest) & (self._auction.bid & CAPOT == 0)
        covered = np.clip(partners_level[chosen] - np.maximum(_levels(own)[0][chosen], 8), 0, 4) / 8
        capot = np.minimum(CAPOT_LEVEL + bonus, rules.max_capot)
        slam = (self._count.losers[chosen] <= covered + self._mood / 3 + 0.7 - habits.caution / 5) & (level < capot)
        slam &= (limit > 0) & (self._count.alone[chosen] >= 12) & (self._auction.our_need > 2 * _POT)
        bids = np.where(slam, capot | CAPOT, plain) | chosen[0] << 8
        return np.where((slam | wanted) & (self._auction.doubling == 0), bids, PASS)

    def doubles(self, passing: Any) -> Any:
        count, level, standing, patience = self._count, self._level, self._standing, self._habits.patience
        # A bid beyond the cards shows declarations, and is no likelier to fail than a middling one.
        danger = np.where(level > _POT, 11, np.minimum(level, 13)) + 1.2 * count.defence[standing] + self._mood
        doubts = np.where(self._auction.bid & CAPOT, count.stops_capot[standing], danger >= 20.5 + patience)
        nothing_to_lose = self._loses_match & passing & (self._dice.random(self._size) < 0.7)
        coinches = self._theirs & (self._auction.doubling == 0) & (doubts | nothing_to_lose)
        sure = (self._limits[standing] >= level + 2.5 + patience) & (level <= _POT + count.bonus[standing])
        return coinches | self._ours & (self._auction.doubling == 1) & sure


def natural_calls(
    habits: Habits, auction: Auction[Words], count: Count, rules: HouseRules, dice: np.random.Generator
) -> Words:
    thinking = _Thinking(habits, auction, count, rules, dice)
    bids = thinking.bids()
    calls = np.where(thinking.doubles(bids == PASS), DOUBLE, bids)
    return np.where(dice.random(len(calls)) < habits.silence, PASS, calls).astype(np.int32)
