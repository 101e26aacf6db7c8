"""A CSV file that is brought up to date after every line, so that a crash loses nothing."""

import contextlib
import csv
import io
import operator
import os
import shutil
from collections.abc import Mapping, Sequence
from itertools import takewhile
from pathlib import Path
from typing import TypeAlias

from advisor.batch.formulas import guarded
from advisor.errors import InputError
from advisor.language import _, quoted
from advisor.live.table import Table
from advisor.question.situation import OTHERS

Row: TypeAlias = Mapping[str, str]

DEAL_COLUMNS = ("hand", "seat", "auction", "match_score", *OTHERS)


def deal_rows(table: Table) -> list[Row]:
    """The deals in which the player has made a call: there is nothing to grade in the others."""
    return [
        {
            "hand": str(deal.hand),
            "seat": str(deal.seat),
            "auction": deal.options["auction"],
            "match_score": ":".join(map(str, deal.match_score or ())),
            **deal.described,
        }
        for deal in (*table.earlier, table)
        if len(deal.auction.calls) >= deal.seat
    ]


class Log:
    """Adds rows to a file, and may take its own back. All else in the file stays byte for byte."""

    def __init__(self, path: Path, columns: Sequence[str]) -> None:
        """Raises `InputError` if the file cannot be written, or holds something else."""
        self._name, self._wanted = path, columns
        self._columns, self._separator = list(columns), ","  # the file's own, once it has been read
        self._written: list[Row] = []
        self._update([], [])

    def text_of(self, row: Row) -> str:
        line = io.StringIO()
        csv.writer(line, delimiter=self._separator).writerow(guarded(row.get(name, "")) for name in self._columns)
        return line.getvalue()

    def keep(self, rows: Sequence[Row]) -> None:
        """Make these the rows that we have added. After an `InputError`, a later call can still succeed."""
        if list(rows) != self._written:
            same = sum(takewhile(bool, map(operator.eq, rows, self._written)))
            self._update(self._written[same:], rows[same:])
            self._written = list(rows)

    def _update(self, stale: Sequence[Row], fresh: Sequence[Row]) -> None:
        try:
            path = self._name.resolve()
            content = self._content(path)
            for row in reversed(stale):
                before, found, after = content.rpartition(b"\n" + self._encoded(row))
                content = before + b"\n" + after if found else content
            _replace(path, content + b"".join(map(self._encoded, fresh)))
        except InputError:
            raise
        except (OSError, RuntimeError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            raise InputError(_("Cannot write the log {name}: {cause}.", name=quoted(self._name), cause=cause)) from None

    def _encoded(self, row: Row) -> bytes:
        return self.text_of(row).encode("utf-8", "backslashreplace")

    def _content(self, path: Path) -> bytes:
        """Read afresh each time, since the player may have edited the file."""
        if path.exists() and not path.is_file():
            raise self._refusal()
        with path.open("a+b") as file:  # which also asks for leave to write
            file.seek(0)
            content = file.read()
        if not content:
            return self.text_of(dict(zip(self._columns, self._columns, strict=True))).encode("utf-8-sig")
        self._follow(content.splitlines()[0].decode("utf-8-sig", "replace"))
        return content if content.endswith(b"\n") else content + b"\r\n"

    def _follow(self, header: str) -> None:
        for separator in ",;\t":
            with contextlib.suppress(csv.Error):
                names = [name.strip().casefold() for name in next(csv.reader([header], delimiter=separator), [])]
                if set(self._wanted) <= set(names):
                    self._columns, self._separator = names, separator
                    return
        raise self._refusal()

    def _refusal(self) -> InputError:
        terms = {"name": quoted(self._name), "columns": ", ".join(self._wanted)}
        return InputError(_("{name} is not a CSV file with the columns {columns}. Choose another log.", **terms))


def _replace(path: Path, content: bytes) -> None:
    """All at once, so that the file is whole at every moment."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
