"""The natural bidder, for one hand, in plain integers. Amounts are in card points, and log-odds in 256ths of a bit."""

import math
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from advisor.game.auction import Auction
from advisor.game.calls import Bid, Call, Word
from advisor.game.cards import SUITS, Card, Strain
from advisor.game.seats import SEATS
from benchmarks.reference.bonuses import declarations
from kernels.auction.habits import Habits
from kernels.auction.state import NO_MATCH
from kernels.bidders.players import SOUND_KIND, Player
from kernels.network.menu import BIDS_A_STRAIN, CAPOT_JUMPS, FIRST_BID, JUMPS

_NEVER = -64 * 256


def kinds_of(player: Player) -> list[Habits[int]]:
    packed = player.characters(np.arange(SOUND_KIND))[:, 1:].copy()
    return [Habits(*row[: len(Habits._fields)]) for row in packed.view(np.int8).tolist()]


def _clamp(value: int, low: int, high: int) -> int:
    return min(max(value, low), high)


def _log2(number: int) -> int:
    """Straight between whole bits."""
    whole = number.bit_length() - 1
    return 256 * whole + math.floor(256 * (number / (1 << whole) - 1))


class _Cards(NamedTuple):
    trumps: int
    alone: int
    support: int
    losers: int
    defence: int
    stops_capot: bool


def _cards(hand: Collection[Card], strain: Strain) -> _Cards:
    held = {suit: {card.rank for card in hand if card.suit is suit} for suit in SUITS}
    trumps = held.pop(strain, set())
    aces, tens, kings = (sum(rank in ranks for ranks in held.values()) for rank in ("A", "10", "K"))
    losers = 0
    for ranks in held.values():
        masters = next(place for place, rank in enumerate(("A", "10", "K", "")) if rank not in ranks)
        losers += (len(ranks) - masters) * (len(ranks) + masters < 7)
    if strain is Strain.NT:
        alone = 34 + 29 * aces + 10 * tens + 3 * kings
        support = 15 * aces + 4 * tens - 4
        return _Cards(23 * aces, alone, support, 10 * losers + 5 * (aces < 4), 26 * aces + 8 * tens, aces >= 2)
    jack, nine, ace = (rank in trumps for rank in ("J", "9", "A"))
    length = len(trumps)
    count = 25 * jack + 15 * nine + 6 * ace + 10 * length
    alone = 40 + count + 10 * aces + 5 * sum(ranks >= {"A", "10"} for ranks in held.values())
    support = 17 * jack + 9 * nine + 9 * aces + 6 * _clamp(length - 2, -1, 2)
    losers += 2 * (not jack) + (not nine and length < 6) + max(5 - length - (nine and ace), 0)
    return _Cards(count, alone, support, 10 * losers, count + 10 * aces, jack or (nine and length > 1))


