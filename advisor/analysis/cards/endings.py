"""Plays the last tricks of many deals with the solver."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np

from advisor.game.cards import Card, Strain
from advisor.game.seats import SEATS
from advisor.parallel import threaded_map
from advisor.question.card_play import CardPlay
from kernels.play.playout import ALL_TRICKS
from kernels.play.replay import Line, outcome_of
from kernels.play.tricks import Duties
from kernels.simd.arrays import Sums, Words
from kernels.solver import layouts
from kernels.solver.ending import Layouts, Lines, play_ending

# From results and bonuses to what we play for, and to whether we win the contract.
Payoffs: TypeAlias = Callable[[Words, Words], tuple[Sums, Words]]

_RESULTS = np.arange(ALL_TRICKS + 1, dtype=np.int32)


class Ending:
    """Deals with the same four hands are one layout, and are solved once."""

    def __init__(
        self, play: CardPlay, duties: Duties[int], hands: Words, weights: Words, bonuses: Words, payoffs: Payoffs
    ) -> None:
        self._play = play
        self._strain = layouts.Strain(int(play.tricks.trump), duties)
        self._lines: dict[Card, Lines] = {}
        # Our hand is the same in every deal, so two of the hidden hands identify a layout.
        left, partner = (hands[(play.seat + turns) % SEATS].view(np.uint32).astype(np.uint64) for turns in (1, 2))
        _keys, firsts, self._layout_of = np.unique(
            left << np.uint64(32) | partner, return_index=True, return_inverse=True
        )
        self._hands = hands[:, firsts].T
        distinct_bonuses, kinds = np.unique(bonuses[firsts], return_inverse=True)
        by_kind = payoffs(np.tile(_RESULTS, len(distinct_bonuses)), distinct_bonuses.repeat(len(_RESULTS)))
        self._layouts = Layouts(
            self._strain.in_play(self._hands),
            np.bincount(self._layout_of, weights).astype(np.int64),
            kinds,
            *(each.astype(np.int64).reshape(-1, len(_RESULTS)) for each in by_kind),
        )

    def _board(self, *cards: Card) -> layouts.Board:
        return self._strain.board(self._play.contract.side, [card.bit for card in (*self._play.played, *cards)])

    def lines(self, cards: Sequence[Card], threads: int) -> dict[Card, Line]:
        """By deal, how the trick and the deal end after each card."""

        def solve(share: Sequence[Card]) -> None:
            now = self._board()
            solver = self._strain.solver(now)
            guesses = np.full(len(self._hands), now.taken + now.left // 2)
            for card in share:
                self._lines[card] = play_ending(solver, self._layouts, self._play.seat, self._board(card), guesses)
                guesses = self._lines[card].values

        threads = min(threads, len(cards))
        list(threaded_map(solve, (cards[first::threads] for first in range(threads)), threads))
        return {card: self._line(card) for card in cards}

    def _line(self, card: Card) -> Line:
        values, later = self._lines[card]
        given = self._strain.in_play([each.bit for each in (*self._play.tricks.trick.cards, card)])
        trick = np.hstack([np.tile(given, (len(values), 1)), later[:, : SEATS - len(given)]]).T.astype(np.uint32)
        results = (values + 1).clip(0, ALL_TRICKS).astype(np.int32)
        by_layout = *outcome_of(trick, self._play.tricks.trump is Strain.NT), results
        return Line(*(field[self._layout_of] for field in by_layout))

    def played_out(self, deals: Sums, card: Card) -> Sums:
        """By deal, the numbers of the cards from the trick in progress on, if this one is played next."""
        given = [each.bit for each in (*self._play.played, card)]
        finished = SEATS * len(self._play.tricks.tricks)
        solver = self._strain.solver(self._board())
        lines = []
        for layout in self._layout_of[deals]:
            so_far = given + [self._strain.as_dealt(each) for each in self._lines[card].cards[layout].tolist() if each]
            board = self._strain.board(self._play.contract.side, so_far)
            lines.append(so_far[finished:] + self._strain.best_line(solver, board, self._hands[layout]))
        numbers: Sums = np.bitwise_count(np.array(lines) - 1).astype(np.int64)
        return numbers
