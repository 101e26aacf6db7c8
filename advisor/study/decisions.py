"""One graded call or card, with what a report needs of its answer."""

import os
import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from advisor.answer.advice import Advice
from advisor.answer.cards import CardAdvice
from advisor.api import Options
from advisor.game.calls import Bid, Call, Word
from advisor.game.rules import Rules
from advisor.game.table import Table
from advisor.notation import parse_call
from advisor.question.sampling import Sampling

DIRECTIONS = ("too_much", "too_little", "other")


def direction_of(call: Call, best: Call) -> str:
    """Any call says more than a pass. Two bids compare only in one strain."""
    if isinstance(call, Bid) and isinstance(best, Bid) and call.strain == best.strain:
        return "too_much" if (call.capot, call.level) > (best.capot, best.level) else "too_little"
    return "too_much" if best is Word.PASS else "too_little" if call is Word.PASS else "other"


def shared_options(options: Options, sampling: Sampling) -> str:
    """For a shell: the options that make `blot ask` give the same figures."""
    source = os.environ.get("BLOT_RULES") if (rules := options.get("rules")) is None else rules
    if not isinstance(source, str | os.PathLike | None):
        settings = Rules.load(source).to_dict()
        source = settings["base"] if len(settings) == 1 else "rules.toml"  # they are in no file yet
    table = os.environ.get("BLOT_TABLE") if (players := options.get("table")) is None else players
    if not isinstance(table, str | os.PathLike | None):
        table = Table.load(table).name or "table.toml"
    given = {"rules": source, "table": table, "bluffs": bool(options.get("bluffs")), **sampling.options()}
    return " ".join(
        f"--{name}" if value is True else f"--{name} {shlex.quote(str(value))}"
        for name, value in given.items()
        if value
    )


def _known_words(advice: Advice | CardAdvice) -> Iterator[str]:
    """All is in canonical spelling, in which double quotes are safe in every shell."""
    situation = advice.situation
    if advice.auction:
        yield f'--auction "{" ".join(advice.auction)}"'
    if situation.match_score:
        yield "--match-score {}:{}".format(*situation.match_score)
    yield from (f'--{other} "{known}"' for other, known in situation.described().items())


def _severity(decision: "Decision | CardDecision") -> float:
    """How bad a decision is, on the scale of the grades."""
    return decision.cost if decision.win_cost is None else 100 * decision.win_cost


@dataclass(frozen=True)
class Decision:
    file: str | None
    line: int
    hand: str
    auction: tuple[str, ...]
    call: str
    best: str
    kind: str
    grade: str
    direction: str | None  # None for a good call
    cost: float
    cost_error: float
    win_cost: float | None
    command: str

    @classmethod
    def of(cls, advice: Advice, file: str | None, line: int, options: str) -> Self:
        """`options` are from `shared_options`."""
        asked, rules = advice.question, advice.situation.rules
        assert asked
        direction = direction_of(parse_call(asked.call, rules), parse_call(advice.best, rules))
        return cls(
            *(file, line, advice.hand, tuple(advice.auction), asked.call, advice.best, asked.kind, asked.grade),
            direction=None if asked.grade == "good" else direction,
            cost=asked.cost,
            cost_error=asked.cost_error,
            win_cost=asked.win_cost,
            command=" ".join([f'blot ask {asked.call} "{advice.hand}"', *_known_words(advice), options]),
        )

    severity = property(_severity)


@dataclass(frozen=True)
class CardDecision:
    file: str | None
    line: int
    hand: str
    auction: tuple[str, ...]
    played: tuple[str, ...]
    card: str
    best: str
    kind: str
    grade: str
    cost: float
    cost_error: float
    win_cost: float | None
    command: str

    @classmethod
    def of(cls, advice: CardAdvice, file: str | None, line: int, options: str) -> Self:
        asked, played = advice.question, [f'--played "{" ".join(advice.played)}"'] * bool(advice.played)
        assert asked
        words = [f'blot play "{advice.hand}" --seat {advice.seat}', *_known_words(advice), *played]
        return cls(
            *(file, line, advice.hand, tuple(advice.auction), tuple(advice.played), asked.card, advice.best),
            *(asked.kind, asked.grade, asked.cost, asked.cost_error, asked.win_cost),
            command=" ".join([*words, f"--card {asked.card}", options]),
        )

    severity = property(_severity)
