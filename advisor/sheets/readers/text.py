"""The lines of a text file, in whichever encoding it was saved."""

import math
import re
from collections.abc import Iterator
from pathlib import Path

from charset_normalizer import from_bytes

from advisor.errors import InputError
from advisor.language import _

MAX_LINE = 1_000_000
WINDOWS_CYRILLIC = "cp1251"

# The first that fits is taken. Hands look like noise to the library, which would rank some UTF-8 below Windows-1251.
_ENCODINGS = ["utf_8", "utf_32", "utf_16", WINDOWS_CYRILLIC]
_BLOCK = 1 << 18
_NOT_TEXT = re.compile("[\0\udc80-\udcff]")


def too_long(line: int) -> InputError:
    return InputError(
        _("Line {line} is over {limit} characters. Check that this is the right file.", line=line, limit=MAX_LINE)
    )


def _not_text(line: int) -> InputError:
    return InputError(
        _("From line {line} on, this is not readable text. Save it as CSV in UTF-8, or as .xlsx.", line=line)
    )


def _sample(path: Path) -> bytes:
    """The first block with more than ASCII in it, or else the last. It ends between two characters."""
    block = b""
    with path.open("rb") as file:
        while block.isascii() and (following := file.read(_BLOCK)):
            block = following
        while not block[-2:].isascii() and len(block) < 2 * _BLOCK and (following := file.read(4)):
            block += following
    return block


def encoding_of(path: Path) -> str:
    matches = from_bytes(_sample(path), cp_isolation=_ENCODINGS, threshold=math.inf)
    if (match := min(matches, key=lambda match: _ENCODINGS.index(match.encoding), default=None)) is None:
        raise _not_text(1)
    return "utf_8_sig" if match.encoding == "utf_8" else match.encoding


def lines_of(path: Path, encoding: str, longest: int = MAX_LINE) -> Iterator[str]:
    with path.open(encoding=encoding, errors="surrogateescape", newline="") as file:
        number = 1
        try:
            while line := file.readline(longest + 1):
                if len(line) > longest:
                    raise too_long(number)
                if _NOT_TEXT.search(line):
                    raise _not_text(number)
                yield line
                number += 1
        except UnicodeError:
            raise _not_text(number) from None


def first_line(path: Path, encoding: str) -> str:
    """The start of the first line that is neither empty nor a comment."""
    with path.open(encoding=encoding, errors="replace") as file:
        lines = map(str.strip, iter(lambda: file.readline(MAX_LINE), ""))
        return next((line for line in lines if line and not line.startswith("#")), "")
