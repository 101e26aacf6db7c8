"""The rows of an input, whatever its format."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from advisor.errors import InputError
from advisor.language import Message, _

# The most that a spreadsheet's cell holds.
MAX_CELL = 32_767


class Typed(str):
    """The text of a workbook's number, date or truth value, which remembers how to be written as one again."""

    __slots__ = ("number_format", "value")
    value: Any
    number_format: str | None

    @classmethod
    def of(cls, text: str, value: object, number_format: str | None) -> Self:
        cell = cls(text)
        cell.value = value
        cell.number_format = number_format
        return cell


@dataclass(frozen=True)
class Row:
    line: int
    cells: dict[str, Any]  # as in the input, to be carried through: text, except from JSON
    problem: Message | None = None
    given: dict[str, Any] = field(default_factory=dict)  # what the cells say, by our names for it: see `given`
    merged: frozenset[str] = frozenset()  # the columns whose cells it shares with the row above


class Sheet(NamedTuple):
    """The named columns and the rows of any input: a workbook's sheet, a CSV or JSON file, or a list."""

    columns: Sequence[str]
    size: int
    rows: Callable[[], Iterator[Row]]  # each call reads them afresh, so that none is held in memory
    notices: Sequence[Message] = ()
    places: Sequence[str] = ()  # in a grid, the name of each column from A, the empty ones too


def cell_text(value: object) -> str:
    return "" if value is None else value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def check_cells(line: int, cells: Iterable[str]) -> None:
    if any(len(cell) > MAX_CELL for cell in cells):
        raise InputError(_("Line {line} has a cell of over {limit} characters. Shorten it.", line=line, limit=MAX_CELL))
