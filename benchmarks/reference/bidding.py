"""The model's turn to speak, for one hand, in plain integers: its menu, its inputs, its outputs and their chances."""

import math
from collections.abc import Collection, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from advisor.analysis.encoding import house_rules
from advisor.game.auction import Auction
from advisor.game.calls import Bid, Call, Word
from advisor.game.cards import RANKS, SUITS, Card, Strain
from advisor.game.play import strength
from advisor.game.seats import SEATS
from benchmarks.reference.bonuses import declarations
from benchmarks.reference.natural import kinds_of, log_odds
from kernels.auction.state import NO_MATCH
from kernels.bidders.players import STRANGERS, Player, Table
from kernels.bidders.styles import HALVINGS_A_POINT, LAPSE_CHANCE
from kernels.network.layers import Layer
from kernels.network.menu import CAPOT_JUMPS, JUMPS
from kernels.network.model import Weights

ONE = 256


def suit_order(hand: Collection[Card], auction: Auction, ties: Sequence[Strain] = SUITS) -> list[Strain]:
    """The later of two equal holdings in `ties` comes first."""
    named = [call.strain for call in auction.calls if isinstance(call, Bid) and call.strain in SUITS]

    def merit(suit: Strain) -> tuple[int, list[int], int]:
        held = [card for card in hand if card.suit is suit]
        count = len(held) + 2 * (Card("J", suit) in held) + (Card("9", suit) in held)
        return count, sorted((strength(card, suit) for card in held), reverse=True), ties.index(suit)

    return list(dict.fromkeys([*named, *sorted(SUITS, key=merit, reverse=True)]))


def menu(auction: Auction, suits: Sequence[Strain]) -> list[Call | None]:
    """None for an output that stands for no legal call."""
    entries: list[Call | None] = [Word.PASS, next(iter(auction.legal_words()[1:]), None)]
    legal = auction.legal_bids()
    for strain in (*suits, Strain.NT):
        for capot, jumps in ((False, JUMPS), (True, CAPOT_JUMPS)):
            ladder = [bid for bid in legal if (bid.strain, bid.capot) == (strain, capot)]
            for jump in jumps:
                bid = ladder[min(jump, len(ladder) - 1)] if ladder else None
                entries.append(None if bid in entries else bid)
    return entries


