"""Counts a hand as people are taught to, in card points, given what partner has bid."""

from collections.abc import Iterator, Sequence
from typing import Generic, NamedTuple

from kernels.auction.calls import CAPOT_LEVEL, level_of, strain_of
from kernels.auction.habits import LEVEL
from kernels.auction.state import Auction, Seat, manner_of
from kernels.deals.cards import EVERY_SUIT, NO_TRUMP, POT
from kernels.deals.declarations import belote, declarations
from kernels.play.view import PARTNER
from kernels.simd.arrays import Field
from kernels.simd.lanes import Lanes, Mask, Operand, always, clamp, lanes, maximum, popcount, where
from kernels.simd.tracing import Array

_NINE = 2
_TEN = 3
_JACK = 4
_KING = 6
_ACE = 7

# Losers are counted in these parts of a trick.
TRICK = 10

# A bidder stops this far below what they expect to take, and wants trumps that count this much to name a suit.
_MARGIN = 17
_LEAST_TRUMPS = 44

# What puts a bidder off a strain, or draws them to it.
_TAKING_PARTNER_OUT = 15
_THE_OPPONENTS_SUIT = 30
_A_FIT = 5

# People bid a bonus of this much at once. So a first bid beyond all the card points shows one.
BIG_BONUS = 100

# A partner who has bid something else has more than an average hand.
_PARTNER_HAS_BID = 4


class Count(NamedTuple, Generic[Field]):
    """What a natural player counts in a hand, for one strain."""

    cards: Field  # what is safe to bid on the side's cards
    bonus: Field
    partners_bonus: Field  # that their first bid in it has shown
    spare_trumps: Field  # beyond the least for a new suit; it may be negative
    supports: Field  # 1 if partner named the strain first
    takes_out: Field  # 1 if the side's bid stands in another
    reluctance: Field
    losers: Field  # that partner is not known to cover
    defence: Field  # against the opponents' bid in that strain
    stops_capot: Field


class _Holding(NamedTuple):
    """What the cards alone are worth in one strain."""

    trumps: Lanes
    alone: Lanes  # what the side can expect beside an average partner
    support: Lanes  # what the hand adds to partner's bid
    bonus: Lanes
    losers: Lanes
    defence: Lanes
    stops_capot: Mask


def _has(holding: Lanes, rank: int) -> Lanes:
    return holding >> rank & 1


def _how_many(hand: Lanes, rank: int) -> Lanes:
    return popcount(hand >> rank & EVERY_SUIT)


def _side_losers(holding: Lanes) -> Lanes:
    ace, ten, king = (_has(holding, rank) for rank in (_ACE, _TEN, _KING))
    masters = ace + (ace & ten) + (ace & ten & king)
    length = popcount(holding)
    return length - masters & (masters + length < 7)


def _declared(hand: Lanes, bonuses: Array, no_trump: bool) -> Lanes:
    tens = declarations(hand, bonuses, no_trump).total
    return tens * where(tens > 2, LEVEL, 7)  # a terz is often beaten


