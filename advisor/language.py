"""Messages for people, and the language that they are shown in."""

import gettext
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

DOMAIN = "blot"
CATALOGUES = Path(__file__).parent / "locale"

_QUOTE_LENGTH = 60
_language = ContextVar("language", default="en")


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


class Message:
    """Text that is translated when it is shown. `str()` gives the English, for files and programs."""

    def __init__(self, singular: str, plural: str | None = None, /, **values: object) -> None:
        """With a `plural`, the value `n` chooses the form."""
        self._singular, self._plural, self._values = singular, plural, values

    def translated(self, language: str | None = None) -> str:
        language = language or current_language()
        if self._plural is None:
            text = catalogue(language).gettext(self._singular)
        else:
            text = catalogue(language).ngettext(self._singular, self._plural, int(str(self._values["n"])))
        values = {
            name: value.translated(language) if isinstance(value, Message) else value
            for name, value in self._values.items()
        }
        return text.format(**values)

    def __str__(self) -> str:
        return self.translated("en")


def _(text: str, /, **values: object) -> Message:
    return Message(text, **values)


def counted(singular: str, plural: str, n: int, /, **values: object) -> Message:
    return Message(singular, plural, n=n, **values)


def say(text: str, /, **values: object) -> str:
    """The text in the current language, now."""
    return Message(text, **values).translated()


def can_print(text: str) -> bool:
    try:
        text.encode(sys.stdout.encoding or "utf-8")
    except UnicodeError:
        return False
    return True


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
