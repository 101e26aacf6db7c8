"""Keeps a spreadsheet from running a CSV cell as a formula."""

import re

_RISKY = re.compile(r"'*[=+\-@\t\r]")
_NUMBER = re.compile(r"[+-]?([0-9]+[.,]?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?")


def guarded(text: str) -> str:
    return "'" + text if _RISKY.match(text) and not (len(text) < 400 and _NUMBER.fullmatch(text)) else text


def unguarded(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and guarded(cell[1:]) == cell else cell
