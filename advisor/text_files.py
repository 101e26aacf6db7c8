"""The one place where the bytes of a user's file become text."""

from pathlib import Path

from advisor.errors import InputError
from advisor.language import _
from kernels.forking import no_fork

WINDOWS_CYRILLIC = "cp1251"

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-32", WINDOWS_CYRILLIC)
_ASCII = bytes(range(1, 128))  # it tells nothing, and the library looks at the start alone


def not_text(line: int) -> InputError:
    return InputError(
        _("From line {line} on, this is not readable text. Save it as CSV in UTF-8, or as .xlsx.", line=line)
    )


def _encoding(content: bytes) -> str:
    with no_fork:
        import chardet  # slow to import, and most commands read no file

    encoding = chardet.detect(
        content.lstrip(_ASCII), include_encodings=_ENCODINGS, no_match_encoding=None, compat_names=False
    )["encoding"]
    # To the library, a few control characters in a short file's notes make it binary too.
    if encoding is None and b"\0" in content:
        raise not_text(1 + content.count(b"\n", 0, content.index(0)))
    return encoding or "utf-8"


def encoding_of(path: Path) -> str:
    """A codec's name. With a byte-order mark it is one that takes the mark off: utf-8-sig, utf-16 or utf-32."""
    return _encoding(path.read_bytes())


def decoded(content: bytes) -> str:
    """A byte that does not fit the encoding becomes U+FFFD."""
    return content.decode(_encoding(content), errors="replace")
