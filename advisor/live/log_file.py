"""A log on disk, which other programs may write too. It is read again only when one has."""

import os
import shutil
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from advisor.errors import InputError
from advisor.language import _, quoted
from advisor.live.log_text import MARK, Record, format_for, read_log
from advisor.scratch import scratch_file
from advisor.text_files import WINDOWS_CYRILLIC, encoding_of

_WAIT_SECONDS = 5

# A program that goes by these names could not open what we write.
_OTHER_FORMATS = (".json", ".ods", ".xls", ".xlsx")


class LogFile:
    def __init__(self, name: Path, columns: Sequence[str]) -> None:
        self._name, self._columns, self._path = name, columns, name
        self.format = format_for(name.suffix.lower(), columns)
        self.records: list[Record] = []  # the header too
        self._mark, self._encoding = "", "utf-8"
        self._seen: object = None
        self._is_tidy = False  # whether the file is just `records`, which it is not if its last line has no end

    def _state(self) -> object:
        with suppress(OSError):
            status = self._name.stat()
            return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
        return ()

    @property
    def has_changed(self) -> bool:
        return self._state() != self._seen

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Programs take turns. Any failure within is an `InputError`."""
        try:
            self._path = path = self._name.resolve()
            is_new = not path.exists() or (path.is_file() and not path.stat().st_size)
            if self._name.suffix.lower() in _OTHER_FORMATS if is_new else not path.is_file():
                raise self._refusal()
            path.parent.stat()  # or the lock would create a mistyped folder
            warnings.filterwarnings("ignore", "flock not supported")  # filelock then locks by a file's existence
            lock = path.with_name(path.name + ".blot-lock")
            with FileLock(lock, timeout=_WAIT_SECONDS):
                try:
                    yield
                finally:
                    with suppress(OSError):
                        lock.unlink()  # filelock sees that, and whoever waits takes a new one
        except InputError:
            raise
        except Timeout:
            raise InputError(
                _("Another run is writing {name}. Wait for it, or choose another path.", name=quoted(self._name))
            ) from None
        except (OSError, RuntimeError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            raise InputError(_("Cannot write the log {name}: {cause}.", name=quoted(self._name), cause=cause)) from None

    def _refusal(self) -> InputError:
        terms = {"name": quoted(self._name), "columns": ", ".join(self._columns)}
        return InputError(
            _("{name} is not a CSV file or JSON Lines with the columns {columns}. Choose another log.", **terms)
        )

    def read(self) -> None:
        with self._path.open("a+b") as file:  # which also asks for leave to write
            seen = self._state()
            file.seek(0)
            content = file.read()
        try:
            encoding = WINDOWS_CYRILLIC if content and encoding_of(self._path) == WINDOWS_CYRILLIC else "utf-8"
            text = content.decode(encoding)
        except (InputError, UnicodeError):
            raise self._refusal() from None
        whole = text or MARK * bool(self.format.header) + self.format.header
        if not (found := read_log(whole, self._columns) if whole else (self.format, [])):
            raise self._refusal()
        self.format, self.records = found
        self._mark, self._encoding, self._seen = MARK * whole.startswith(MARK), encoding, seen
        self._is_tidy = text == whole and text[-1:] in "\r\n"
        if text != whole:
            self.change(0, self.records)

    def widen(self, columns: Sequence[str]) -> bool:
        """Add those that the header lacks, and say whether there were any. The file must then be read again."""
        wider = self.format.widened(columns, max((len(record.cells) for record in self.records), default=0))
        if is_wider := wider is not self.format:
            self.change(0, [Record(wider.header, {}), *self.records[1:]])
            self._seen = None
        return is_wider

    def _encoded(self, records: Sequence[Record]) -> bytes:
        text = "".join(record.text for record in records)
        return text.encode(self._encoding, "backslashreplace" if self._encoding == "utf-8" else "strict")

    def change(self, start: int, records: Sequence[Record]) -> None:
        """Put these in the place of all records from `start` on."""
        self._seen = None  # until it is done
        try:
            new = self._encoded(records)
        except UnicodeError:
            # Windows-1251 has no Armenian, and a file in two encodings is readable in neither.
            self._mark, self._encoding, self._is_tidy = MARK * bool(self.format.header), "utf-8", False
            new = self._encoded(records)
        if self._is_tidy and start >= len(self.records) - 1:
            _change_end(self._path, self._encoded(self.records[start:]), new)
        else:
            _replace(self._path, self._mark.encode() + self._encoded(self.records[:start]) + new)
        self.records[start:] = records
        self._seen, self._is_tidy = self._state(), True


def _change_end(path: Path, old: bytes, new: bytes) -> None:
    """The work does not grow with the file."""
    with path.open("r+b", buffering=0) as file:

        def put(end: bytes) -> None:
            # Should we be killed before the file is cut, it ends in empty lines and not in half a row.
            rest = memoryview(end.ljust(len(old), b"\n"))
            file.seek(start)
            while rest:
                rest = rest[file.write(rest) :]
            file.truncate(start + len(end))

        start = file.seek(-len(old), os.SEEK_END)
        try:
            put(new)
            os.fsync(file.fileno())
        except OSError:
            put(old)  # the disk may be full
            raise


def _replace(path: Path, content: bytes) -> None:
    """All at once, so that the file is whole at every moment."""
    with scratch_file(path.with_name(f".{path.name}.{os.getpid()}.tmp")) as draft:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        shutil.copymode(path, draft)
        draft.replace(path)
