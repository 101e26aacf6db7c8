"""The lines of a text file, in whichever encoding it was saved."""

import re
from collections.abc import Iterator
from pathlib import Path

from advisor.errors import InputError
from advisor.language import _
from advisor.text_files import not_text

MAX_LINE = 1_000_000

_NOT_TEXT = re.compile("[\0\udc80-\udcff]")


def too_long(line: int) -> InputError:
    return InputError(
        _("Line {line} is over {limit} characters. Check that this is the right file.", line=line, limit=MAX_LINE)
    )


def lines_of(path: Path, encoding: str, longest: int = MAX_LINE) -> Iterator[str]:
    with path.open(encoding=encoding, errors="surrogateescape", newline="") as file:
        number = 1
        try:
            while line := file.readline(longest + 1):
                if len(line) > longest:
                    raise too_long(number)
                if _NOT_TEXT.search(line):
                    raise not_text(number)
                yield line
                number += 1
        except UnicodeError:
            raise not_text(number) from None


def first_line(path: Path, encoding: str) -> str:
    """The start of the first line that is neither empty nor a comment."""
    with path.open(encoding=encoding, errors="replace") as file:
        lines = map(str.strip, iter(lambda: file.readline(MAX_LINE), ""))
        return next((line for line in lines if line and not line.startswith("#")), "")
