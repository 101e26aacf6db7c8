"""The routes, and how a request becomes a `Visit` and an error a screen."""

import asyncio
import mimetypes
from collections.abc import Awaitable, Callable
from typing import TypeAlias

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.convertors import IntegerConvertor, register_url_convertor
from starlette.datastructures import QueryParams
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from advisor.errors import InputError
from advisor.language import Phrase, _, speaking
from advisor.page import preferences
from advisor.page.questions import Busy
from advisor.page.screens import ask, follow, home, play, practise, review, settings, table
from advisor.page.site import Site, Visit
from advisor.stopping import Stop, Stopped

Screen: TypeAlias = Callable[[Visit], Response]

MOST_BYTES = 8192  # of a form or a query

_ROUTES: list[tuple[str, str, Screen]] = [
    ("GET", "/", home.home),
    ("GET", "/compiling", home.compiling),
    ("GET", "/ask", ask.ask),
    ("GET", "/ask/advice", ask.advice),
    ("GET", "/follow", follow.new),
    ("POST", "/follow", follow.start),
    ("GET", "/play", play.new),
    ("POST", "/play", play.start),
    ("GET", "/practise", practise.overview),
    ("GET", "/practise/grading", practise.grading),
    ("GET", "/practise/next", practise.next_position),
    ("GET", "/practise/drill", practise.drill),
    ("GET", "/practise/mistakes/{mistake:int}", practise.mistake),
    ("POST", "/practise/mistakes/{mistake:int}", practise.answer),
    ("GET", "/settings", settings.show),
    ("POST", "/settings", settings.change),
    ("GET", "/settings/rules", settings.show_rules),
    ("POST", "/settings/rules", settings.change_rules),
    ("GET", "/games/{game:int}", table.show),
    ("POST", "/games/{game:int}", table.move),
    ("GET", "/games/{game:int}/advice", table.advice),
    ("GET", "/review", review.games),
    ("GET", "/games/{game:int}/review", review.step),
    ("GET", "/games/{game:int}/review/verdict", review.verdict),
    ("GET", "/games/{game:int}/review/marks", review.marks),
    ("GET", "/games/{game:int}/review/search", review.search),
    ("GET", "/games/{game:int}/review/hindsight", review.hindsight),
]


class _Number(IntegerConvertor):
    regex = "[0-9]{1,18}"  # a longer one may fit no integer of SQLite's


def _trouble(visit: Visit, status: int, problem: Phrase) -> Response:
    return visit.draw("trouble", status, problem=problem)


def _not_found(visit: Visit) -> Response:
    return _trouble(visit, 404, _("There is no such page, or its game has been deleted."))


def _too_long(visit: Visit) -> Response:
    return _trouble(visit, 413, _("That request is too long."))


def _shown(screen: Screen, visit: Visit, stop: Stop) -> Response:
    with speaking(visit.preferences.language), stop, visit.site.closing:
        try:
            return screen(visit)
        except InputError as error:
            return _trouble(visit, 422, error.message)
        except HTTPException:
            return _not_found(visit)
        except (Busy, Stopped):
            response = _trouble(visit, 503, _("Too many questions are waiting. Trying again in a moment."))
            response.headers["Retry-After"] = "1"
            return response


async def _given(request: Request) -> bytes | None:
    """None if there is too much."""
    if request.method != "POST":
        query: bytes = request.scope["query_string"]
        return query if len(query) <= MOST_BYTES else None
    body = b""
    async for more in request.stream():
        if len(body := body + more) > MOST_BYTES:
            return None
    return body


async def _stop_when_gone(request: Request, stop: Stop) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
    stop.set()


def _endpoint(site: Site, screen: Screen) -> Callable[[Request], Awaitable[Response]]:
    async def respond(request: Request) -> Response:
        try:
            given = await _given(request)
        except ClientDisconnect:
            return Response(status_code=400)
        own = preferences.Preferences.of(request.cookies.get(preferences.COOKIE, ""), site.language)
        numbers = {name: value for name, value in request.path_params.items() if name != "rest"}
        visit = Visit(site, QueryParams(given or b""), numbers, own)
        stop = Stop()
        watcher = asyncio.create_task(_stop_when_gone(request, stop))
        try:
            return await run_in_threadpool(_shown, _too_long if given is None else screen, visit, stop)
        finally:
            watcher.cancel()

    return respond


def new_app(site: Site) -> Starlette:
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say otherwise, and no module would then load
    register_url_convertor("int", _Number())
    routes = [Route(path, _endpoint(site, screen), methods=[method]) for method, path, screen in _ROUTES]
    static = Mount("/static", StaticFiles(packages=[(__package__, "static")]))
    others = Route("/{rest:path}", _endpoint(site, _not_found), methods=["GET", "POST"])
    return Starlette(routes=[*routes, static, others])
