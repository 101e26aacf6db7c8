"""Solves many layouts of one deal, from any card of it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kernels.deals.cards import NO_TRUMP, SEATS, SIDE_ORDER, SUITS, TRUMP_ORDER
from kernels.play.playout import ALL_TRICKS, NO_TRICKS
from kernels.play.tricks import Duties
from kernels.simd.arrays import Sums, Words
from kernels.simd.compiled import kernel, step
from kernels.solver.rules import Position, Rules, beating, legal, points_of, rules_of, strongest, suit_of, weakest
from kernels.solver.search import CAPOT_PRIZE, Solver, bound, new_solver, worth
from kernels.stopping import check_stop

CARD_POINTS = 162


class Board(NamedTuple):
    """All that the table has seen of a deal.

    A deal's *value* is the declarers' card points, plus their prize if they take every trick, or less the defenders'.
    """

    gone: int  # the cards of finished tricks
    given: int  # and those of the trick in progress
    count: int  # type: ignore[assignment]  # of those
    leader: int
    led: int  # the whole suit
    winners: int  # every card that would be winning the trick
    winner: int  # the seat that is
    at_stake: int  # the trick's points
    declarers: int  # their side
    taken: int  # their card points
    left: int  # those of the trick in progress and all later ones, with the last trick's
    declarers_prize: int  # for a capot, while they can still get it
    defenders_prize: int


@step
def turn_of(board: Board) -> int:
    return (board.leader + board.count) % SEATS


@step
def legal_cards(rules: Rules, board: Board, dealt: int) -> int:
    """For the seat on turn, which was dealt these cards."""
    hand = dealt & ~board.gone
    return legal(rules, hand, board.led, board.winners, board.winner == turn_of(board) ^ 2) if board.count else hand


@step
def after(rules: Rules, board: Board, card: int) -> Board:
    gone, given, count, leader, led, winners, winner, at_stake, declarers, taken, left, ours, theirs = board
    if count == 0:
        led = suit_of(card)
    if count == 0 or card & winners:
        winners = beating(rules, card)
        winner = turn_of(board)
    given |= card
    count += 1
    at_stake += points_of(rules, card)
    if count == SEATS:
        if winner % 2 == declarers:
            taken += at_stake
            theirs = 0
        else:
            ours = 0
        gone |= given
        left -= at_stake
        leader = winner
        given = count = at_stake = 0
    return Board(gone, given, count, leader, led, winners, winner, at_stake, declarers, taken, left, ours, theirs)


@step
def _position(board: Board, hands: Sums) -> Position:
    at = board.leader
    live = ~board.gone
    prizes = board.declarers_prize, board.defenders_prize
    ours, theirs = prizes if at % 2 == board.declarers else (prizes[1], prizes[0])
    first = hands[at]
    second = hands[(at + 1) % SEATS]
    third = hands[at ^ 2]
    fourth = hands[(at + 3) % SEATS]
    return Position(first & live, second & live, third & live, fourth & live, board.given, ours, theirs)


@step
def value_of(solver: Solver, board: Board, hands: Sums, guess: int) -> int:
    """With perfect play from here on. `hands` are by seat, as dealt."""
    leader_declares = board.leader % 2 == board.declarers
    sign = 1 if leader_declares else -1
    base = board.taken if leader_declares else board.taken + board.left
    return base + sign * worth(solver, _position(board, hands), board.left, sign * (guess - base))


@step
def is_worth(solver: Solver, board: Board, hands: Sums, value: int) -> bool:
    """Whether the value is at least that."""
    leader_declares = board.leader % 2 == board.declarers
    need = value - board.taken if leader_declares else board.taken + board.left - value + 1
    return (bound(solver, _position(board, hands), board.left, need) >= need) == leader_declares


@step
def _most_natural(rules: Rules, board: Board, cards: int) -> int:
    """The card to try first: a leader's strongest, the dearest for a trick that partner must win, or the cheapest."""
    if board.count == 0:
        return strongest(cards)
    sign = -1 if board.count == SEATS - 1 and board.winner == turn_of(board) ^ 2 else 1
    best = weakest(cards)
    while cards:
        card = weakest(cards)
        cards ^= card
        if sign * points_of(rules, card) < sign * points_of(rules, best):
            best = card
    return best


