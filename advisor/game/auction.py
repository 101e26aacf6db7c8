"""The rules of the auction: whose turn it is, what they may say, and when it ends."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from advisor.errors import InputError
from advisor.game.calls import CAPOT_LEVEL, Bid, Call, Doubling, Word
from advisor.game.rules import Rules
from advisor.game.seats import SEATS
from advisor.game.spelling import named, named_in_quotes
from advisor.language import Message, _

_PASSES_AFTER_COINCHE = 3


class Contract(NamedTuple):
    bid: Bid
    declarer: int
    doubling: Doubling = Doubling.PLAIN

    @property
    def side(self) -> int:
        return self.declarer % 2


@dataclass(frozen=True)
class Auction:
    """The calls so far, all legal."""

    rules: Rules
    calls: tuple[Call, ...] = ()
    bid: Bid | None = None  # the standing one
    bidder: int = 0
    doubling: Doubling = Doubling.PLAIN
    passes_left: int = SEATS  # how many in a row would end it

    @classmethod
    def of(cls, calls: Iterable[Call], rules: Rules) -> Self:
        auction = cls(rules)
        for call in calls:
            auction = auction.after(call)
        return auction

    @property
    def seat(self) -> int:
        """Whose turn it is."""
        return len(self.calls) % SEATS

    @property
    def over(self) -> bool:
        return self.passes_left == 0

    @property
    def ours(self) -> bool:
        """Whether the standing bid is by the side on turn."""
        return self.bid is not None and self.bidder % 2 == self.seat % 2

    @property
    def contract(self) -> Contract | None:
        """The final contract: None until the auction is over, and if all have passed."""
        return Contract(self.bid, self.bidder, self.doubling) if self.over and self.bid else None

    @property
    def has_choice(self) -> bool:
        """Whether the seat on turn may do anything but pass."""
        return len(self.legal_words()) > 1 or bool(self.lowest_bids())

    def last_bid(self, seat: int) -> Bid | None:
        """The last bid by this seat or its partner."""
        return next((call for call in reversed(self.calls[seat % 2 :: 2]) if isinstance(call, Bid)), None)

    def after(self, call: Call) -> Self:
        """The auction one call later. Raises `InputError` with the call, its place and the reason if it is illegal."""
        if reason := self.objection(call):
            place = {"number": len(self.calls) + 1, "call": named_in_quotes(call), "seat": self.seat + 1}
            raise InputError(
                _("Call {number}, {call} by seat {seat}, is not allowed: {reason}", reason=reason, **place)
            )
        calls = (*self.calls, call)
        if isinstance(call, Bid):
            return replace(self, calls=calls, bid=call, bidder=self.seat, passes_left=self.rules.passes_to_end)
        if call is Word.PASS:
            return replace(self, calls=calls, passes_left=self.passes_left - 1)
        passes_left = _PASSES_AFTER_COINCHE if call is Word.COINCHE else 0
        return replace(self, calls=calls, doubling=Doubling(self.doubling + 1), passes_left=passes_left)

    def objection(self, call: Call) -> Message | None:
        if self.over:
            return _("the auction is already over.")
        if isinstance(call, Bid):
            return self._objection_to_bid(call)
        if call is Word.COINCHE:
            if self.bid is None:
                return _("there is no bid to coinche.")
            if self.ours:
                return _("a side cannot coinche its own bid.")
            return _("the bid is already coinched.") if self.doubling else None
        if call is Word.SURCOINCHE and not (self.ours and self.doubling):
            return _("only declarers who have been coinched may surcoinche.")
        return None

    def _objection_to_bid(self, bid: Bid) -> Message | None:
        if self.doubling:
            return _("no bid may follow a coinche.")
        if self.bid and self.bid.capot and not bid.capot:
            return _("only a higher capot can follow a capot.")
        if self.bid and bid.level <= self.bid.level:
            return _("a bid must be at a higher level than {bid}.", bid=named(self.bid))
        if not (self.rules.jumps or bid.capot or bid.level == self._next_level):
            return _("these rules allow no jumps, so the next bid is {level}.", level=self._next_level)
        return None

    @property
    def _next_level(self) -> int:
        return self.bid.level + 1 if self.bid else self.rules.min_bid

    def legal_words(self) -> list[Word]:
        return [word for word in Word if not self.objection(word)]

    def lowest_bids(self) -> list[Bid]:
        """The lowest legal bid in each strain, if there is one."""
        capot = self._next_level > self.rules.max_bid or bool(self.bid and self.bid.capot)
        level = max(self._next_level, CAPOT_LEVEL) if capot else self._next_level
        if self.over or self.doubling or (capot and level > self.rules.max_capot):
            return []
        return [Bid(level, strain, capot) for strain in self.rules.strains]

    def legal_bids(self) -> list[Bid]:
        lowest = self.lowest_bids()
        if not lowest:
            return []
        level = lowest[0].level
        jumps = self.rules.jumps
        plain_levels = () if lowest[0].capot else range(level, self.rules.max_bid + 1 if jumps else level + 1)
        return [bid for bid in self.rules.bids if (bid.level >= level if bid.capot else bid.level in plain_levels)]
