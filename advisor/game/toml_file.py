"""Reads a rules file or a table file."""

import os
import tomllib
from typing import Any

from advisor.errors import InputError
from advisor.language import Message, _, printable, quoted
from advisor.text_files import decoded

MAX_BYTES = 65_536


def read_toml(path: "str | os.PathLike[str]", kind: Message, example: Message) -> dict[str, Any]:
    """Raises `FileNotFoundError` if `path` names no file, so that the caller can suggest a preset."""
    name = quoted(path)
    try:
        with open(os.fspath(path), "rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (FileNotFoundError, TypeError, ValueError):
        raise FileNotFoundError from None
    except OSError as error:
        raise InputError(_("Cannot read {name}: {cause}. Check the path.", name=name, cause=error.strerror)) from None
    if len(data) > MAX_BYTES:
        terms = {"name": name, "limit": MAX_BYTES, "kind": kind}
        raise InputError(_("{name} is over {limit} bytes, too long for {kind}. Check the path.", **terms))
    try:
        return tomllib.loads(decoded(data).replace("\r\n", "\n").replace("\r", "\n"))
    except (ValueError, RecursionError) as error:
        problem = _("{name} is not valid TOML: {cause}.", name=name, cause=printable(str(error)[:120]))
        raise InputError(_("{problem} {hint}", problem=problem, hint=example)) from None
