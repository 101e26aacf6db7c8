"""The answer to a question, as objects and as a JSON document."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any

from advisor.calls import Bid, Call
from advisor.errors import InputError
from advisor.figures import Caveat, ContractRow, Outcomes, Question, StrainRow
from advisor.language import _, quoted
from advisor.notation import parse_call
from advisor.situation import Situation
from advisor.version import __version__

if TYPE_CHECKING:
    from advisor.contracts import Contracts
    from advisor.ranking import Ranking

FORMAT = 1


class Advice:
    """What `advise` and `ask` return. The attributes are named as the keys of `to_dict()`."""

    def __init__(
        self,
        situation: Situation,
        seed: int,
        deals: int,
        contracts: Contracts,
        ranking: Ranking,
        warnings: tuple[Caveat, ...],
    ) -> None:
        self.situation = situation
        self.seed = seed
        self.deals = deals
        self.effective_deals = contracts.effective_deals
        self.warnings = warnings
        self.best = str(ranking.best)
        self.question: Question | None = ranking.question
        self._contracts = contracts
        self._ranking = ranking

    @property
    def hand(self) -> str:
        return str(self.situation.hand)

    @property
    def seat(self) -> int:
        return self.situation.seat

    @property
    def verdict(self) -> str | None:
        return self.question.verdict if self.question else None

    @cached_property
    def strains(self) -> dict[str, StrainRow]:
        return self._contracts.strains()

    @cached_property
    def contracts(self) -> tuple[ContractRow, ...]:
        return tuple(map(self._contracts.row, self.situation.rules.bids))

    def contract(self, bid: str | Call) -> ContractRow:
        """The row of a contract in any notation. Raises `InputError` if the rules have none such."""
        return self._contracts.row(self._bid(bid))

    def outcomes(self, bid: str | Call) -> Outcomes:
        """A contract's mean net when it is made, and when it fails."""
        return self._contracts.outcomes(self._bid(bid))

    def _bid(self, text: str | Call) -> Bid:
        bid = parse_call(text, self.situation.rules)
        if not isinstance(bid, Bid):
            raise InputError(_("{call} is no contract. Name a bid, such as 10H.", call=quoted(text)))
        return bid

    def to_dict(self) -> dict[str, Any]:
        situation = self.situation
        document = {
            "format": FORMAT,
            "version": __version__,
            "hand": self.hand,
            "seat": self.seat,
            "auction": [],
            "rules": situation.rules.to_dict(),
            "match_score": None,
            "known": {other: str(cards) for other, cards in situation.known.items()},
            "seed": self.seed,
            "deals": self.deals,
            "effective_deals": self.effective_deals,
            "warnings": [{"code": caveat.code, "message": caveat.message} for caveat in self.warnings],
            "best": self.best,
            "strains": {name: _fields(row) for name, row in self.strains.items()},
            "contracts": [_fields(row) for row in self.contracts],
        }
        if self.question:
            asked = self._ranking.asked
            contract = _fields(self.contract(asked)) if isinstance(asked, Bid) else {}
            document["question"] = contract | _fields(self.question)
        return document

    def __repr__(self) -> str:
        return f"<Advice {self.best} with {self.hand}, from {self.deals} deals>"


def _fields(row: object) -> dict[str, Any]:
    return {name: value for name, value in vars(row).items() if value is not None}
