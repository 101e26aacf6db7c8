"""All that the server holds, and one request's view of it."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any
from urllib.parse import urlencode

from starlette.datastructures import QueryParams
from starlette.exceptions import HTTPException
from starlette.responses import HTMLResponse, RedirectResponse, Response

from advisor.answer.advice import Advice
from advisor.answer.cards import CardAdvice
from advisor.errors import InputError
from advisor.game.deal import View
from advisor.game.game import Game
from advisor.game.moves import Action
from advisor.page.drawing import TEMPLATES
from advisor.page.house import House, HouseFile
from advisor.page.preferences import Preferences
from advisor.page.questions import Questions, WarmUp
from advisor.page.studies import Studies
from advisor.saved.games import Games, SavedGame
from advisor.stopping import Stop

_GAMES_KEPT = 32


def _empty_place(_game: int) -> list[SavedGame | None]:
    return [None]


class Site:
    def __init__(self, games: Games, defaults: House, language: str, threads: int, closing: Stop) -> None:
        self.games = games
        self.house = HouseFile(games.database.folder, defaults)
        self.language = language
        self.network_address = ""  # by which other devices reach the page, if they can
        self.questions = Questions(threads)
        self.studies = Studies(self.questions)
        self.warm_up = WarmUp()
        self.closing = closing  # which stops every question, and then the server
        self._latest = lru_cache(_GAMES_KEPT)(_empty_place)

    def game(self, number: int) -> SavedGame:
        """As it is saved now. It is read again only if another program has changed it."""
        (known,) = latest = self._latest(number)
        if known is None or known.revision != self.games.revision(number):
            known = latest[0] = self.games.find(number)
        if known is None:
            raise HTTPException(404)
        return known

    def game_if_readable(self, number: int) -> SavedGame | None:
        """For a list, which one damaged or deleted game must not spoil."""
        try:
            return self.game(number)
        except (InputError, HTTPException):
            return None

    def remember(self, saved: SavedGame) -> SavedGame:
        self._latest(saved.id)[0] = saved
        return saved


@dataclass(frozen=True)
class Visit:
    site: Site
    given: QueryParams  # the form of a change, and otherwise the query
    numbers: dict[str, int]  # from the path
    preferences: Preferences

    @property
    def house(self) -> House:
        return self.site.house.chosen

    @property
    def saved(self) -> SavedGame:
        return self.site.game(self.numbers["game"])

    def answer(self, view: View, asked: Action | None = None) -> Advice | CardAdvice:
        return self.site.questions.answer(view, asked, self.house.table)

    def draw(self, template: str, status: int = 200, /, **values: Any) -> Response:
        shared = {"preferences": self.preferences, "compiling": self.site.warm_up.progress}
        return HTMLResponse(TEMPLATES.get_template(f"{template}.html").render(shared | values), status)

    def go_to(self, path: str, **query: object) -> Response:
        given = urlencode({name: value for name, value in query.items() if value})
        return RedirectResponse(f"{path}?{given}" if given else path, 303)

    def start(self, game: Game, source: str, strength: str | None = None) -> Response:
        """Save a new game and go to it. Its form has a random key, so one that is sent twice starts one game."""
        saved = self.site.games.add(game, source, strength=strength, key=self.given.get("key") or None)
        return self.go_to(f"/games/{self.site.remember(saved).id}")

    def keeping(self, preferences: Preferences, response: Response) -> Response:
        preferences.keep(response, Preferences(self.site.language))
        return response