def _ramp(value: int, start: int, end: int) -> int:
    return min(max(value - start, 0), end - start) * (ONE * ONE // (end - start)) // ONE


def _height(level: int) -> int:
    return (min(level, 48) - 7) * 51 if level else 0


def _hand_inputs(hand: Collection[Card], auction: Auction, suits: Sequence[Strain]) -> list[int]:
    rules = auction.rules
    inputs = []
    for suit in suits:
        ranks = {card.rank for card in hand if card.suit is suit}
        inputs += [ONE * (rank in ranks) for rank in RANKS] + [(len(ranks) - 2) * 128]
        inputs += [ONE * truth for truth in (not ranks, ranks >= {"J", "9"}, ranks >= {"A", "10"})]
        inputs.append(min(rules.belote // 10, 8) * 128 * (ranks >= {"K", "Q"}))
    held = [declarations(hand, strain, rules) for strain in (Strain.S, Strain.NT)]
    value, _is_carre, rank, *_rest = max(held[0], default=(0, False, 0, False, 0))
    totals = [min(sum(worth for *_rest, worth in each) // 10, 40) * 51 for each in held]
    return [*inputs, *totals, _ramp(value // 10, 0, 5), rank * 32]


def _said(auction: Auction, seat: int, suits: Sequence[Strain]) -> list[int]:
    calls = auction.calls[seat::SEATS]
    inputs = []
    jump = 0
    bids = [call for call in calls if isinstance(call, Bid)]
    for strain in (*suits, Strain.NT):
        levels = [bid.level for bid in bids if bid.strain is strain] or [0]
        inputs += [ONE * bool(levels[0]), _height(levels[0]), _height(levels[-1])]
    if bids:
        before = Auction.of(auction.calls[: auction.calls.index(bids[-1])], auction.rules).bid
        jump = bids[-1].level - (before.level + 1 if before else auction.rules.min_bid)
    passes = (calls[:1] == (Word.PASS,), calls[-1:] == (Word.PASS,))
    return [*inputs, min(jump, 8) * 128, min(len(bids), 4) * 128, *(ONE * passed for passed in passes)]


def inputs(
    hand: Collection[Card],
    auction: Auction,
    suits: Sequence[Strain],
    needs: Sequence[int] = (NO_MATCH, NO_MATCH),
    table: Table = STRANGERS,
) -> list[int]:
    """`needs` are those of the side on turn, and of the other."""
    rules = auction.rules
    bid = auction.bid
    turn = len(auction.calls)
    lowest = bid.level + 1 if bid else rules.min_bid
    left = auction.passes_left
    found = _hand_inputs(hand, auction, suits)
    for later in range(SEATS):
        found += _said(auction, (turn + later) % SEATS, suits)
    found += [ONE * (bid is not None and bid.strain is strain) for strain in (*suits, Strain.NT)]
    found += [ONE * auction.ours, ONE * (bid is not None and not auction.ours), _height(lowest)]
    found += [_ramp(lowest, *ends) for ends in ((10, 12), (12, 14), (14, 17), (17, 25))]
    flags = (bid and bid.capot, auction.doubling, left <= 1, left <= 2, lowest > rules.max_bid)
    found += [*(ONE * bool(flag) for flag in flags), _ramp(lowest - rules.max_bid, -4, 0)]
    found += [ONE * (turn % SEATS == seat) for seat in range(SEATS)]
    found += [ONE - _ramp(need, *ends) for need in needs for ends in ((0, 10), (10, 24), (24, 48), (48, 110))]
    found += [4 * min(max(needs[1] - needs[0], -128), 128), ONE * (needs[0] < NO_MATCH)]
    declarers, defenders = needs if auction.ours else needs[::-1]
    gains = (bid.level - declarers, 16 - defenders) if bid else ()
    found += [_ramp(rules.stake(bid, auction.doubling) + gain, -6, 0) for gain in gains] if bid else [0, 0]
    for later in range(1, SEATS):
        found += [8 * byte for byte in table[(turn + later) % SEATS].reputation().view(np.int8)[:11].tolist()]
    return found + house_rules(rules).as_inputs(ONE)


def outputs(layers: Sequence[Layer], given: Sequence[int]) -> NDArray[np.int64]:
    values = np.array(given, np.int64)
    for layer in layers:
        sums: NDArray[np.int64] = (values @ layer.weights + layer.biases) >> layer.shifts
        values = np.clip(sums, 0, 255)
    return sums


def merits(found: NDArray[np.int64], entries: Sequence[Call | None]) -> dict[Call, int]:
    """From the network's outputs, in 64ths of a point: a fifth is the worth as the last call."""
    values, if_last = (
        {entry: int(value) for entry, value in zip(entries, half, strict=False) if entry} for half in np.split(found, 2)
    )
    values = {call: value + (if_last[call] - value) * 51 // 256 for call, value in values.items()}
    highest = max(if_last.values())
    losses = {call: highest - own for call, own in if_last.items() if call is not Word.PASS or highest > 10 * 64}
    deceptive = {call: loss for call, loss in losses.items() if loss > 10 * 64}
    best = max(value for call, value in values.items() if call not in deceptive)
    return {call: min(value, best - deceptive.get(call, 0)) for call, value in values.items()}


def _chance(call: Call, values: Mapping[Call, int], halvings_a_unit: float | None) -> float:
    """Without `halvings_a_unit`, in a lapse. Kernels only approximate these powers."""
    losses = {entry: max(values.values()) - value for entry, value in values.items()}
    odds = {
        entry: 2 ** (-loss * halvings_a_unit) if halvings_a_unit else max((1 + loss / 640) ** -4, 2**-24)
        for entry, loss in losses.items()
    }
    return odds[call] / math.fsum(odds.values())


def lapse_chance(
    weights: Weights,
    hand: Collection[Card],
    auction: Auction,
    suits: Sequence[Strain],
    call: Call,
    needs: Sequence[int],
) -> float:
    found = outputs(weights, inputs(hand, auction, suits, needs))
    return _chance(call, merits(found, menu(auction, suits)), None)


def chances(weights: Weights, player: Player, hand: Collection[Card], auction: Auction, call: Call) -> list[float]:
    """That a player of each kind makes a call that is on the menu, among strangers."""
    entries = menu(auction, suits := suit_order(hand, auction))
    sound = merits(outputs(weights, inputs(hand, auction, suits)), entries)
    by_kind = [_chance(call, log_odds(habits, hand, auction, entries), 1 / ONE) for habits in kinds_of(player)]
    by_kind.append(_chance(call, sound, HALVINGS_A_POINT / 64))
    lapse = _chance(call, sound, None)
    return [(1 - LAPSE_CHANCE) * own + LAPSE_CHANCE * lapse for own in by_kind]
