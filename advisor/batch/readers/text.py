"""The lines of a text file, in whichever encoding it was saved."""

import codecs
import re
from collections.abc import Iterator
from pathlib import Path

from advisor.errors import InputError
from advisor.language import _

MAX_LINE = 1_000_000
WINDOWS_CYRILLIC = "cp1251"

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_UNDECODED = re.compile("[\udc80-\udcff]")

# Text in Windows-1251 hardly ever decodes to these by chance.
_SURELY_UTF8 = re.compile("[а-яա-ֆ]{3}|[♠-♧]")


def too_long(line: int) -> InputError:
    return InputError(
        _("Line {line} is over {limit} characters. Check that this is the right file.", line=line, limit=MAX_LINE)
    )


def lines_of(path: Path, encoding: str) -> Iterator[str]:
    errors = "surrogateescape" if encoding.startswith("utf-8") else "strict"
    with path.open(encoding=encoding, errors=errors, newline="") as file:
        number = 0
        try:
            while line := file.readline(MAX_LINE + 1):
                number += 1
                if len(line) > MAX_LINE:
                    raise too_long(number)
                yield line
        except UnicodeError:
            raise _not_text(number + 1) from None


def _not_text(line: int) -> InputError:
    return InputError(
        _("From line {line} on, this is not readable text. Save it as CSV in UTF-8, or as .xlsx.", line=line)
    )


def encoding_of(path: Path) -> str:
    with path.open("rb") as file:
        start = file.read(4096)
    marked = next((name for mark, name in _MARKS.items() if start.startswith(mark)), None)
    if marked in ("utf-16", "utf-32"):
        return marked
    even, odd = start[0::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) / 16 > min(even, odd):
        return "utf-16-le" if odd > even else "utf-16-be"
    first_bad, surely_utf8 = None, bool(marked)
    for number, line in enumerate(lines_of(path, "utf-8-sig"), 1):
        if "\0" in line:
            raise _not_text(number)
        if not line.isascii():
            first_bad = first_bad or (number if _UNDECODED.search(line) else None)
            surely_utf8 = surely_utf8 or bool(_SURELY_UTF8.search(line))
    if first_bad and surely_utf8:
        raise _not_text(first_bad)
    return WINDOWS_CYRILLIC if first_bad else "utf-8-sig"
