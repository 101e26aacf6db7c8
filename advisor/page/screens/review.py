"""Review: the saved games, and each deal step by step. A step is drawn at once, and its grades load beside it."""

from dataclasses import replace
from math import ceil

from starlette.exceptions import HTTPException
from starlette.responses import RedirectResponse, Response

from advisor.logs.rows import COMPUTER
from advisor.numbers import whole_number
from advisor.page.forms import action_in
from advisor.page.hindsight import Hindsight, OpenScene
from advisor.page.replay import Decision, Replay
from advisor.page.scene import Scene
from advisor.page.site import Visit

GAMES_ON_A_PAGE = 10


def _number(visit: Visit, name: str, least: int, most: int) -> int:
    """One that is too large is the last, since a link may outlive an undo."""
    return min(whole_number(name, visit.given.get(name) or least, least, 2**31), most)


def games(visit: Visit) -> Response:
    numbers = visit.site.games.ids()
    pages = max(ceil(len(numbers) / GAMES_ON_A_PAGE), 1)
    page = _number(visit, "page", 1, pages)
    shown = numbers[(page - 1) * GAMES_ON_A_PAGE :][:GAMES_ON_A_PAGE]
    listed = {number: visit.site.game_if_readable(number) for number in shown}
    return visit.draw("review_games", games=listed, page=page, pages=pages, computer=COMPUTER)


def _replay(visit: Visit) -> Replay:
    saved = visit.saved
    if not (deals := saved.game.deals):
        raise HTTPException(404)
    number = _number(visit, "deal", 1, len(deals))
    turn = _number(visit, "turn", 0, deals[number - 1].turn)
    return Replay(saved, number, turn, bool(visit.given.get("open")), visit.site.studies, visit.house.table)


def _attempt(visit: Visit, replay: Replay) -> Decision | None:
    """The move that is tried in place of the one that was made."""
    if not (visit.given.get("tried") and (made := replay.decision)):
        return None
    return replay.as_known(made.view, action_in(visit.given["tried"], made.view))


def _towards_a_mistake(replay: Replay) -> str | None:
    """A link to the next mistake, or to the deal that must be graded first. None to stay, and grade this one."""
    for number in range(replay.number, replay.deals + 1):
        there = replay if number == replay.number else replace(replay, number=number, turn=0)
        for decision in there.decisions:
            if decision.turn <= there.turn:
                continue
            if decision.is_mistake:
                return there.link(turn=decision.turn, again=1)
            if not decision.grade:
                return None if there is replay else there.link(seek=1)
    return replay.link(deal=replay.deals, turn=replay.saved.game.deals[-1].turn, done=1)


def step(visit: Visit) -> Response:
    replay = _replay(visit)
    given = visit.given
    if "seek" in given and (link := _towards_a_mistake(replay)):
        return RedirectResponse(link, 303)
    made = replay.decision
    if made and "again" in given:
        return visit.draw(
            "review_again", replay=replay, scene=Scene(made.view), made=made, attempt=_attempt(visit, replay)
        )
    view = replay.deal.view(turn=replay.turn)
    return visit.draw(
        "review",
        replay=replay,
        scene=OpenScene(view, replay.hands) if replay.wants_open and replay.hands else Scene(view),
        made=made,
        is_seeking="seek" in given,
        is_done="done" in given,
    )


def verdict(visit: Visit) -> Response:
    """On the last move, or on the one that is tried in its place."""
    replay = _replay(visit)
    attempt = _attempt(visit, replay)
    if not (asked := attempt or replay.decision):
        return Response(status_code=204)
    return visit.draw("parts/review_verdict", replay=replay, asked=replay.graded(asked), is_tried=bool(attempt))


def marks(visit: Visit) -> Response:
    """Grades one more decision. The answer asks for the next, so the marks fill in one by one."""
    replay = _replay(visit)
    for decision in replay.ungraded[:1]:
        replay.graded(decision)
    return visit.draw("parts/review_marks", replay=replay)


def search(visit: Visit) -> Response:
    """Grades the rest of the deal, as far as its next mistake."""
    replay = _replay(visit)
    for decision in replay.decisions:
        if decision.turn > replay.turn and replay.graded(decision).is_mistake:
            break
    return Response(status_code=204)


def hindsight(visit: Visit) -> Response:
    replay = _replay(visit)
    if not (replay.hands and replay.deal.contract):
        raise HTTPException(404)
    return visit.draw("parts/review_hindsight", hindsight=Hindsight(replay), replay=replay)
