"""Grades the finished deals of saved games, one at a time, and keeps the grades."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import TypeAlias

from advisor.answer.advice import Advice
from advisor.answer.cards import CardAdvice
from advisor.answer.grades import deciding_cost
from advisor.errors import InputError
from advisor.game.deal import Deal, View
from advisor.game.game import Game
from advisor.game.moves import Action, Dealt, MatchScore, Seated
from advisor.saved.decisions import Decisions, FinishedDeal, Graded
from advisor.saved.games import SavedGame

Answerer: TypeAlias = Callable[[View, Action], Advice | CardAdvice]


def finished_deals(game: Game) -> Iterator[FinishedDeal]:
    """One that was left unfinished is ended by the next."""
    starts = [place for place, move in enumerate(game.moves) if isinstance(move, Dealt)]
    for number, (start, end) in enumerate(pairwise([*starts, len(game.moves)]), 1):
        if game.deals[number - 1].over:
            own = (place for place in range(start, end) if not isinstance(game.moves[place], Seated | MatchScore))
            yield FinishedDeal(number, max(own))
        elif end < len(game.moves):
            yield FinishedDeal(number, end)


def _grades(deal: Deal, answer: Answerer) -> Iterator[Graded]:
    for view, chosen in deal.decisions():
        if not view.has_choice:
            continue
        try:
            asked = answer(view, chosen).question
        except InputError:  # no deal fits what was entered, which must not hold up every other grade
            continue
        assert asked
        cost, _error = deciding_cost(asked)
        yield Graded(view.turn, asked.kind, asked.grade, cost, asked.win_cost is not None)


def grade_next_deal(saved: SavedGame, store: Decisions, answer: Answerer) -> float:
    """Grade the newest deal that has no grades. Returns the share of the game that is done, or 0 once all of it is."""
    finished = set(finished_deals(saved.game))
    waiting = sorted(finished - store.graded_deals(saved.id))
    if waiting:
        deal = waiting.pop()
        store.add(saved, deal, list(_grades(saved.game.deals[deal.number - 1], answer)))
    if waiting:
        return 1 - len(waiting) / len(finished)
    store.mark_graded(saved)
    return 0
