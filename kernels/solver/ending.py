"""Plays an ending out in many layouts at once, for a player who cannot tell them apart.

The other three see all hands and play perfectly. We choose one card for all the layouts in which we have seen the same
cards played, as the αμ search for bridge does. A layout that has no such companion left is solved with open hands.
"""

from typing import NamedTuple

import numpy as np

from kernels.deals.cards import SEATS
from kernels.simd.arrays import Sums
from kernels.simd.compiled import kernel, step
from kernels.solver.layouts import Board, after, legal_cards, perfect_card, result_of, turn_of, value_of
from kernels.solver.rules import distinct, strongest
from kernels.solver.search import Solver
from kernels.stopping import check_stop

_HAND_SIZE = 8

# Added to the payoff of a card that wins the contract in every layout, so that no sure thing is gambled away.
_SURE = 1 << 60
_TRIED = -(1 << 62)


class Layouts(NamedTuple):
    """Each field has a row for each, or for each kind."""

    hands: Sums  # by seat, as dealt
    weights: Sums
    kinds: Sums  # those with the same bonuses are of one kind
    payoffs: Sums  # to us, by kind and result
    wins_contract: Sums  # likewise: 1 if our side does


class Lines(NamedTuple):
    values: Sums  # by layout
    cards: Sums  # by layout, the cards that follow ours, until it was solved with open hands. Then come zeros


class _Scratch(NamedTuple):
    order: Sums  # the layouts, with those together that we cannot tell apart
    options: Sums  # by the number of our turn, the cards that we may choose
    promises: Sums  # and the payoff of each with open hands, which nothing can beat
    open_values: Sums  # and the values that give it, by layout


@step
def _payoff(layouts: Layouts, group: Sums, values: Sums) -> int:
    total = 0
    is_sure = 1
    for layout in group:
        kind = layouts.kinds[layout]
        result = result_of(values[layout])
        total += layouts.weights[layout] * layouts.payoffs[kind, result]
        is_sure &= layouts.wins_contract[kind, result]
    return total + _SURE * is_sure


@step
def _gather(group: Sums, cards: Sums, card: int) -> int:
    """Move the layouts that have this card to the front, and count them."""
    count = 0
    for place in range(len(group)):
        if cards[group[place]] == card:
            group[count], group[place] = group[place], group[count]
            count += 1
    return count


@kernel
def _play_on(
    solver: Solver, layouts: Layouts, seat: int, board: Board, group: Sums, depth: int, lines: Lines, scratch: _Scratch
) -> int:
    """Lower `lines.values` from those with open hands to what we get without peeking, and return our payoff."""
    rules = solver.rules
    values = lines.values
    cards = lines.cards[depth]
    hand = layouts.hands[group[0], seat] & ~board.gone & ~board.given
    has_no_choice_left = hand & hand - 1 == 0
    if (len(group) == 1 or has_no_choice_left) and depth >= board.count:
        for layout in group:
            cards[layout] = 0
        return _payoff(layouts, group, values)
    if turn_of(board) != seat:
        for layout in group:
            cards[layout] = perfect_card(solver, board, layouts.hands[layout], values[layout])
        start = 0
        while start < len(group):
            card = cards[group[start]]
            end = start + _gather(group[start:], cards, card)
            _play_on(solver, layouts, seat, after(rules, board, card), group[start:end], depth + 1, lines, scratch)
            start = end
    else:
        options = scratch.options[depth]
        promises = scratch.promises[depth]
        open_values = scratch.open_values[depth]
        choices = distinct(rules, legal_cards(rules, board, hand), ~board.gone)
        count = 0
        is_forced = choices & choices - 1 == 0
        while choices:
            options[count] = strongest(choices)
            choices ^= options[count]
            for layout in group:
                value = values[layout]
                if not is_forced:
                    value = value_of(solver, after(rules, board, options[count]), layouts.hands[layout], value)
                open_values[count, layout] = value
            promises[count] = _payoff(layouts, group, open_values[count])
            count += 1
        # Try the cards from the most promising, for as long as one might be better. Then play the best again.
        best = last = -1
        best_payoff = _TRIED
        while True:
            choice = promises[:count].argmax()
            is_settled = promises[choice] <= best_payoff
            if is_settled and last == best:
                break
            last = best if is_settled else choice
            for layout in group:
                values[layout] = open_values[last, layout]
                cards[layout] = options[last]
            later = after(rules, board, options[last])
            payoff = _play_on(solver, layouts, seat, later, group, depth + 1, lines, scratch)
            promises[last] = _TRIED
            if payoff > best_payoff:
                best = last
                best_payoff = payoff
    return _payoff(layouts, group, values)


@kernel
def _open_values(solver: Solver, hands: Sums, board: Board, values: Sums) -> None:
    for layout in range(len(hands)):
        values[layout] = value_of(solver, board, hands[layout], values[layout])


def play_ending(solver: Solver, layouts: Layouts, seat: int, board: Board, guesses: Sums) -> Lines:
    """How each layout ends from this board on, where we sit in `seat`. `guesses` at the values only save time."""
    count = len(layouts.hands)
    depth = SEATS * _HAND_SIZE - board.gone.bit_count() + 1
    lines = Lines(guesses.copy(), np.zeros((depth, count), np.int64))
    options, promises = np.zeros((2, depth, _HAND_SIZE), np.int64)
    scratch = _Scratch(np.arange(count), options, promises, np.empty((depth, _HAND_SIZE, count), np.int64))
    check_stop()
    _open_values(solver, layouts.hands, board, lines.values)
    check_stop()
    _play_on(solver, layouts, seat, board, scratch.order, 0, lines, scratch)
    return lines._replace(cards=lines.cards.T * np.logical_and.accumulate(lines.cards.T > 0, axis=1))
