"""Keeps a spreadsheet from running a CSV cell as a formula."""

import re

_RISKY = re.compile(r"'*[=+\-@\t\r]")
_NUMBER = re.compile(r"[+-]?([0-9]+[.,]?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?")

# A spreadsheet that expects semicolons or tabs ignores our quotes, and starts a cell after any of these.
_INNER_START = r"(?<=[;\t\r\n])"
_FORMULA = r"""(?=['"]*[=+\-@])"""
_INNER_RISK = re.compile(_INNER_START + _FORMULA)
_INNER_GUARD = re.compile(_INNER_START + "'" + _FORMULA)


def _starts_a_formula(text: str) -> bool:
    return bool(_RISKY.match(text)) and not (len(text) < 400 and _NUMBER.fullmatch(text))


def guarded(text: str) -> str:
    return "'" * _starts_a_formula(text) + _INNER_RISK.sub("'", text)


def unguarded(cell: str) -> str:
    if "'" not in cell:
        return cell
    text = _INNER_GUARD.sub("", cell)
    return text[1:] if text[0] == "'" and _starts_a_formula(text[1:]) else text
