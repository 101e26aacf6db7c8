"""Five natural bidders, who count their hands as people are taught to. The natural network imitates them.

They are there so that the sound player learns to bid with and against people who are not like it, and so
that a stranger's call has a reading. Their habits are chosen to span a real table's, and are not fitted.
Everything is counted in levels, and arrays have a row for each strain and a column for each auction.
"""

from typing import Any, NamedTuple

import numpy as np

from kernels.bidding.auction import CAPOT, CAPOT_LEVEL, DOUBLE, PASS, Auction, Seat, level_of, strain_of
from kernels.bidding.house_rules import HouseRules
from kernels.bidding.styles import NATURALS
from kernels.deals.cards import NO_TRUMP, STRAINS, SUITS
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
    "bold": Habits(caution=0.7, hurry=0.9, fight=1.2, trumps=4.0, patience=-1.0, silence=0.01),
    "quiet": Habits(caution=2.0, hurry=0.4, fight=-0.8, trumps=4.4, patience=3.0, silence=0.08),
}
assert tuple(HABITS) == NATURALS

_MOST_IN_CARDS = 16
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


def count_hands(hands: Words, bonus_table: Words) -> Count:
    padded, bonuses = columns(1, deals=len(hands)), columns(STRAINS, deals=len(hands))
    padded[0, : len(hands)] = hands
    _own_bonuses(padded, bonus_table, bonuses, len(hands))
    holdings = by_suit(hands)
    nine, ten, jack, king, ace = ((holdings >> bit & 1).astype(np.float32) for bit in (2, 3, 4, 6, 7))
    length, aces, tens, kings = np.bitwise_count(holdings), ace.sum(axis=0), ten.sum(axis=0), king.sum(axis=0)
    side_aces, side_tens = aces - ace, (ace * ten).sum(axis=0) - ace * ten
    trumps = 2.4 * jack + 1.4 * nine + 0.5 * ace + 1.05 * length
    raises = 2 * jack + nine + side_aces + np.clip(length - 2.0, -1, 2) * 0.7
    return Count(
        trumps=np.vstack([trumps, 2.3 * aces]),
        alone=np.vstack([4 + trumps + side_aces + 0.5 * side_tens, 3.4 + 2.9 * aces + tens + 0.3 * kings]),
        support=np.vstack([raises, 1.8 * aces + 0.5 * tens - 0.5]),
        defence=np.vstack([trumps + side_aces, 2.6 * aces + 0.8 * tens]),
        bonus=np.where(bonuses > 2, bonuses, 0.7 * bonuses)[:, : len(hands)],  # a terz is often beaten
        stops_capot=np.vstack([(jack > 0) | (nine * length >= 2), aces >= 2]),
    )


def _limits(habits: Habits, auction: Auction[Words], count: Count) -> Any:
    """The level to which each strain is worth bidding without a fight, or 0."""
    (first, last), (partners_first, partners_last) = _levels(auction.seats[0]), _levels(auction.seats[PARTNER])
    own = np.where(count.trumps >= habits.trumps, count.alone - habits.caution + count.bonus, 0)
    supports = (partners_first > 0) & ((first == 0) | (partners_first < first))
    supporting = (
        partners_first + count.support + count.bonus + (1.7 - habits.caution) + (last > 0) * (last < partners_last) / 2
    )
    raised = (partners_first > 0) & ~supports
    after_raise = count.alone - habits.caution + count.bonus + np.clip(partners_first - first, 1, 6) * 0.8 - 0.5
    return np.where(supports, supporting, np.where(raised, after_raise, own))


def natural_calls(
    habits: Habits, auction: Auction[Words], count: Count, rules: HouseRules, dice: np.random.Generator
) -> Words:
    size, standing, level = len(auction.bid), strain_of(auction.bid), level_of(auction.bid)
    each, ours = np.arange(size), auction.ours == 1
    theirs = (auction.bid != PASS) & ~ours
    misjudgement = dice.logistic(0, 0.35, size)
    limits = _limits(habits, auction, count) + misjudgement + dice.logistic(0, 0.25, (STRAINS, size))
    limits[NO_TRUMP] *= rules.no_trump
    # Partner is not taken out lightly, nobody raises their own bid, and a fit is preferred.
    raising_ourselves = _levels(auction.seats[0])[1] == level
    limits -= ours * np.where(standing == _STRAINS, 1.5 * raising_ourselves, 1.5)
    strain = (limits + 0.5 * (_levels(auction.seats[PARTNER])[0] > 0)).argmax(axis=0)
    limit, bonus = limits[strain, each], count.bonus[strain, each]

    stake = level * np.where(standing == NO_TRUMP, rules.no_trump_multiplier, rules.multiplier)
    last_stand = theirs & (stake + level >= auction.their_need)
    lowest = np.maximum(level + 1, rules.min_bid)
    may_bid = (auction.doubling == 0) & (limit + theirs * habits.fight + last_stand >= lowest)
    jump = np.maximum(limit - lowest, 0) * np.clip(habits.hurry + dice.logistic(0, 0.1, size), 0, 1.2) * rules.jumps
    plain = np.minimum(lowest + jump.astype(int), np.minimum(rules.max_bid, np.maximum(_MOST_IN_CARDS + bonus, lowest)))
    calls = np.where(may_bid & (plain >= lowest) & (auction.bid & CAPOT == 0), plain.astype(int) | strain << 8, PASS)

    capot = np.minimum(np.maximum(level + 1, CAPOT_LEVEL + bonus.astype(int)), rules.max_capot)
    slam = (limit - bonus >= _MOST_IN_CARDS - 0.2) & (count.alone[strain, each] >= 11)
    fits = (auction.doubling == 0) & (level < capot) & (capot <= CAPOT_LEVEL + bonus)
    calls = np.where(slam & fits, capot | strain << 8 | CAPOT, calls)

    # A bid beyond the cards shows declarations, and is no likelier to fail than a middling one.
    danger = np.where(level > _MOST_IN_CARDS, 12, level) + count.defence[standing, each] + misjudgement
    doubts = np.where(auction.bid & CAPOT, count.stops_capot[standing, each], danger >= 19.5 + habits.patience)
    free = last_stand & (calls == PASS) & (dice.random(size) < 0.7)
    coinches = theirs & (auction.doubling == 0) & (doubts | free)
    sure = (limits[standing, each] >= level + 2.5 + habits.patience) & (level <= _MOST_IN_CARDS + bonus)
    calls = np.where(coinches | ours & (auction.doubling == 1) & sure, DOUBLE, calls)
    return np.where(dice.random(size) < habits.silence, PASS, calls).astype(np.int32)
