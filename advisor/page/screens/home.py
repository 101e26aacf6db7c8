"""The first screen."""

from starlette.responses import Response

from advisor.page.site import Visit

_LATEST = 4


def home(visit: Visit) -> Response:
    latest = map(visit.site.game_if_readable, visit.site.games.ids()[:_LATEST])
    return visit.draw("home", unfinished=[saved for saved in latest if saved and saved.game.won is None])


def compiling(visit: Visit) -> Response:
    return visit.draw("parts/compiling")
