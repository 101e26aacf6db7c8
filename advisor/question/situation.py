"""What a simulation starts from: one player's view, and who the other three are."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

from advisor.game import seats
from advisor.game.auction import Auction
from advisor.game.cards import Hand
from advisor.game.conditions import Condition, Description
from advisor.game.deal import View
from advisor.game.rules import Rules
from advisor.game.seats import OTHERS
from advisor.game.table import Table


@dataclass(frozen=True)
class Situation:
    hand: Hand
    seat: int
    auction: Auction | None  # None leaves the auction out
    match_score: tuple[int, int] | None
    known: Mapping[str, Hand]  # keyed as OTHERS
    conditions: Mapping[str, tuple[Condition, ...]]  # likewise
    rules: Rules
    table: Table
    barred: Mapping[str, Hand] = field(default_factory=dict)  # the cards that each one's play shows them not to hold

    @classmethod
    def of(cls, view: View, table: Table) -> Self:
        described = {other: view.described(seats.seat_of(other, view.seat)) for other in OTHERS}
        known = {other: each.cards for other, each in described.items() if each.cards}
        conditions = {other: each.conditions for other, each in described.items() if each.conditions}
        return cls(view.hand, view.seat, view.auction, view.match_score, known, conditions, view.rules, table)

    def name_of(self, seat: int) -> str:
        return seats.name_of(seat, self.seat)

    def seat_of(self, other: str) -> int:
        return seats.seat_of(other, self.seat)

    def described(self) -> dict[str, Description]:
        """What is known of each other hand, if anything is."""
        found = {other: Description(self.known.get(other, Hand()), self.conditions.get(other, ())) for other in OTHERS}
        return {other: each for other, each in found.items() if each != Description()}
