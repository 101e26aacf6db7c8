"""The answer to a question, as objects and as a JSON document."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, NamedTuple, Protocol

from advisor.answer.declarations import DeclarationChances, OwnDeclaration
from advisor.answer.explanation import Explanation
from advisor.answer.grades import graded
from advisor.answer.limits import Limits, limits
from advisor.answer.rows import (
    CallRow,
    Caveat,
    Choice,
    ContractRow,
    Outcomes,
    Question,
    Ranking,
    Reason,
    Sequel,
    StrainRow,
)
from advisor.errors import InputError
from advisor.game.auction import Auction
from advisor.game.calls import Bid, Call
from advisor.game.cards import Hand
from advisor.game.declarations import declarations
from advisor.game.seats import OTHERS
from advisor.language import _, quoted
from advisor.notation import parse_call
from advisor.question.situation import Situation
from advisor.version import __version__

FORMAT = 1


class ContractPrices(Protocol):
    """Every contract for one side. Rows are made only when they are wanted."""

    @property
    def effective_deals(self) -> float: ...
    def row(self, bid: Bid) -> ContractRow: ...
    def outcomes(self, bid: Bid) -> Outcomes: ...
    def strains(self) -> dict[str, StrainRow]: ...


class AuctionFindings(NamedTuple):
    calls: tuple[CallRow, ...]
    choice: Choice
    bluffs: bool
    sequels: dict[str, Sequel]
    holdings: list[list[float]]  # by seat and the card's bit
    standing_make_chance: float | None
    their_contracts: ContractPrices
    declarations: Callable[[int], DeclarationChances]  # by seat, from 0


class Advice:
    """What `advise` and `ask` return. The attributes are named as the keys of `to_dict()`."""

    def __init__(
        self,
        situation: Situation,
        seed: int,
        deals: int,
        contracts: ContractPrices,
        ranking: Ranking,
        warnings: tuple[Caveat, ...],
        findings: AuctionFindings | None = None,
        explanation: Explanation | None = None,
    ) -> None:
        self.situation = situation
        self.seed = seed
        self.deals = deals
        self.effective_deals = contracts.effective_deals
        self.warnings = warnings
        self.best = ranking.best
        self.choice = findings.choice if findings else None
        self.bluffs = bool(findings and findings.bluffs)
        self.question: Question | None = graded(ranking, situation.auction or Auction(situation.rules), self.bluffs)
        self.calls = findings.calls if findings else None
        self.sequels = findings.sequels if findings else {}
        self.standing_make_chance = findings.standing_make_chance if findings else None
        self.explanation = explanation  # only with the option `explain`, and not in `to_dict()`
        self.reasons: list[Reason] | None = None  # only with the option `explain`
        self._holdings = findings.holdings if findings else None
        self._declarations = findings.declarations if findings else None
        self._contracts = contracts
        self._their_contracts = findings.their_contracts if findings else None
        self._ranking = ranking

    @property
    def hand(self) -> str:
        return str(self.situation.hand)

    @property
    def seat(self) -> int:
        return self.situation.seat + 1

    @property
    def auction(self) -> list[str]:
        return [str(call) for call in self.situation.auction.calls] if self.situation.auction else []

    @property
    def conditions(self) -> dict[str, list[str]]:
        return {other: list(map(str, each)) for other, each in self.situation.conditions.items()}

    @property
    def verdict(self) -> str | None:
        return self.question.verdict if self.question else None

    @cached_property
    def strains(self) -> dict[str, StrainRow]:
        return self._contracts.strains()

    @cached_property
    def contracts(self) -> tuple[ContractRow, ...]:
        return tuple(map(self._contracts.row, self.situation.rules.bids))

    @cached_property
    def their_contracts(self) -> tuple[ContractRow, ...]:
        """The opponents' contracts: `make_chance` is theirs, and the scores are from our side."""
        return tuple(map(self._their_contracts.row, self.situation.rules.bids)) if self._their_contracts else ()

    @cached_property
    def limits(self) -> Limits | None:
        """How high to bid and from where to coinche, once the opponents have bid."""
        auction = self.situation.auction
        theirs = self._their_contracts
        if auction is None or theirs is None:
            return None
        return limits(auction, parse_call(self.best, auction.rules), self._contracts.row, theirs.row)

    def contract(self, bid: str | Call) -> ContractRow:
        """The row of a contract in any notation. Raises `InputError` if the rules have none such."""
        return self._contracts.row(self._bid(bid))

    def call(self, call: str | Call) -> CallRow:
        """The row of a call in any notation. Raises `InputError` if it is not in `calls`; `ask` puts it there."""
        name = str(parse_call(call, self.situation.rules))
        for row in self.calls or ():
            if row.call == name:
                return row
        raise InputError(_("{call} is not among the calls that were simulated. Ask about it.", call=quoted(call)))

    @cached_property
    def inferred(self) -> dict[str, dict[str, float]]:
        """For partner, left and right, the chance that they hold each card that we do not."""
        if self._holdings is None:
            return {}
        unseen = [(str(card), card.bit.bit_length() - 1) for card in Hand(~self.situation.hand.bits)]
        holdings = {other: self._holdings[self.situation.seat_of(other)] for other in OTHERS}
        return {other: {card: chances[place] for card, place in unseen} for other, chances in holdings.items()}

    @cached_property
    def declarations(self) -> dict[str, list[OwnDeclaration]]:
        """Our own hand's, by strain: the dearest first, and belote last."""
        hand = self.situation.hand
        rules = self.situation.rules
        return {
            strain.name: [
                OwnDeclaration(kind=kind, cards=str(cards), points=points)
                for kind, cards, points in declarations(hand, strain, rules)
            ]
            for strain in rules.strains
        }

    @cached_property
    def inferred_declarations(self) -> dict[str, DeclarationChances]:
        """For partner, left and right, the chance that they hold each kind of declaration."""
        if self._declarations is None:
            return {}
        return {other: self._declarations(self.situation.seat_of(other)) for other in OTHERS}

    def outcomes(self, bid: str | Call) -> Outcomes:
        """A contract's mean net when it is made, and when it fails."""
        return self._contracts.outcomes(self._bid(bid))

    def _bid(self, text: str | Call) -> Bid:
        bid = parse_call(text, self.situation.rules)
        if not isinstance(bid, Bid):
            raise InputError(_("{call} is no contract. Name a bid, such as 10H.", call=quoted(text)))
        return bid

    @property
    def table(self) -> str | dict[str, dict[str, float]]:
        """Its name, or its habits if it is no preset."""
        return self.situation.table.to_json()

    def to_dict(self) -> dict[str, Any]:
        document = {
            **question_fields(self.situation),
            "seed": self.seed,
            "deals": self.deals,
            "effective_deals": self.effective_deals,
            **remark_fields(self.warnings, self.reasons),
            "best": self.best,
            "declarations": self.declarations,
            "strains": {name: row_fields(row) for name, row in self.strains.items()},
            "contracts": [row_fields(row) for row in self.contracts],
        }
        if self.calls:
            document["calls"] = [row_fields(row) for row in self.calls]
            document["sequels"] = {row.call: row_fields(self.sequels[row.call]) for row in self.calls}
            document["standing_make_chance"] = self.standing_make_chance
            document["inferred"] = self.inferred
            document["inferred_declarations"] = self.inferred_declarations
            document["their_contracts"] = [row_fields(row) for row in self.their_contracts]
            document["limits"] = self.limits and dict(vars(self.limits))
        if self.question:
            asked = self._ranking.asked
            contract = row_fields(self.contract(asked)) if isinstance(asked, Bid) and not self.calls else {}
            document["question"] = contract | row_fields(self.question)
        return document

    def __repr__(self) -> str:
        return f"<Advice {self.best} with {self.hand}, from {self.deals} deals>"


def question_fields(situation: Situation) -> dict[str, Any]:
    """What every answer starts with."""
    return {
        "format": FORMAT,
        "version": __version__,
        "hand": str(situation.hand),
        "seat": situation.seat + 1,
        "auction": [str(call) for call in situation.auction.calls] if situation.auction else [],
        "rules": situation.rules.to_dict(),
        "table": situation.table.to_json(),
        "match_score": list(situation.match_score) if situation.match_score else None,
        "known": {other: str(cards) for other, cards in situation.known.items()},
        "conditions": {other: list(map(str, each)) for other, each in situation.conditions.items()},
    }


def remark_fields(warnings: Sequence[Caveat], reasons: Sequence[Reason] | None) -> dict[str, Any]:
    lists = {"warnings": warnings, "reasons": reasons}
    return {
        key: [{"code": remark.code, "message": remark.message} for remark in remarks]
        for key, remarks in lists.items()
        if remarks is not None
    }


def row_fields(row: object) -> dict[str, Any]:
    return {name: value for name, value in vars(row).items() if value is not None}
