"""One graded call or card, with what a report needs of its answer."""

import os
import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from advisor.answer.advice import Advice
from advisor.answer.cards import CardAdvice, CardQuestion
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


class Commands:
    """Spells, for a shell, the command that gives an answer's figures again."""

    def __init__(self, options: Options, sampling: Sampling) -> None:
        rules = os.environ.get("BLOT_RULES") if options.get("rules") is None else options.get("rules")
        table = os.environ.get("BLOT_TABLE") if options.get("table") is None else options.get("table")
        self._rules = Rules.load(rules)
        self._rules_name = rules if isinstance(rules, str | os.PathLike | None) else self._rules.to_line()
        self._table = table if isinstance(table, str | os.PathLike | None) else Table.load(table).name or "table.toml"
        self._bluffs = bool(options.get("bluffs"))
        self._sampling = sampling

    def of(self, advice: Advice | CardAdvice) -> str:
        rules = advice.situation.rules
        given = {"rules": self._rules_name if rules == self._rules else rules.to_line(), "table": self._table}
        if isinstance(advice, Advice):
            question = f"ask {advice.question.call}" if advice.question else "advise"
            words = [f'blot {question} "{advice.hand}"', *_known_words(advice)]
        else:
            words = [f'blot play "{advice.hand}" --seat {advice.seat}', *_known_words(advice), *_play_words(advice)]
        options = given | {"bluffs": self._bluffs and isinstance(advice, Advice)} | self._sampling.options()
        words += [
            f"--{name}" if value is True else f"--{name} {shlex.quote(str(value))}"
            for name, value in options.items()
            if value
        ]
        return " ".join(words)


def _play_words(advice: CardAdvice) -> Iterator[str]:
    if not advice.auction:
        yield f"--contract {advice.contract} --declarer {advice.declarer}"
        yield from ([], ["--coinche"], ["--surcoinche"])[advice.play.contract.doubling]
    if advice.played:
        yield f'--played "{" ".join(advice.played)}"'
    if advice.question:
        yield f"--card {advice.question.card}"
    if not advice.play.view.silent:
        yield "--no-silent"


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

    severity = property(_severity)


def decision_of(
    advice: Advice | CardAdvice, file: str | None, line: int, commands: Commands
) -> Decision | CardDecision:
    asked = advice.question
    assert asked
    shared: dict[str, Any] = {
        name: getattr(asked, name) for name in ("kind", "grade", "cost", "cost_error", "win_cost")
    }
    shared |= {"file": file, "line": line, "hand": advice.hand, "auction": tuple(advice.auction)}
    shared |= {"best": advice.best, "command": commands.of(advice)}
    if isinstance(asked, CardQuestion):
        assert isinstance(advice, CardAdvice)
        return CardDecision(played=tuple(advice.played), card=asked.card, **shared)
    rules = advice.situation.rules
    direction = direction_of(parse_call(asked.call, rules), parse_call(advice.best, rules))
    return Decision(call=asked.call, direction=None if asked.grade == "good" else direction, **shared)
