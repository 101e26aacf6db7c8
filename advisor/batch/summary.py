"""Counts of what a batch found."""

import heapq
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from advisor.batch.records import Record
from advisor.sheets.headings import CARD_TURN
from advisor.sheets.rows import Row, cell_text

_LISTED = 5


class CostlyCall(NamedTuple):
    cost: float
    line: int
    call: str
    best: str


@dataclass
class Summary:
    rows: int = 0
    failed: int = 0
    calls: int = 0  # or cards
    cost: float = 0.0
    costliest: list[CostlyCall] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)  # the first few

    def add(self, row: Row, records: Sequence[Record]) -> None:
        """Records may be new, or read back from an output as text."""
        self.rows += 1
        for record in records:
            if record.get("problem"):
                self.failed += 1
                self.problems = [*self.problems, record["problem"]][:_LISTED]
            asked = record.get("question", record)
            if asked.get("verdict"):
                call = (
                    asked.get("card") if CARD_TURN in record else asked.get("call") or cell_text(row.given.get("call"))
                )
                costly = CostlyCall(float(asked["cost"]), row.line, call, record["best"])
                self.calls = self.calls + 1
                self.cost = self.cost + costly.cost
                if asked["verdict"] != "yes" and (round(costly.cost, 1) or asked["verdict"] != "close"):
                    self.costliest = heapq.nlargest(_LISTED, [*self.costliest, costly])
