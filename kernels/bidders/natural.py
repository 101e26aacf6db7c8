"""The natural bidder, who counts the hand and then follows their habits.

They misjudge a little each time, so each entry of the menu gets log-odds, in BITs. Amounts are in card points.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from kernels.auction.calls import CAPOT_LEVEL, is_capot, level_of, strain_of
from kernels.auction.habits import LEVEL, WHOLE, Habits, unpacked
from kernels.auction.rules import limits_in, room_in
from kernels.auction.state import Auction, manner_of
from kernels.bidders.counting import BIG_BONUS, TRICK, Count
from kernels.bidders.styles import BIT
from kernels.bidders.turn import Scratch, blocks_of
from kernels.deals.cards import NO_TRUMP, POT, STRAINS
from kernels.network.menu import BIDS_A_STRAIN, CAPOT_JUMPS, FIRST_BID, JUMPS
from kernels.network.model import Model, stake_of
from kernels.simd.lanes import Lanes, Mask, clamp, lanes, log2, maximum, minimum, where
from kernels.simd.tracing import Array, Block, Index, lane_code, repeat

# The log-odds that a card point is worth in each decision.
_BIDDING = 80  # whether to bid
_SHORT_TRUMPS = 200  # whether to name a suit with too few trumps
_OFF_THE_MARK = 56  # whether to bid another level than the one aimed at
_DOUBLING = 64  # whether to coinche

# The log-odds that a tenth of a losing trick is worth, in whether to bid capot.
_LOSER = 140

_NEVER = -64 * BIT

# Nobody stays further than this below their limit.
_MOST_HELD_BACK = 3 * LEVEL

# Restraint discounts the cards' worth above `_SAFE`. It counts `_SHYNESS` times against a bid that needs that worth.
_SAFE = 10 * LEVEL
_SHYNESS = 3

# A big bonus goes on top of an opening, even with poor cards: "eight and ten".
_OPENING = 80

# How much further anybody goes to outbid a contract that would lose the match.
_DESPERATION = 3 * LEVEL

# One time in this many, anybody passes a hand that is worth a bid.
_SILENCE = 128

# A coinche wants the level and the defence to add up to this.
_DANGER = 205

# Above the riskiest level a bid shows declarations, more and more surely, until it seems no worse than a middling one.
_RISKIEST = 130
_MIDDLING = 110

# One who holds a big bonus does not expect those to count, and sees the danger grow up to here.
_BEYOND_THE_CARDS = 180


class _Situation(NamedTuple):
    habits: Habits[Lanes]
    auction: Auction[Lanes]
    lowest: Lanes
    highest: Lanes
    lowest_capot: Lanes
    highest_capot: Lanes
    stretch: Lanes  # how far past their limit they would go to get a word in
    willing: Lanes  # the log-chance that they say what their hand is worth


def _restrained(cards: Lanes, habits: Habits[Lanes]) -> Lanes:
    return maximum(cards - _SAFE, 0) * habits.restraint >> WHOLE.bit_length() - 1


def _limit(count: Count[Lanes], habits: Habits[Lanes], is_no_trump: Mask) -> Lanes:
    """The highest bid that they would make with nobody to outbid."""
    in_support = habits.boldness.signed_shift(1) + habits.support
    cards = count.cards + where(count.supports.any(), in_support, habits.boldness + (habits.no_trump & is_no_trump))
    cards += maximum(_OPENING - cards, 0) * 3 >> 2 & (count.bonus >= BIG_BONUS)
    cards -= _restrained(cards, habits)
    # The last points of a deal are the hardest to take.
    return minimum(cards - (clamp(cards - 120, 0, 50) * 3 >> 3), 159) + count.bonus + count.partners_bonus


def _spread_over(
    jumps: Sequence[int], eagerness: Lanes, ends: tuple[Lanes, Lanes], aim: Lanes, limit: Lanes
) -> list[Lanes]:
    """The log-odds of each entry for one kind of bid. An entry stands for every level up to the next."""
    lowest, highest = ends
    found = []
    aim = clamp(aim, LEVEL * lowest, LEVEL * minimum(highest, lowest + jumps[-1]) + LEVEL // 2)
    for jump, following in pairwise([*jumps, jumps[-1] + 1]):
        level = LEVEL * minimum(lowest + jump, highest)
        last = LEVEL * (lowest + following - 1)
        off = maximum(maximum(level + LEVEL // 2 - aim, aim - last - LEVEL // 2), 0)
        found.append(eagerness - _OFF_THE_MARK * off - (_BIDDING * maximum(level - limit, 0) if jump else 0))
    return found


def _bids(now: _Situation, count: Count[Lanes], limit: Lanes) -> tuple[list[Lanes], Lanes, Lanes]:
    """One strain's entries, and how eager they are for a plain bid in it and for a capot."""
    habits = now.habits
    way = limit - LEVEL * now.lowest
    short = minimum(count.spare_trumps + habits.opening, 0)
    reluctance = count.reluctance - (habits.insistence & count.takes_out.any())
    reluctance += _SHYNESS * _restrained(LEVEL * now.lowest - count.bonus - count.partners_bonus, habits)
    plain = _BIDDING * (way + now.stretch - reluctance) + _SHORT_TRUMPS * short
    held_back = lanes(_MOST_HELD_BACK) & (count.bonus < BIG_BONUS)
    aim = LEVEL * now.lowest + maximum(maximum(way, 0) * habits.jump >> WHOLE.bit_length() - 1, way - held_back)
    # Nobody risks a capot for a match that a plain bid would win.
    spare = habits.boldness.signed_shift(2) + 2 - count.losers - (lanes(2 * TRICK) & (now.auction.our_need <= 2 * POT))
    capot_limit = LEVEL * CAPOT_LEVEL + count.bonus + count.partners_bonus
    to_outdo = maximum(plain, 0) & (now.lowest <= now.highest)
    capot = to_outdo + _LOSER * spare + _BIDDING * minimum(capot_limit - LEVEL * now.lowest_capot, 0)
    capot_ends = now.lowest_capot, now.highest_capot
    entries = _spread_over(JUMPS, plain + now.willing, (now.lowest, now.highest), aim, limit)
    return entries + _spread_over(CAPOT_JUMPS, capot + now.willing, capot_ends, capot_limit, capot_limit), plain, capot


