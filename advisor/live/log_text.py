"""The text of a log, as CSV or JSON Lines, cut into rows that can be changed one at a time."""

import csv
import io
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, TypeAlias

from advisor.sheets.formulas import guarded, unguarded
from advisor.sheets.readers.delimited import split_rows
from advisor.sheets.rows import cell_text

Row: TypeAlias = Mapping[str, str]

MARK = "\ufeff"


@dataclass(eq=False)
class Record:
    text: str  # as in the file, with its line end
    cells: dict[Any, Any]  # by name, or by place where a column has no name of its own


def _lines(text: str) -> list[str]:
    lines = io.StringIO(text.removeprefix(MARK), newline="").readlines()
    if lines and not lines[-1].endswith(("\r", "\n")):
        lines[-1] += "\r\n"
    return lines


class Csv:
    def __init__(self, headings: Sequence[str], separator: str) -> None:
        self._separator, self._headings = separator, headings
        names = [heading.strip().casefold() for heading in headings]
        self._keys = [name if names.index(name) == place else place for place, name in enumerate(names)]
        self.header = self._line(headings)

    def records(self, lines: Sequence[str]) -> list[Record]:
        rows = list(split_rows(iter(lines), self._separator))
        spans = pairwise([*(row.line - 1 for row in rows), len(lines)])
        return [
            Record("".join(lines[start:end]), dict(zip(self._keys_for(len(row.cells)), row.cells, strict=False)))
            for row, (start, end) in zip(rows, spans, strict=True)
        ]

    def has(self, name: str) -> bool:
        return name in self._keys

    def widened(self, names: Sequence[str], width: int) -> "Csv":
        """With any of these columns that it lacks, after all the cells of a row that is so wide."""
        more = [name for name in names if name not in self._keys]
        return Csv([*self._headings, *[""] * (width - len(self._keys)), *more], self._separator) if more else self

    def _keys_for(self, width: int) -> list[str | int]:
        return [*self._keys, *range(len(self._keys), width)]

    def cell(self, record: Record, name: str) -> str:
        return unguarded(record.cells.get(name, "")).strip()

    def changed(self, record: Record | None, change: Row) -> Record:
        cells = (record.cells if record else {}) | {name: guarded(text) for name, text in change.items()}
        cells = {key: cells.get(key, "") for key in self._keys_for(len(record.cells) if record else 0)}
        return Record(self._line(cells.values()), cells)

    def _line(self, cells: Iterable[str]) -> str:
        line = io.StringIO()
        csv.writer(line, delimiter=self._separator).writerow(cells)
        return line.getvalue()


class JsonLines:
    header = ""

    def __init__(self, names: Sequence[str]) -> None:
        self._names = names

    def records(self, lines: Sequence[str]) -> list[Record]:
        records = [Record(line, {}) for line in lines]
        for record in records:
            with suppress(ValueError, RecursionError):
                record.cells = cells if isinstance(cells := json.loads(record.text), dict) else {}
        return records

    def has(self, name: str) -> bool:
        """In its header, of which it has none."""
        return False

    def widened(self, names: Sequence[str], width: int) -> "JsonLines":
        """Each line names its own keys."""
        return self

    def cell(self, record: Record, name: str) -> str:
        return cell_text(record.cells.get(name)).strip()

    def changed(self, record: Record | None, change: Row) -> Record:
        cells = (record.cells if record else dict.fromkeys(self._names, "")) | dict(change)
        return Record(json.dumps(cells, ensure_ascii=False) + "\n", cells)


Format: TypeAlias = Csv | JsonLines


def format_for(suffix: str, names: Sequence[str]) -> Format:
    """The format of a new log, which its file's name decides."""
    return JsonLines(names) if suffix in (".jsonl", ".ndjson") else Csv(names, "\t" if suffix == ".tsv" else ",")


def read_log(text: str, names: Sequence[str]) -> tuple[Format, list[Record]] | None:
    """The format goes by the text, whatever the file is called. None if it is no log with these columns."""
    lines = _lines(text)
    formats: list[tuple[Format, list[Record]]] = []
    if re.match(r"\ufeff?\s*\{", text):
        records = JsonLines(names).records(lines)
        first = next((record.cells for record in records if record.cells), {})
        formats += [(JsonLines(names), records)] * (set(names) <= first.keys())
    for separator in ",;\t" if lines else "":
        headings = next(split_rows(iter(lines), separator)).cells
        if set(names) <= {heading.strip().casefold() for heading in headings}:
            formats.append((found := Csv(headings, separator), found.records(lines)))
    return formats[0] if formats else None
