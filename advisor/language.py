"""Messages for people, and the language that they are shown in."""

import gettext
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from pathlib import Path

DOMAIN = "blot"
CATALOGUES = Path(__file__).parent / "locale"

# Each with its name on Windows, and a letter that the terminal must be able to print.
LANGUAGES = {"en": ("english", "a"), "hy": ("armenian", "ա"), "ru": ("russian", "я")}

_QUOTE_LENGTH = 60
_language = ContextVar("language", default="en")


def language_named(setting: str) -> str | None:
    name = setting.lower().replace("-", "_").partition("_")[0].partition(".")[0].partition("@")[0]
    return next((code for code, (long_name, _letter) in LANGUAGES.items() if name in (code, long_name)), None)


def current_language() -> str:
    return _language.get()


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Show text in this language within the block. Other threads and tasks keep their own."""
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


@cache
def catalogue(language: str) -> gettext.NullTranslations:
    return gettext.translation(DOMAIN, CATALOGUES, [language], fallback=True)


class Phrase(ABC):
    """Words that stay data until they are shown."""

    @abstractmethod
    def in_language(self, language: str) -> str: ...

    @abstractmethod
    def __str__(self) -> str:
        """For files and programs: English, with cards and calls in their canonical spelling."""

    def translated(self, language: str | None = None) -> str:
        """For people. The language is by default the one that is being spoken."""
        return self.in_language(language or current_language())


def _value_in(language: str, value: object) -> object:
    return value.in_language(language) if isinstance(value, Phrase) else value


class Message(Phrase):
    """A text of the catalogues with its values, which may be phrases themselves."""

    def __init__(self, singular: str, plural: str | None = None, /, **values: object) -> None:
        """With a `plural`, the value `n` chooses the form."""
        self._singular = singular
        self._plural = plural
        self.values = values

    def _template(self, language: str) -> str:
        if self._plural is None:
            return catalogue(language).gettext(self._singular)
        return catalogue(language).ngettext(self._singular, self._plural, int(str(self.values["n"])))

    def in_language(self, language: str) -> str:
        values = {name: _value_in(language, value) for name, value in self.values.items()}
        return self._template(language).format(**values)

    def __str__(self) -> str:
        values = {name: str(value) if isinstance(value, Phrase) else value for name, value in self.values.items()}
        return self._template("en").format(**values)


@dataclass(frozen=True)
class Joined(Phrase):
    separator: str
    parts: tuple[Phrase | str, ...]

    def in_language(self, language: str) -> str:
        return self.separator.join(str(_value_in(language, part)) for part in self.parts)

    def __str__(self) -> str:
        return self.separator.join(map(str, self.parts))


def joined(separator: str, parts: Iterable[Phrase | str]) -> Joined:
    """As `str.join`, with the parts kept as data."""
    return Joined(separator, tuple(parts))


def _(text: str, /, **values: object) -> Message:
    return Message(text, **values)


def counted(singular: str, plural: str, n: int, /, **values: object) -> Message:
    return Message(singular, plural, n=n, **values)


def say(text: str, /, **values: object) -> str:
    """The text in the current language, now."""
    return Message(text, **values).translated()


def printable(text: str) -> str:
    """A user's text, with line ends, escape codes and the like spelled out."""
    return "".join(sign if sign.isprintable() else ascii(sign)[1:-1] for sign in text)


def quoted(value: object) -> str:
    """A user's input, safe and short enough for a one-line message."""
    if isinstance(value, int) and value.bit_length() > 3 * _QUOTE_LENGTH:
        value = hex(value)  # Python refuses to print huge numbers in decimal
    text = str(value)
    if len(text) > _QUOTE_LENGTH:
        text = text[: _QUOTE_LENGTH // 2] + "..." + text[-_QUOTE_LENGTH // 2 :]
    return f'"{printable(text)}"'