def _doubling(now: _Situation, count: Count[Lanes], limit: Lanes) -> Lanes:
    """The log-odds of a coinche or a surcoinche, if the standing bid is in this strain."""
    bid = now.auction.bid
    readiness = now.habits.coinche
    level = LEVEL * level_of(bid)
    if_declared = maximum(2 * _RISKIEST - level, _MIDDLING)
    height = minimum(level, where(count.bonus >= BIG_BONUS, _BEYOND_THE_CARDS, if_declared))
    danger = height + (count.defence * 77 >> 6) - _DANGER
    doubt = where(is_capot(bid), where(count.stops_capot.any(), 25, -25), danger)
    return _DOUBLING * (where(now.auction.ours.any(), limit - level - 25, doubt) + readiness)


def _count_at(counts: Block, place: Index) -> Count[Lanes]:
    return Count(*(counts[place * len(Count._fields) + field] for field in range(len(Count._fields))))


@lane_code
def judge_naturally(model: Model[Array], scratch: Scratch[Array]) -> None:
    """Fill in the outputs, from the auctions, the menu and the counts."""
    at = blocks_of(scratch)
    auction = Auction.of(at.auctions)
    outputs = at.activity.outputs
    habits = unpacked(auction.seats[0].habits)
    stake = stake_of(auction, model)
    theirs = auction.bid.any() & auction.ours.none()
    loses_match = theirs & (stake + level_of(auction.bid) >= auction.their_need)
    can_win_match = theirs & (stake + POT >= auction.our_need)
    fight = habits.competition + where(loses_match, _DESPERATION, where(can_win_match, -15, 0))
    chance = where(manner_of(auction.seats[0]).bids.any(), habits.persistence * (_SILENCE // WHOLE), _SILENCE)
    speaks = clamp(chance, 1, _SILENCE - 1)
    stretch = where(auction.bid.any(), fight & theirs, habits.opening)
    willing, silent = (log2(times, BIT) - log2(_SILENCE, BIT) for times in (speaks, _SILENCE - speaks))
    now = _Situation(habits, auction, *room_in(auction, limits_in(model.limits)), stretch, willing)

    def consider(so_far: tuple[Lanes, Lanes], place: Index) -> tuple[Lanes, Lanes]:
        top, doubling = so_far
        first = place * BIDS_A_STRAIN + FIRST_BID
        count = _count_at(at.counts, place)
        strain = strain_of(at.menu[first])
        limit = _limit(count, habits, strain.equals(NO_TRUMP))
        entries, plain, capot = _bids(now, count, limit)
        for entry, odds in enumerate(entries):
            outputs[first + entry] = odds
        for eagerness, entry in ((plain, 0), (capot, len(JUMPS))):
            top = maximum(top, where(at.menu[first + entry] >= 0, eagerness, _NEVER))
        return top, where(strain.equals(strain_of(auction.bid)), _doubling(now, count, limit), doubling)

    top, doubling = repeat(consider, (lanes(_NEVER), lanes(_NEVER)), STRAINS)
    outputs[0] = passing = maximum(top + silent, 0)
    # A coinche that is due comes before any bid. One that costs nothing only takes the place of a pass.
    free = where(loses_match, passing + 2 * BIT + _DOUBLING // 4 * habits.coinche, _NEVER)
    outputs[1] = maximum(doubling + maximum(top, 0), free)
