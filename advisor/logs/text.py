"""The text of a log, as CSV or JSON Lines."""

import csv
import io
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import TypeAlias

from advisor.sheets.formulas import guarded, unguarded
from advisor.sheets.readers.delimited import split_rows
from advisor.sheets.rows import cell_text

Row: TypeAlias = Mapping[str, str]


class Csv:
    def __init__(self, lines: Sequence[str], separator: str) -> None:
        header, *rows = split_rows(iter(lines), separator)
        self._separator = separator
        self._headings = header.cells
        self._width = max(len(row.cells) for row in (header, *rows))
        self._body = "".join(lines[rows[0].line - 1 :]) if rows else ""
        self.names = [heading.strip().casefold() for heading in header.cells]
        # Of two columns of one name, the first counts.
        cells = (reversed(list(zip(self.names, row.cells, strict=False))) for row in rows)
        self.rows: list[Row] = [{name: unguarded(cell).strip() for name, cell in row} for row in cells]

    def widened(self, names: Sequence[str]) -> str | None:
        """The whole text with these columns after every cell, or None if it has them all."""
        if not (more := [name for name in names if name not in self.names]):
            return None
        unnamed = [""] * (self._width - len(self._headings))
        return csv_line([*self._headings, *unnamed, *more], self._separator) + self._body

    def line(self, row: Row) -> str:
        cells = dict(row)
        return csv_line((guarded(cells.pop(name, "")) for name in self.names), self._separator)


def csv_line(cells: Iterable[str], separator: str) -> str:
    line = io.StringIO()
    csv.writer(line, delimiter=separator).writerow(cells)
    return line.getvalue()


class JsonLines:
    def __init__(self, lines: Sequence[str]) -> None:
        self.rows: list[Row] = []
        for line in lines:
            with suppress(ValueError, RecursionError, AttributeError):
                self.rows.append({name: cell_text(cell).strip() for name, cell in json.loads(line).items()})
        self.names = list(dict.fromkeys(name for row in self.rows for name in row))

    def widened(self, names: Sequence[str]) -> None:
        """Each line names its own keys."""

    def line(self, row: Row) -> str:
        return json.dumps(row, ensure_ascii=False) + "\n"


LogText: TypeAlias = Csv | JsonLines


def read_log(text: str, names: Sequence[str]) -> LogText | None:
    """The format goes by the text, whatever the file is called. None if it is no log with these columns."""
    lines = io.StringIO(text, newline="").readlines()
    if not lines or (re.match(r"\s*\{", text) and set(names) <= set(JsonLines(lines).names)):
        return JsonLines(lines)
    for separator in ",;\t":
        headings = next(split_rows(iter(lines), separator)).cells
        if set(names) <= {heading.strip().casefold() for heading in headings}:
            return Csv(lines, separator)
    return None
