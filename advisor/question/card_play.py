"""A player's view once the auction is over and the cards are being played."""

from dataclasses import replace
from functools import cached_property

from advisor.game.cards import Card, Hand
from advisor.game.conditions import Declares
from advisor.game.deal import View
from advisor.game.declarations import BELOTE, KINDS, declarations
from advisor.game.seats import OTHERS
from advisor.game.table import Table
from advisor.question.situation import Situation


class CardPlay:
    def __init__(self, view: View, table: Table) -> None:
        assert view.contract
        assert view.tricks
        self.view = view
        self.situation = Situation.of(view, table)  # its auction has no calls if only the contract is known
        self.contract = view.contract
        self.tricks = view.tricks
        self.played = view.played
        self.seat = view.seat
        self.we_declare = view.we_declare

    @property
    def hand(self) -> list[Card]:
        """What is left of ours."""
        return list(self.view.hand - self.tricks.played_by[self.seat])

    @cached_property
    def choices(self) -> list[list[Card]]:
        """Our legal cards, with equals together. There are none unless it is our turn."""
        legal = self.view.legal if self.view.on_turn == self.seat else ()
        return self.tricks.equals([card for card in legal if isinstance(card, Card)])

    def known_cards(self, seat: int) -> Hand:
        """Those of a hand as dealt that we hold, have been told of, or have seen played."""
        return self.view.hands[seat] | self.view.described(seat).cards | self.tricks.played_by[seat]

    @property
    def known_bonus(self) -> int:
        """The points that the declarers are known to hold, from their cards and their announcements."""
        rules = self.view.rules
        total = 0
        least_carre = min(filter(None, rules.carres.values()), default=0)
        worths = dict(zip(KINDS, (*rules.sequences, least_carre), strict=True))
        for seat in (self.contract.side, self.contract.side + 2):
            conditions = self.view.described(seat).conditions
            said = {each.combination.value for each in conditions if isinstance(each, Declares) and each.held}
            seen = declarations(self.known_cards(seat), self.tricks.trump, rules)
            total += max(
                sum(each.points for each in seen if each.kind != BELOTE), sum(worths.get(kind, 0) for kind in said)
            )
            total += rules.belote * (BELOTE in {*said, *(each.kind for each in seen)})
        return total

    def as_seen(self) -> Situation:
        """The situation, with all that the cards so far prove of the other hands."""
        seats = {other: self.situation.seat_of(other) for other in OTHERS}
        known = {other: self.known_cards(seat) for other, seat in seats.items()}
        barred = {other: self.tricks.lacks[seat] for other, seat in seats.items()}
        return replace(self.situation, known=known, barred=barred)