def _holdings(hand: Lanes, suits: Sequence[Lanes], bonuses: Array) -> Iterator[_Holding]:
    """What the hand holds in each suit as trumps, and then in no-trump."""
    aces, tens, kings = (_how_many(hand, rank) for rank in (_ACE, _TEN, _KING))
    guarded_tens = _how_many(hand & hand >> _ACE - _TEN, _TEN)
    declared = _declared(hand, bonuses, False)
    holdings = [hand.byte(suit) for suit in suits]
    losers = list(map(_side_losers, holdings))
    all_losers = sum(losers, lanes(0))
    for holding, as_side_suit in zip(holdings, losers, strict=True):
        jack, nine, ace, ten = (_has(holding, rank) for rank in (_JACK, _NINE, _ACE, _TEN))
        length = popcount(holding)
        side_aces = aces - ace
        trumps = 25 * jack + 15 * nine + 6 * ace + 10 * length
        trump_losers = 2 * (1 - jack) + (1 - nine & (length < 6)) + maximum(5 - length - (nine & ace), 0)
        yield _Holding(
            trumps=trumps,
            alone=40 + trumps + 10 * side_aces + 5 * (guarded_tens - (ace & ten)),
            support=17 * jack + 9 * nine + 9 * side_aces + 6 * clamp(length - 2, -1, 2),
            bonus=declared + LEVEL * belote(holding, bonuses, 0),
            losers=TRICK * (all_losers - as_side_suit + trump_losers),
            defence=trumps + 10 * side_aces,
            stops_capot=jack.any() | nine.any() & (length >= 2),
        )
    yield _Holding(
        trumps=23 * aces,
        alone=34 + 29 * aces + 10 * tens + 3 * kings,
        support=15 * aces + 4 * tens - 4,
        bonus=_declared(hand, bonuses, True),
        losers=TRICK * all_losers + (lanes(TRICK // 2) & (aces < 4)),
        defence=26 * aces + 8 * tens,
        stops_capot=aces >= 2,
    )


def _levels(seat: Seat[Lanes], strain: Operand) -> tuple[Lanes, Lanes]:
    """The first and the last that they bid in it."""
    if isinstance(strain, int):
        return seat.no_trump_levels.byte(0), seat.no_trump_levels.byte(1)
    return seat.first_levels.byte(strain), seat.last_levels.byte(strain)


def _count(holding: _Holding, auction: Auction[Lanes], strain: Operand) -> Count[Lanes]:
    (first, last), (left, _), (partners_first, partners_last), (right, _) = (
        _levels(seat, strain) for seat in auction.seats
    )
    fit = partners_first.any()
    is_new = (first | partners_first).none()
    supports = fit & (first.none() | (partners_first < first))
    partner_has_bid = manner_of(auction.seats[PARTNER]).bids.any()
    from_partner = where(fit, 7 * clamp(partners_first - first, 1, 6) - 5, lanes(_PARTNER_HAS_BID) & partner_has_bid)
    partners_bonus = lanes(BIG_BONUS) & supports & (partners_first >= POT) & (partners_first < CAPOT_LEVEL)
    raised_again = last.any() & (partners_last > last)
    in_support = LEVEL * partners_first - partners_bonus + holding.support + (lanes(5) & raised_again)
    takes_out = auction.ours.any() & strain_of(auction.bid).differs(strain)
    raises_own_bid = auction.ours.any() & last.equals(level_of(auction.bid))
    is_theirs = is_new & (left | right).any() & always(not isinstance(strain, int))
    covered = clamp(partners_first - maximum(first, 8), 0, 4) * TRICK >> 3
    return Count(
        cards=where(supports, in_support, holding.alone - _MARGIN + from_partner),
        bonus=holding.bonus,
        partners_bonus=partners_bonus,
        spare_trumps=where(is_new, holding.trumps - _LEAST_TRUMPS, _LEAST_TRUMPS),
        supports=lanes(1) & supports,
        takes_out=lanes(1) & takes_out,
        reluctance=where(takes_out | raises_own_bid, _TAKING_PARTNER_OUT, lanes(-_A_FIT) & fit & auction.ours.none())
        + (lanes(_THE_OPPONENTS_SUIT) & is_theirs),
        losers=holding.losers - covered,
        defence=holding.defence,
        stops_capot=lanes(1) & holding.stops_capot,
    )


def counts(auction: Auction[Lanes], suits: Sequence[Lanes], bonuses: Array) -> Iterator[Count[Lanes]]:
    """The count of the hand on turn, in each of the suits and then in no-trump."""
    strains: list[Operand] = [*suits, NO_TRUMP]
    for holding, strain in zip(_holdings(auction.seats[0].hand, suits, bonuses), strains, strict=True):
        yield _count(holding, auction, strain)
