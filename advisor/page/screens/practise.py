"""Practise: the player's own mistakes until they are put right, fresh drills, and what decisions have cost."""

import secrets
from dataclasses import replace
from functools import partial
from typing import Any

from starlette.exceptions import HTTPException
from starlette.responses import RedirectResponse, Response

from advisor.answer.advice import Advice
from advisor.answer.cards import CardAdvice
from advisor.answer.grades import CARD_KINDS
from advisor.engine import check_facts
from advisor.errors import InputError
from advisor.game.deal import Deal, View
from advisor.game.moves import Action
from advisor.language import _
from advisor.numbers import whole_number
from advisor.page.advice import Shown
from advisor.page.costs import costs_by_unit
from advisor.page.forms import action_in
from advisor.page.positions import fields_of, query_of, view_in
from advisor.page.scene import Scene
from advisor.page.site import Visit
from advisor.saved.decisions import Decisions, Mistake
from advisor.study.drill import Drill
from advisor.study.grading import grade_next_deal

_ANY_CALL = "call"
_MOST_GAMES = 2**31


def _store(visit: Visit) -> Decisions:
    return Decisions(visit.site.games.database)


def _figures(store: Decisions, games: int = 0, share: float = 0) -> dict[str, Any]:
    """`games` were waiting to be graded when the screen opened, and `share` of the present one is done."""
    left = len(store.games_to_grade())
    games = max(games, left)
    return {
        "standing": store.standing(),
        "units": costs_by_unit(store.spent()),
        "games": games,
        "progress": (games - left + share) / games if left else None,
    }


def overview(visit: Visit) -> Response:
    return visit.draw("practise", **_figures(_store(visit)))


def _without_reasons(visit: Visit, view: View, chosen: Action) -> Advice | CardAdvice:
    questions = visit.site.questions
    with questions.turn():
        return replace(questions.engine(visit.house.table), explain=False).answer(view, chosen)


def grading(visit: Visit) -> Response:
    """Grade one more deal. While any is left, the reply asks for the next."""
    games = whole_number("games", visit.given.get("games", 0), 0, _MOST_GAMES)
    store = _store(visit)
    share = 0.0
    if waiting := store.games_to_grade():
        share = grade_next_deal(visit.site.game(waiting[0]), store, partial(_without_reasons, visit))
    return visit.draw("parts/graded", **_figures(store, games, share))


def next_position(visit: Visit) -> Response:
    """A mistake if one is due, and otherwise a fresh drill."""
    number = _store(visit).next_mistake()
    return visit.go_to(f"/practise/mistakes/{number}") if number else _fresh(visit, None)


def _is_right(advice: Advice | CardAdvice) -> bool:
    """Whether the move is the best, or nearly as good."""
    assert advice.question
    return advice.question.grade == "good"


def _position(visit: Visit, view: View, chosen: str | None) -> dict[str, Any]:
    """With the verdict, once a move has been chosen."""
    if not chosen:
        return {"scene": Scene(view), "advice": None}
    action = action_in(chosen, view)
    advice = visit.answer(view, action)
    return {"scene": Scene(view), "advice": Shown(advice, view), "chosen": action, "is_right": _is_right(advice)}


def _fresh(visit: Visit, kind: str | None) -> Response:
    dealt = kind or secrets.choice((_ANY_CALL, _ANY_CALL, *CARD_KINDS))
    house = visit.house
    positions = Drill(house.rules, secrets.randbits(64), None if dealt == _ANY_CALL else dealt, table=house.table)
    with visit.site.questions.turn():
        view = positions.next_turn().deal.view()
    return RedirectResponse(f"/practise/drill?{query_of(view, kind=kind)}", 303)


def drill(visit: Visit) -> Response:
    """The position is all in the link, so a reload keeps it and nothing is stored."""
    kind = visit.given.get("kind")
    if "hand" not in visit.given:
        return _fresh(visit, kind)
    check_facts(view := view_in(visit.given, visit.house.rules))
    if view.on_turn != view.seat:
        raise InputError(_("That move is not possible now."))
    fields = fields_of(view) | ({"kind": kind} if kind else {})
    position = _position(visit, view, visit.given.get("action"))
    return visit.draw("practise_position", mistake=None, fields=fields, **position)


def _mistake(visit: Visit) -> tuple[Mistake, Deal]:
    found = _store(visit).mistake(visit.numbers["mistake"])
    if found is None:
        raise HTTPException(404)
    return found, visit.site.game(found.game).game.deals[found.deal - 1]


def mistake(visit: Visit) -> Response:
    """The question while it is due, and otherwise the verdict on the latest try."""
    found, deal = _mistake(visit)
    return visit.draw(
        "practise_position",
        mistake=found,
        fields={"tries": found.tries},
        in_the_game=deal.actions[found.turn],
        standing=_store(visit).standing(),
        **_position(visit, deal.view(turn=found.turn), None if found.is_due else found.answer),
    )


def answer(visit: Visit) -> Response:
    """A form names the count of tries that it was drawn after, so one that is sent twice does nothing."""
    found, deal = _mistake(visit)
    if found.is_due and visit.given.get("tries") == str(found.tries):
        view = deal.view(turn=found.turn)
        action = action_in(visit.given.get("action", ""), view)
        _store(visit).record(found, str(action), _is_right(visit.answer(view, action)))
    return visit.go_to(f"/practise/mistakes/{found.id}")