@step
def perfect_card(solver: Solver, board: Board, hands: Sums, value: int) -> int:
    """The most natural card that keeps this value."""
    turn = turn_of(board)
    cards = legal_cards(solver.rules, board, hands[turn])
    declares = turn % 2 == board.declarers
    while True:
        card = _most_natural(solver.rules, board, cards)
        cards ^= card
        if cards == 0 or is_worth(solver, after(solver.rules, board, card), hands, value + (not declares)) == declares:
            return card


@step
def result_of(value: int) -> int:
    """As a playout gives it. Both prizes must have been `CAPOT_PRIZE`."""
    return ALL_TRICKS if value > CARD_POINTS else NO_TRICKS if value < 0 else value + 1


@kernel
def _replay(rules: Rules, board: Board, cards: Sums, found: Sums) -> None:
    for card in cards:
        board = after(rules, board, card)
    for field in range(len(found)):
        found[field] = board[field]


@kernel
def _card_values(solver: Solver, board: Board, layouts: Sums, cards: Sums, values: Sums) -> None:
    for layout in range(len(layouts)):
        guess = board.taken + board.left // 2
        for place in range(len(cards)):
            guess = values[layout, place] = value_of(
                solver, after(solver.rules, board, cards[place]), layouts[layout], guess
            )


@kernel
def _best_line(solver: Solver, board: Board, hands: Sums, cards: Sums) -> None:
    value = value_of(solver, board, hands, board.taken + board.left // 2)
    for place in range(len(cards)):
        cards[place] = perfect_card(solver, board, hands, value)
        board = after(solver.rules, board, cards[place])


class Strain:
    """One deal's trumps and duties. It takes cards from their bits as dealt to those of the solver, and back."""

    def __init__(self, strain: int, duties: Duties[int]) -> None:
        self.rules = rules_of(strain == NO_TRUMP, duties)
        self._places = [
            8 * ((suit - strain) % SUITS) + place
            for suit in range(SUITS)
            for place in (TRUMP_ORDER if suit == strain else SIDE_ORDER)
        ]
        holdings = np.arange(256)[:, None] >> np.arange(8) & 1
        self._by_holding = (1 << np.reshape(self._places, (SUITS, 8))) @ holdings.T

    def in_play(self, dealt: Words | Sums | Sequence[int]) -> Sums:
        sets = np.asarray(dealt, np.int64)
        found: Sums = sum(self._by_holding[suit][sets >> 8 * suit & 0xFF] for suit in range(SUITS))  # type: ignore[assignment]
        return np.ascontiguousarray(found)

    def as_dealt(self, card: int) -> int:
        return 1 << self._places.index(card.bit_length() - 1)

    def board(self, declarers: int, played: Sequence[int], declarers_prize: int = CAPOT_PRIZE) -> Board:
        """After these cards, each as its bit as dealt."""
        start = Board(0, 0, 0, 0, 0, 0, 0, 0, declarers, 0, CARD_POINTS, declarers_prize, CAPOT_PRIZE)
        found = np.zeros(len(start), np.int64)
        _replay(self.rules, start, self.in_play(played), found)
        return Board(*found.tolist())

    def solver(self, board: Board) -> Solver:
        return new_solver(self.rules, 8 - board.gone.bit_count() // SEATS)

    def card_values(self, solver: Solver, board: Board, layouts: Words | Sums, cards: Sequence[int]) -> Sums:
        """By layout, the value after each of these cards, which must be legal in all. A layout is four hands."""
        check_stop()
        values = np.zeros((len(layouts), len(cards)), np.int64)
        _card_values(solver, board, self.in_play(layouts), self.in_play(cards), values)
        return values

    def best_line(self, solver: Solver, board: Board, hands: Words | Sums | Sequence[int]) -> list[int]:
        """The rest of the deal with perfect play, each card as its bit as dealt."""
        cards = np.zeros(8 * SUITS - (board.gone | board.given).bit_count(), np.int64)
        _best_line(solver, board, self.in_play(hands), cards)
        return list(map(self.as_dealt, cards.tolist()))
