"""What calamine does not tell of a worksheet: number formats, uncomputed formulas, and some errors and merges."""

from dataclasses import dataclass, field
from typing import TypeAlias

Place: TypeAlias = tuple[int, int]  # a row and a column, from 0


@dataclass
class Marks:
    formats: dict[Place, str] = field(default_factory=dict)
    values: dict[int, dict[int, object]] = field(default_factory=dict)  # by row and column, in place of calamine's
    merged: list[tuple[Place, Place]] | None = None  # None where calamine reads the merges
    height: int = 0  # the sheet's filled cells reach at least this far
    width: int = 0

    def reach(self, row: int, column: int) -> None:
        self.height = max(self.height, row + 1)
        self.width = max(self.width, column + 1)

    def put(self, row: int, column: int, value: object) -> None:
        self.values.setdefault(row, {})[column] = value
        self.reach(row, column)
