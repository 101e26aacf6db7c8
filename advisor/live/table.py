"""What a player has told us of the deal in progress. Each line gives a new `Table`, and leaves the old as it was."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from advisor.api import check_conditions
from advisor.errors import InputError, wrong_value
from advisor.game.auction import SEATS, Auction
from advisor.game.cards import Hand
from advisor.game.table import OTHERS
from advisor.language import _
from advisor.notation import parse_description, parse_hand
from advisor.notation.conditions import Description
from advisor.notation.lines import Line
from advisor.notation.shorthand import continued
from advisor.numbers import whole_number
from advisor.question.situation import Situation, read_match_score


@dataclass(frozen=True)
class Table:
    auction: Auction
    seat: int = 1
    match_score: tuple[int, int] | None = None
    hand: Hand | None = None
    others: Mapping[str, Description] = field(default_factory=dict)
    coming: Mapping[str, Any] = field(default_factory=dict)  # a seat or a score that was given for the next deal
    earlier: tuple["Table", ...] = ()  # each deal before this one, as it was left

    @property
    def speaker(self) -> str | None:
        """Whose turn it is: "you" or one of `OTHERS`; or None when it is time for a hand."""
        if self.hand is None or self.auction.over:
            return None
        turns = (self.auction.seat - self.seat) % SEATS
        return next((other for other, after_us in OTHERS.items() if after_us == turns), "you")

    @property
    def described(self) -> dict[str, Any]:
        """The API's options `partner`, `left` and `right`."""
        return {other: str(description) for other, description in self.others.items()}

    @property
    def options(self) -> dict[str, Any]:
        """All that the API takes about the deal, but the hand."""
        calls, rules = " ".join(map(str, self.auction.calls)), self.auction.rules
        return {"seat": self.seat, "auction": calls, "match_score": self.match_score, "rules": rules} | self.described

    def situation(self) -> Situation:
        """Raises `InputError` if a card is in two hands."""
        unheard = Situation.read(self.hand, seat=self.seat, rules=self.auction.rules, table="mixed", **self.described)
        return replace(unheard, auction=self.auction, match_score=self.match_score)

    def after(self, line: Line) -> Self:
        """Raises `InputError` for a line that cannot be used."""
        if line.kind == "hand":
            return self._dealt(parse_hand(line.rest))
        if line.kind == "seat":
            return self._with(seat=whole_number("seat", line.rest, 1, SEATS))
        if line.kind == "score":
            return self._with(match_score=None if line.clears else read_match_score(line.rest, self.auction.rules))
        if self.hand is None:
            raise InputError(_('Type your eight cards first, as in AT.AJ97.K.8, or "help".'))
        if line.kind in OTHERS:
            return self._knowing(line)
        if self.auction.over:
            raise InputError(_('The auction is over. Type your next hand, or "undo".'))
        return replace(self, auction=continued(self.auction, line.rest))

    def _with(self, **settings: Any) -> Self:
        """Once the auction is over they are for the next deal, and the log keeps what this one was bid with."""
        return replace(self, coming={**self.coming, **settings}) if self.auction.over else replace(self, **settings)

    def _dealt(self, hand: Hand) -> Self:
        if self.hand is None:
            return replace(self, hand=hand)
        # Seat 1 deals next, and so becomes seat 4.
        seat, left_as = (self.seat - 2) % SEATS + 1, replace(self, earlier=())
        fresh = type(self)(Auction(self.auction.rules), seat, self.match_score, hand, earlier=(*self.earlier, left_as))
        return replace(fresh, **self.coming)

    def _knowing(self, line: Line) -> Self:
        if line.clears:
            return replace(self, others={other: each for other, each in self.others.items() if other != line.kind})
        more = parse_description(line.rest)
        if more == Description():
            raise wrong_value(line.kind, line.rest, _('1 to 8 cards, or conditions such as "2 aces"'))
        table = replace(self, others={**self.others, line.kind: self.others.get(line.kind, Description()).joined(more)})
        check_conditions(table.situation())
        return table
