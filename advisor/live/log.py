"""Keeps our own rows in a log up to date after every line, so that a crash loses nothing."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path
from typing import TypeAlias

from advisor.live.log_file import LogFile
from advisor.live.log_text import Record, Row
from advisor.sheets.headings import COLUMNS

__all__ = ["LaterColumns", "Log", "Row"]

# Columns that a log gains when a row first has one, each with a test of whether a cell is of the kind that we write.
LaterColumns: TypeAlias = Mapping[str, Callable[[str], bool]]

# These tell a row from others. A spreadsheet leaves them alone, as it does not a score.
_TELLING = ("hand", "seat", "auction", "call", "played")


class _Likeness(Enum):
    """What may have become of a row of ours, the likeliest first."""

    SAME = auto()
    OLDER = auto()  # as it was when a spreadsheet opened the file
    CORRECTED = auto()  # by the user


@dataclass(frozen=True)
class _Entry:
    """A row of ours."""

    versions: tuple[Row, ...]  # all that we have written of it
    shown: Row  # the one that the file has
    record: Record | None  # None once the user has deleted it


class Log:
    """Adds rows to a file, and may change its own or take them back. What others wrote there stays."""

    def __init__(self, path: Path, columns: Sequence[str], later: LaterColumns | None = None) -> None:
        """Raises `InputError` if the file cannot be written, or holds something else."""
        self._file, self._columns = LogFile(path, columns), columns
        self._later, self._headings = later or {}, {name: name for name in columns}  # and those that are gained
        self._entries: list[_Entry] = []
        self._rows: list[Row] = []  # as the file shows them
        self._notes: dict[str, Record] = {}  # by hand: what is left of a row that was taken back
        self.keep([])

    def text_of(self, row: Row) -> str:
        return self._file.format.widened(list(row), 0).changed(None, row).text

    def keep(self, rows: Sequence[Row]) -> None:
        """Make these the rows that we have added. After an `InputError`, a later call can still succeed."""
        if list(rows) == self._rows and not self._file.has_changed:
            return
        rows = list(rows)
        with self._file.locked():
            if self._file.has_changed:
                self._read_again()
            if len(self._headings) == len(self._columns) and any(row.keys() & self._later.keys() for row in rows):
                self._headings |= {name: self._free_heading(name) for name in self._later}
            if self._file.widen(list(self._headings.values())):
                self._read_again()
            same = min(len(rows), len(self._rows))
            while rows[:same] != self._rows[:same]:
                same -= 1
            self._write(same, rows[same:])

    def _free_heading(self, name: str) -> str:
        """That name, unless the user has a column of it. Ours come all together, and hold only what we write."""
        text, ours = self._file.format, {entry.record for entry in self._entries}
        were_gained = name in COLUMNS or all(text.has(each) or text.has(f"blot_{each}") for each in self._later)

        def is_the_users(heading: str) -> bool:
            cells = ((row, text.cell(row, heading)) for row in self._file.records[bool(text.header) :])
            has_other_text = any(cell and (row in ours or not self._later[name](cell)) for row, cell in cells)
            return has_other_text or (text.has(heading) and (not were_gained or text.has(f"blot_{heading}")))

        heading = name
        while is_the_users(heading):
            heading = f"blot_{heading}"
        return heading

    def _changed(self, record: Record | None, change: Row) -> Record:
        return self._file.format.changed(record, {self._headings[name]: cell for name, cell in change.items()})

    def _key(self, record: Record) -> tuple[str, ...]:
        cells = {name: self._file.format.cell(record, heading) for name, heading in self._headings.items()}
        return *(cells[name] for name in _TELLING if name in cells), "ended" * bool(cells.get("result"))

    def _read_again(self) -> None:
        """Someone else has written the file, perhaps from an old copy, so our rows are found by what they say."""
        known = set(map(self._key, self._file.records))
        self._file.read()
        if self._file.widen(list(self._headings.values())):  # an old copy lacks the columns that were gained
            self._file.read()
        by_hand = defaultdict[str, list[Record]](list)
        for record in self._file.records:
            by_hand[self._key(record)[0]].append(record)
        entries = [replace(entry, record=None) for entry in self._entries]
        for likeness in _Likeness:
            for place in reversed(range(len(entries))):
                entry = self._entries[place]
                records = by_hand[entry.shown["hand"]]
                if not entries[place].record and (match := next(self._matches(entry, records, likeness, known), None)):
                    records.remove(match[0])
                    entries[place] = replace(entry, record=match[0], shown=match[1])
        # An old copy lacks our last rows, which are written again. A row before one that is there was deleted.
        while entries and entries[-1].record is None:
            entries.pop()
        self._entries, self._rows = entries, [entry.shown for entry in entries]
        by_text = {record.text: record for record in self._file.records}
        self._notes = {hand: by_text[note.text] for hand, note in self._notes.items() if note.text in by_text}

    def _matches(
        self, entry: _Entry, records: Sequence[Record], likeness: _Likeness, known: set[tuple[str, ...]]
    ) -> Iterator[tuple[Record, Row]]:
        # Of rows that are alike, one that is just as we left it comes first, and then the last.
        ordered = sorted(records, key=lambda record: bool(entry.record and record.text == entry.record.text))
        for version in reversed(entry.versions) if likeness is _Likeness.OLDER else [entry.shown]:
            key = self._key(self._changed(None, version))
            for record in reversed(ordered):
                found = self._key(record)
                if found == key or (likeness is _Likeness.CORRECTED and found not in known):
                    yield record, version

    def _write(self, same: int, rows: Sequence[Row]) -> None:
        """Put these rows in the place of all ours but the first `same`."""
        old, notes = self._entries[same:], dict(self._notes)
        changes: dict[Record, Record | None] = {}
        entries, added = [], []
        for place, entry in enumerate(old):
            if entry.record and (place >= len(rows) or rows[place]["hand"] != entry.shown["hand"]):
                changes[entry.record] = note = self._note_in(entry.record)
                notes |= {entry.shown["hand"]: note} if note else {}
        for place, row in enumerate(rows):
            is_known = place < len(old) and old[place].shown["hand"] == row["hand"]
            entry = old[place] if is_known else _Entry((), {}, notes.pop(row["hand"], None))
            if is_known and entry.shown == row:
                entries.append(entry)
                continue
            change = {
                name: row.get(name, "") for name in {*row, *entry.shown} if row.get(name) != entry.shown.get(name)
            }
            record = self._changed(entry.record, change if entry.record else row)
            if entry.record:
                changes[entry.record] = record
            else:
                added.append(record)
            entries.append(_Entry((*entry.versions, row), row, record))
        self._apply(changes, added)
        self._entries[same:], self._rows[same:], self._notes = entries, rows, notes

    def _note_in(self, record: Record) -> Record | None:
        """The row without our cells, if the user has written in it."""
        rest = self._changed(record, dict.fromkeys(self._headings, ""))
        return rest if any(cell != "" for cell in rest.cells.values()) else None

    def _apply(self, changes: dict[Record, Record | None], added: Sequence[Record]) -> None:
        records, left = self._file.records, set(changes)
        start = len(records)
        while left and start:
            start -= 1
            left.discard(records[start])
        kept: list[Record | None] = list(records[start:])
        # Twice, since a row that is taken back may leave a note that another then takes up.
        for _step in range(2):
            kept = [changes.get(record, record) for record in kept if record]
        if changes or added:
            self._file.change(start, [*filter(None, kept), *added])
