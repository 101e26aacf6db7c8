"""Chooses the language before anything is parsed, so that help and usage errors speak it too."""

import gettext
import locale
import os
import sys
from collections.abc import Sequence

from advisor.errors import wrong_value
from advisor.language import CATALOGUES, DOMAIN, LANGUAGES, _, counted, language_named
from advisor.render.signs import can_print

# Click looks these up itself. They are named here to bring them into our catalogues.
_CLICKS_OWN = (
    _("Usage:"),
    _("Options"),
    _("Commands"),
    _("Missing argument"),
    _("Missing command."),
    _("No such option {name!r}."),
    _("No such command {name!r}."),
    _("Option {name!r} does not take a value."),
    _("Invalid value for {param_hint}: {message}"),
    counted("Option {name!r} requires an argument.", "Option {name!r} requires {nargs} arguments.", 1),
    counted("Got unexpected extra argument ({args})", "Got unexpected extra arguments ({args})", 1),
    counted("{value!r} is not {choice}.", "{value!r} is not one of {choices}.", 1),
    counted("Did you mean {possibility}?", "(Did you mean one of: {possibilities}?)", 1),
)


def _asked_for(arguments: Sequence[str]) -> str | None:
    found = None
    for word, following in zip(arguments, [*arguments[1:], None], strict=False):
        if word == "--lang" or word.startswith("--lang="):
            found = following if word == "--lang" else word.partition("=")[2]
    return found


def _of_locale() -> str:
    settings = [os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")]
    if sys.platform == "win32":
        settings.append(locale.setlocale(locale.LC_CTYPE))
    preferences = next(filter(None, settings), "").split(":")  # LANGUAGE is a list
    return next(filter(None, map(language_named, preferences)), "en")


def chosen_language(arguments: Sequence[str]) -> str:
    asked = _asked_for(arguments) or os.environ.get("BLOT_LANG")
    language = language_named(asked) if asked else _of_locale()
    if language is None:
        raise wrong_value("--lang / BLOT_LANG", asked, _("en, hy or ru"))
    return language if can_print(LANGUAGES[language][1]) else "en"  # better than a page of question marks


def translate_click(language: str) -> None:
    """Click takes its own few words from gettext's default domain, which only the command line uses."""
    os.environ["LANGUAGE"] = language
    gettext.bindtextdomain(DOMAIN, CATALOGUES)
    gettext.textdomain(DOMAIN)
