"""Reads a rules file."""

import codecs
import os
import tomllib
from typing import Any

from advisor.errors import InputError, with_suggestion
from advisor.game.settings import PRESETS
from advisor.language import _, printable, quoted

MAX_BYTES = 65_536


def read_settings(path: "str | os.PathLike[str]") -> dict[str, Any]:
    name = quoted(path)
    try:
        with open(os.fspath(path), "rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (FileNotFoundError, TypeError, ValueError):
        problem = _("There is no preset or rules file {name}.", name=name)
        presets = _("The presets are {names}.", names=", ".join(PRESETS))
        raise with_suggestion(problem, str(path).lower(), PRESETS, presets) from None
    except OSError as error:
        raise InputError(_("Cannot read {name}: {cause}. Check the path.", name=name, cause=error.strerror)) from None
    if len(data) > MAX_BYTES:
        raise InputError(
            _(
                "{name} is over {limit} bytes, too long for a rules file. Check the path.",
                name=name,
                limit=MAX_BYTES,
            )
        )
    try:
        return tomllib.loads(_decoded(data).replace("\r\n", "\n").replace("\r", "\n"))
    except (ValueError, RecursionError) as error:
        cause = printable(str(error)[:120])
        raise InputError(
            _(
                '{name} is not valid TOML: {cause}. "blot rules club" prints an example.',
                name=name,
                cause=cause,
            )
        ) from None


def _decoded(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16")
    # Every key and value is ASCII, so other bytes can only be a comment in an old encoding.
    return data.decode("utf-8-sig", errors="replace")
