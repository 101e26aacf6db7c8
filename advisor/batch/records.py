"""What is written for each answer: a JSON document, or the rows of a sheet."""

from collections.abc import Sequence
from dataclasses import fields
from typing import Any, TypeAlias

from advisor.answer.advice import Advice
from advisor.answer.cards import CardAdvice
from advisor.answer.rows import ContractRow, StrainRow
from advisor.batch.features import features
from advisor.errors import InputError
from advisor.game.calls import Bid, Word
from advisor.game.cards import Hand, Strain
from advisor.game.rules import Rules
from advisor.sheets.headings import CARD_TURN, FEATURES, GRADED
from advisor.sheets.rows import Row

Record: TypeAlias = dict[str, Any]

_BEST = ("best", "best_net", "best_net_error", "best_make_chance", "best_win_chance")
_ASKED = ("call_net", "call_make_chance", "verdict", "cost", "cost_error", "win_cost")
_CARD_ASKED = ("card_net", "card_make_chance", *_ASKED[2:])

# A user may have these too, and would not want them replaced.
CARD_COLUMNS = ("trick", "card")

_WORDS = {word.value for word in Word}


def _plain_levels(rules: Rules) -> range:
    return range(rules.min_bid, rules.max_bid + 1)


def answer_columns(by: str, rules: Rules, with_features: bool = False) -> list[str]:
    own = {
        "hand": [*_BEST, *_ASKED],
        "call": ["turn", "call", *_BEST, *_ASKED],
        "card": [CARD_TURN, *CARD_COLUMNS, *_BEST, *_CARD_ASKED],
        "strain": [
            "strain",
            *(field.name for field in fields(StrainRow)),
            *(f"make_{n}" for n in _plain_levels(rules)),
        ],
        "contract": [field.name for field in fields(ContractRow)],
    }
    return [
        "cards",
        "deals",
        *own[by],
        "warnings",
        "problem",
        *GRADED * (by in ("hand", "call", "card")),
        *FEATURES * with_features,
    ]


def failure(row: Row, error: InputError, as_document: bool) -> Record:
    problem = f"line {row.line}: {error}"
    return {"line": row.line, "input": row.cells, "problem": problem} if as_document else {"problem": problem}


def nothing_to_grade(row: Row, hand: Hand, as_document: bool) -> Record:
    """The record of a deal without a choice of card, which would otherwise be missing from the output."""
    return {"line": row.line, "input": row.cells} if as_document else {"cards": str(hand)}


def _turn(advice: Advice | CardAdvice, by: str) -> Record:
    if isinstance(advice, CardAdvice):
        return {CARD_TURN: len(advice.played) + 1, "trick": len(advice.play.tricks.tricks) + 1}
    return {"turn": len(advice.auction) + 1} if by == "call" else {}


def documents(row: Row, answers: Sequence[Advice | CardAdvice], by: str) -> list[Record]:
    return [{"line": row.line, "input": row.cells} | _turn(advice, by) | advice.to_dict() for advice in answers]


def feature_fields(hand: Hand, rules: Rules, as_document: bool) -> Record:
    found = features(hand, rules)
    return {"features": found} if as_document else found


def _verdict(advice: Advice) -> Record:
    contract = None if advice.best in _WORDS else advice.contract(advice.best)
    best = advice.calls[0] if advice.calls else contract
    win_chance = advice.calls[0].win_chance if advice.calls else None
    nets = (best.net, best.net_error) if best else (0.0, 0.0)
    record = dict(zip(_BEST, (advice.best, *nets, contract and contract.make_chance, win_chance), strict=True))
    if asked := advice.question:
        chance = None if asked.call in _WORDS else advice.contract(asked.call).make_chance
        record |= zip(
            _ASKED, (asked.net, chance, asked.verdict, asked.cost, asked.cost_error, asked.win_cost), strict=True
        )
        record |= {"turn": len(advice.auction) + 1, "call": asked.call, "kind": asked.kind, "grade": asked.grade}
    return record


def _card_verdict(advice: CardAdvice) -> Record:
    best = advice.cards[0]
    asked = advice.question
    assert asked
    record: Record = dict(
        zip(_BEST, (best.card, best.net, best.net_error, best.make_chance, best.win_chance), strict=True)
    )
    figures = (asked.net, asked.make_chance, asked.verdict, asked.cost, asked.cost_error, asked.win_cost)
    record |= zip(_CARD_ASKED, figures, strict=True)
    return record | _turn(advice, "card") | {"card": asked.card, "kind": asked.kind, "grade": asked.grade}


def _own_records(advice: Advice | CardAdvice, by: str) -> list[Record]:
    if isinstance(advice, CardAdvice):
        return [_card_verdict(advice)]
    if by == "contract":
        return [vars(row) for row in advice.contracts]
    if by != "strain":
        return [_verdict(advice)]
    levels = _plain_levels(advice.situation.rules)
    return [
        {"strain": name, **vars(means)}
        | {f"make_{n}": advice.contract(Bid(n, Strain[name])).make_chance for n in levels}
        for name, means in advice.strains.items()
    ]


def _rounded(name: str, value: object) -> object:
    """Round a figure to well inside the error of any run that one would wait for."""
    if not isinstance(value, float):
        return value
    return round(value, 6 if "chance" in name or name.startswith(("make_", "win_")) else 4) + 0.0  # never -0.0


def sheet_records(answers: Sequence[Advice | CardAdvice], by: str) -> list[Record]:
    return [
        {"cards": advice.hand, "deals": advice.deals, "warnings": " ".join(w.code for w in advice.warnings)}
        | {name: _rounded(name, value) for name, value in own.items()}
        for advice in answers
        for own in _own_records(advice, by)
    ]
