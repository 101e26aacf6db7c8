"""How the page looks and behaves on one device. They are kept in a cookie."""

from collections.abc import Mapping
from typing import NamedTuple, Self
from urllib.parse import parse_qsl, urlencode

from starlette.responses import Response

from advisor.language import LANGUAGES
from advisor.page.guard import COOKIE_SECONDS
from advisor.players.strengths import STRENGTHS

COOKIE = "blot-preferences"

CHOICES = {
    "language": tuple(LANGUAGES),
    "theme": ("auto", "light", "dark"),
    "colours": ("two", "four"),
    "strength": tuple(STRENGTHS),
    "tutor": ("off", "on"),
    "forced": ("auto", "tap"),
}


class Preferences(NamedTuple):
    language: str
    theme: str = "auto"
    colours: str = "two"
    strength: str = "club"
    tutor: str = "off"
    forced: str = "auto"  # whether a move without a choice makes itself

    @classmethod
    def of(cls, cookie: str, language: str) -> Self:
        return cls(language).changed(dict(parse_qsl(cookie)))

    def changed(self, given: Mapping[str, str]) -> Self:
        """Anything that is not one of `CHOICES` is passed over."""
        return self._replace(**{name: given[name] for name in CHOICES if given.get(name) in CHOICES[name]})

    def keep(self, response: Response, before: "Preferences") -> None:
        """Only what differs from `before`, the defaults, is kept."""
        own = {name: value for name, value in self._asdict().items() if value != getattr(before, name)}
        response.set_cookie(COOKIE, urlencode(own), COOKIE_SECONDS, httponly=True, samesite="lax")