def _bonus(hand: Collection[Card], strain: Strain, auction: Auction) -> int:
    declared = sum(worth for *_rest, worth in declarations(hand, strain, auction.rules))
    has_belote = strain in SUITS and Card("K", strain) in hand and Card("Q", strain) in hand
    return (declared if declared > 20 else declared * 7 // 10) + auction.rules.belote * has_belote


def _bids_by(auction: Auction, later: int) -> list[Bid]:
    return [call for call in auction.calls[(auction.seat + later) % SEATS :: SEATS] if isinstance(call, Bid)]


def _restrained(points: int, habits: Habits[int]) -> int:
    return max(points - 100, 0) * habits.restraint // 64


class _View(NamedTuple):
    limit: int
    bonus: int
    partners_bonus: int
    eagerness: int  # for a plain bid, apart from how far it is within the limit
    losers: int


def _view(habits: Habits[int], hand: Collection[Card], auction: Auction, strain: Strain) -> _View:
    own, left, partners, right = (
        [bid.level for bid in _bids_by(auction, later) if bid.strain is strain] for later in range(SEATS)
    )
    cards = _cards(hand, strain)
    is_new = not (own or partners)
    shown = 0
    if partners and (not own or partners[0] < own[0]):
        raised_again = bool(own) and partners[-1] > own[-1]
        shown = 100 * (16 <= partners[0] < 25)
        points = 10 * partners[0] - shown + cards.support + 5 * raised_again + habits.boldness // 2 + habits.support
    else:
        points = cards.alone - 17 + habits.boldness + habits.no_trump * (strain is Strain.NT)
        points += 7 * _clamp(partners[0] - own[0], 1, 6) - 5 if partners else 4 * bool(_bids_by(auction, 2))
    reluctance = 30 * bool(is_new and (left or right) and strain in SUITS)
    if not (auction.ours and auction.bid):
        reluctance -= 5 * bool(partners)
    elif auction.bid.strain is not strain:
        reluctance += 15 - habits.insistence
    elif own[-1:] == [auction.bid.level]:
        reluctance += 15
    short = min((cards.trumps - 44 if is_new else 44) + habits.opening, 0)
    covered = _clamp(partners[0] - max(own[0] if own else 0, 8), 0, 4) * 10 // 8 if partners else 0
    if (bonus := _bonus(hand, strain, auction)) >= 100:
        points += max(80 - points, 0) * 3 // 4
    points -= _restrained(points, habits)
    limit = min(points - _clamp(points - 120, 0, 50) * 3 // 8, 159) + bonus + shown
    return _View(limit, bonus, shown, 200 * short - 80 * reluctance, cards.losers - covered)


def _ladder(jumps: Sequence[int], bids: Sequence[Call | None], aim: int, limit: int) -> dict[Call, int]:
    """What each bid of one kind loses by its level."""
    legal = [bid for bid in bids if isinstance(bid, Bid)]
    found = dict[Call, int]()
    for bid, following in zip(legal, [*jumps[1:], jumps[-1] + 1], strict=False):
        aim = _clamp(aim, 10 * legal[0].level, 10 * legal[-1].level + 5)
        off = max(10 * bid.level + 5 - aim, aim + 5 - 10 * (legal[0].level + following), 0)
        found[bid] = -56 * off - 80 * max(10 * bid.level - limit, 0) * (bid != legal[0])
    return found


def log_odds(
    habits: Habits[int],
    hand: Collection[Card],
    auction: Auction,
    entries: Sequence[Call | None],
    needs: Sequence[int] = (NO_MATCH, NO_MATCH),
) -> dict[Call, int]:
    """For each legal entry of the menu. `needs` are those of the side on turn, and of the other."""
    bid = auction.bid
    rules = auction.rules
    found = dict[Call, int]()
    top = _NEVER
    loses_match = False
    stretch = 0 if bid else habits.opening
    if bid and not auction.ours:
        stake = rules.stake(bid, auction.doubling)
        loses_match = stake + bid.level >= needs[1]
        stretch = habits.competition + (30 if loses_match else -15 * (stake + 16 >= needs[0]))
    speaks = _clamp(2 * habits.persistence if _bids_by(auction, 0) else 128, 1, 127)
    lowest = bid.level + 1 if bid else rules.min_bid
    for first in range(FIRST_BID, len(entries), BIDS_A_STRAIN):
        plain = entries[first : first + len(JUMPS)]
        capots = entries[first + len(JUMPS) : first + BIDS_A_STRAIN]
        if not isinstance(any_bid := plain[0] or capots[0], Bid):
            continue
        view = _view(habits, hand, auction, any_bid.strain)
        way = view.limit - 10 * lowest
        capot_limit = 250 + view.bonus + view.partners_bonus
        shyness = 3 * _restrained(10 * lowest - view.bonus - view.partners_bonus, habits)
        eagerness = view.eagerness + 80 * (way + stretch - shyness)
        spare = habits.boldness // 4 + 2 - view.losers - 20 * (needs[0] <= 32)
        to_outdo = max(eagerness, 0) if plain[0] else 0
        for_capot = to_outdo + 140 * spare + 80 * min(capot_limit - 10 * max(lowest, 25), 0)
        aim = 10 * lowest + max(max(way, 0) * habits.jump // 64, way - 30 * (view.bonus < 100))
        ladders = _ladder(JUMPS, plain, aim, view.limit), _ladder(CAPOT_JUMPS, capots, capot_limit, capot_limit)
        for ladder, keen in zip(ladders, (eagerness, for_capot), strict=True):
            found |= {call: keen + _log2(speaks) - _log2(128) + off for call, off in ladder.items()}
            top = max(top, keen) if ladder else top
    found[Word.PASS] = max(top + _log2(128 - speaks) - _log2(128), 0)
    if bid and (double := entries[1]):
        cards = _cards(hand, bid.strain)
        level = 10 * bid.level
        ceiling = 180 if _bonus(hand, bid.strain, auction) >= 100 else max(260 - level, 110)
        doubt = min(level, ceiling) + cards.defence * 77 // 64 - 205
        if auction.ours:
            doubt = _view(habits, hand, auction, bid.strain).limit - level - 25
        elif bid.capot:
            doubt = 25 if cards.stops_capot else -25
        free = found[Word.PASS] + 512 + 16 * habits.coinche if loses_match else _NEVER
        found[double] = max(64 * (doubt + habits.coinche) + max(top, 0), free)
    return found
