"""What following a game and playing one have in common: its screen, its advice, and moves that count once."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeAlias

from starlette.responses import Response

from advisor.game.game import Game
from advisor.logs.rows import COMPUTER
from advisor.page.advice import Shown
from advisor.page.screens import follow, play
from advisor.page.site import Visit
from advisor.saved.games import ChangedElsewhere, SavedGame
from advisor.wording.prospects import prospect_lines

# Gives the game after a move, or a screen to show in place of making it.
Mover: TypeAlias = Callable[[Visit, SavedGame], Game | Response]


def show(visit: Visit) -> Response:
    saved = visit.saved
    return (play.show if saved.source == COMPUTER else follow.show)(visit, saved)


def _is_current(visit: Visit, saved: SavedGame) -> bool:
    return visit.given.get("revision") == str(saved.revision)


def move(visit: Visit) -> Response:
    """A form names the revision that it was drawn from, so one that is sent twice, or from an old tab, does nothing."""
    saved = visit.saved
    mover: Mover = play.moved if saved.source == COMPUTER else follow.moved
    if _is_current(visit, saved):
        if isinstance(after := mover(visit, saved), Response):
            return after
        with suppress(ChangedElsewhere):
            visit.site.remember(visit.site.games.update(saved, after))
    return visit.go_to(f"/games/{saved.id}")


def advice(visit: Visit) -> Response:
    saved = visit.saved
    if not (_is_current(visit, saved) and saved.game.on_turn is not None):
        return Response(status_code=204)
    view = saved.game.view()
    if view.on_turn == view.seat:
        return visit.draw("parts/advised", advice=Shown(visit.answer(view), view))
    if view.auction.contract is None:
        return Response(status_code=204)
    with visit.site.questions.turn():
        prospects = visit.site.questions.engine(visit.house.table).prospects(view)
    return visit.draw("parts/prospects", lines=list(prospect_lines(prospects)))
