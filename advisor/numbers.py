"""Reads numbers that arrive as text or as any numeric type, and holds them to their limits."""

import contextlib
import math
import re

from advisor.errors import wrong_value
from advisor.language import _

# Spreadsheets write 2 as 2.0 or 2,0, and people write 200_000 or 200,000.
_WHOLE = re.compile(r"\s*([+-]?(?:\d{1,30}|\d{1,3}(?:[,_ ]\d{3}){1,9}))(?:[.,]0{1,2}|\.0{4,})?\s*")


def whole_number(name: str, value: object, low: int, high: int) -> int:
    with contextlib.suppress(ValueError):
        if found := _WHOLE.fullmatch(str(value)):
            number = int(re.sub("[,_ ]", "", found[1]))
            if low <= number <= high:
                return number
    raise wrong_value(name, value, _("a whole number from {low} to {high}", low=low, high=high))


def real_number(value: object) -> float:
    """The value as a float, or NaN, which fails every check of range."""
    try:
        return float(str(value))
    except ValueError:
        return math.nan


def positive_number(name: str, value: object) -> float:
    if 0 < (number := real_number(value)) < math.inf:
        return number
    raise wrong_value(name, value, _("a number above 0, such as 0.2"))
