"""All that a player knows when it is their turn to speak."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import Self

from advisor.errors import InputError, wrong_value
from advisor.game.auction import Auction
from advisor.game.calls import Bid, Word
from advisor.game.cards import HAND_SIZE, Hand
from advisor.game.conditions import Condition, Declares, Description
from advisor.game.rules import Rules, RulesLike
from advisor.game.seats import OTHERS, SEATS
from advisor.game.table import Table, TableLike
from advisor.language import _, quoted
from advisor.notation import parse_auction, parse_description, parse_hand
from advisor.numbers import whole_number

_MATCH_SCORE = re.compile(r"\s*(-?\d{1,9})\s*[-:։–—/,\s]\s*(-?\d{1,9})\s*")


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
    def read(
        cls,
        hand: object,
        *,
        seat: object = None,
        auction: object = None,
        no_auction: bool = False,
        match_score: object = None,
        partner: object = None,
        left: object = None,
        right: object = None,
        rules: RulesLike = None,
        table: TableLike = None,
        contract: Bid | None = None,
    ) -> Self:
        """Check what the user gave, each part and the parts together."""
        own, rules, table = parse_hand(hand), Rules.load(rules), Table.load(table)
        described = _descriptions(own, {"partner": partner, "left": left, "right": right}, contract)
        known = {other: each.cards for other, each in described.items() if each.cards}
        conditions = {other: each.conditions for other, each in described.items() if each.conditions}
        place = None if seat is None else whole_number("seat", seat, 1, SEATS) - 1
        if no_auction:
            check_no_auction(auction, match_score)
            return cls(own, place or 0, None, None, known, conditions, rules, table)
        heard = _auction_so_far(auction, place, rules)
        return cls(own, heard.seat, heard, read_match_score(match_score, rules), known, conditions, rules, table)

    def before_the_play(self) -> Self:
        """The situation without what is announced or shown only once the auction is over."""
        unannounced = {
            other: tuple(condition for condition in each if not isinstance(condition, Declares))
            for other, each in self.conditions.items()
        }
        return replace(self, known={}, conditions={other: each for other, each in unannounced.items() if each})

    def name_of(self, place: int) -> str:
        """ "you", or one of `OTHERS`, for a place in the order of speaking from 0."""
        return next((other for other in OTHERS if self.seat_of(other) == place), "you")

    def described(self) -> dict[str, Description]:
        """What is known of each other hand, if anything is."""
        found = {other: Description(self.known.get(other, Hand()), self.conditions.get(other, ())) for other in OTHERS}
        return {other: each for other, each in found.items() if each != Description()}

    def seat_of(self, other: str) -> int:
        """Another player's place in the order of speaking, from 0."""
        return (self.seat + OTHERS[other]) % SEATS


def check_no_auction(auction: object, match_score: object) -> None:
    for name, value in (("--auction", auction), ("--match-score", match_score)):
        if value is not None:
            raise InputError(_("--no-auction cannot go with {option}. Leave one of them out.", option=name))


def _auction_so_far(text: object, seat: int | None, rules: Rules) -> Auction:
    if text is None:
        return Auction.of([Word.PASS] * (seat or 0), rules)
    auction = parse_auction(text, rules)
    if auction.over:
        place = {"auction": quoted(text), "number": len(auction.calls), "call": quoted(auction.calls[-1])}
        raise InputError(
            _('The auction {auction} is over after call {number}, {call}. Use "blot review" to grade it.', **place)
        )
    if seat is not None and seat != auction.seat:
        raise InputError(
            _(
                "After {auction} it is the turn of seat {turn}, not seat {seat}. Give every call, passes too.",
                auction=quoted(text),
                turn=auction.seat + 1,
                seat=seat + 1,
            )
        )
    return auction


def read_scores(name: str, text: str) -> tuple[int, int]:
    """Ours and theirs."""
    found = _MATCH_SCORE.fullmatch(text) if len(text) < 100 else None
    if not found:
        raise wrong_value(name, text, _("your score and theirs, such as 88:95"))
    return int(found[1]), int(found[2])


def read_match_score(given: object, rules: Rules) -> tuple[int, int] | None:
    if given is None:
        return None
    text = ":".join(map(str, given)) if isinstance(given, tuple | list) else str(given)
    ours, theirs = read_scores("match-score", text)
    if min(ours, theirs) < 0 or (max(ours, theirs) >= rules.target and ours != theirs):
        raise InputError(
            _(
                "A match to {target} is not being played at {score}. Scores run from 0 to {last}; for a longer "
                "match use --rules traditional, to 301, or a rules file with a higher target.",
                target=rules.target,
                score=quoted(text),
                last=rules.target - 1,
            )
        )
    return ours, theirs


def _descriptions(own: Hand, given: Mapping[str, object], contract: Bid | None) -> dict[str, Description]:
    described = {other: parse_description(text, contract) for other, text in given.items() if text is not None}
    for other, (cards, conditions) in described.items():
        if len(cards) > HAND_SIZE or not (cards or conditions):
            raise wrong_value(other, given[other], _('1 to 8 cards, or conditions such as "2 aces"'))
    holders = [(_("your hand"), own), *((f"--{other}", each.cards) for other, each in described.items())]
    for (first, cards), (second, others) in combinations(holders, 2):
        if shared := cards & others:
            raise InputError(
                _("{cards} cannot be in both {a} and {b}. Take it out of one.", cards=quoted(shared), a=first, b=second)
            )
    return described
