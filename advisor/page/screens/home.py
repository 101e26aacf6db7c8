"""The first screen."""

from starlette.responses import Response

from advisor.page.site import Visit

_LATEST = 4


def home(visit: Visit) -> Response:
    latest = map(visit.site.game_if_readable, visit.site.games.ids()[:_LATEST])
    unfinished = [saved for saved in latest if saved and saved.game.won is None]
    newest_of_each_kind = {saved.source: saved for saved in reversed(unfinished)}
    return visit.draw("home", unfinished=list(newest_of_each_kind.values()))


def compiling(visit: Visit) -> Response:
    return visit.draw("parts/compiling")
