"""A log on disk. Rows are only ever added to it, so a user may edit it at any time."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from advisor.errors import InputError
from advisor.files import locked, replace_file
from advisor.language import _, quoted
from advisor.logs.text import LogText, Row, csv_line, read_log
from advisor.text_files import WINDOWS_CYRILLIC, encoding_of

_WAIT_SECONDS = 5
_MARK = "\ufeff"  # which tells a spreadsheet that the file is UTF-8

# A program that goes by these names could not open what we write.
_OTHER_FORMATS = (".json", ".ods", ".xls", ".xlsx")
_JSON_LINES = (".jsonl", ".ndjson")


class Columns(NamedTuple):
    required: Sequence[str]
    # An older log gains these. Each has a test of whether a column of that name is ours, or else the user's.
    later: Mapping[str, Callable[[LogText, str], bool]]

    @property
    def names(self) -> list[str]:
        return [*self.required, *self.later]


class Log:
    def __init__(self, path: Path, columns: Columns) -> None:
        """Raises `InputError` if the file cannot be written, or holds something else."""
        self.path = path
        self._columns = columns
        self.add([])

    def add(self, rows: Sequence[Row]) -> None:
        """Raises `InputError`, and then the file is as it was."""
        with self.opened() as file:
            file.add(rows)

    def as_text(self, rows: Sequence[Row]) -> str:
        """The rows with a header, for when they cannot be added."""
        names = self._columns.names
        return "".join(csv_line(cells, ",") for cells in (names, *([row.get(n, "") for n in names] for row in rows)))

    @contextmanager
    def opened(self) -> Iterator["OpenLog"]:
        """Programs take turns. Any failure within is an `InputError`."""
        try:
            is_new = not self.path.exists() or (self.path.is_file() and not self.path.stat().st_size)
            if self.path.suffix.lower() in _OTHER_FORMATS if is_new else not self.path.is_file():
                raise _no_log(self.path, self._columns)
            with locked(self.path, _WAIT_SECONDS):
                yield OpenLog(self.path, self._columns)
        except InputError:
            raise
        except (OSError, RuntimeError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            raise InputError(_("Cannot write the log {name}: {cause}.", name=quoted(self.path), cause=cause)) from None


def _no_log(path: Path, columns: Columns) -> InputError:
    terms = {"name": quoted(path), "columns": ", ".join(columns.required)}
    return InputError(
        _("{name} is not a CSV file or JSON Lines with the columns {columns}. Choose another log.", **terms)
    )


class OpenLog:
    def __init__(self, path: Path, columns: Columns) -> None:
        self._path = path
        self._columns = columns
        with path.open("ab") as file:  # which also asks for leave to write
            if not file.tell() and path.suffix.lower() not in _JSON_LINES:
                file.write((_MARK + csv_line(columns.names, "\t" if path.suffix.lower() == ".tsv" else ",")).encode())
        try:
            self._encoding = WINDOWS_CYRILLIC if encoding_of(path) == WINDOWS_CYRILLIC else "utf-8"
            self._whole = path.read_bytes().decode(self._encoding)
        except (InputError, UnicodeError):
            raise _no_log(path, columns) from None
        self._text = self._read(self._whole)
        self._headings = {name: name for name in columns.required} | {
            name: self._heading(name) for name in columns.later
        }

    def _read(self, whole: str) -> LogText:
        if (text := read_log(whole.removeprefix(_MARK), self._columns.required)) is None:
            raise _no_log(self._path, self._columns)
        return text

    def _heading(self, name: str) -> str:
        """That name, unless the user has a column of it."""
        is_the_users = name in self._text.names and not self._columns.later[name](self._text, name)
        return f"blot_{name}" if is_the_users or f"blot_{name}" in self._text.names else name

    def __len__(self) -> int:
        return len(self._text.rows)

    def has(self, row: Row, since: int) -> bool:
        """Whether such a deal is among the rows after the first `since`."""
        telling = [name for name in ("hand", "seat", "auction", "played") if name in row]
        later_rows = self._text.rows[since:]
        return any(all(old.get(self._headings[name], "") == row[name] for name in telling) for old in later_rows)

    def add(self, rows: Sequence[Row]) -> None:
        if not rows:
            return
        mark = _MARK if self._whole.startswith(_MARK) else ""
        widened = self._text.widened(list(self._headings.values()))
        old, text = (mark + widened, self._read(widened)) if widened else (self._whole, self._text)
        new = "".join(
            text.line({heading: row.get(name, "") for name, heading in self._headings.items()}) for row in rows
        )
        if old and not old.endswith(("\r", "\n")):
            new = "\r\n" + new
        encoding = self._encoding
        if encoding == WINDOWS_CYRILLIC and new.encode(encoding, "replace").decode(encoding) != new:
            # Windows-1251 has no Armenian, and a file in two encodings is readable in neither.
            encoding = "utf-8-sig"
        if old == self._whole and encoding == self._encoding:
            _append(self._path, new.encode(encoding, "backslashreplace"))
        else:
            replace_file(self._path, (old + new).encode(encoding, "backslashreplace"))


def _append(path: Path, content: bytes) -> None:
    size = path.stat().st_size
    try:
        with path.open("ab") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
    except OSError:
        os.truncate(path, size)  # a full disk must not leave half a row
        raise
