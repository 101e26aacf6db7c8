"""A crib sheet, as objects and as a JSON document."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from math import inf
from typing import Any

from advisor.answer.advice import FORMAT
from advisor.game.cards import SUITS
from advisor.game.holdings import HONOURS
from advisor.game.rules import Rules
from advisor.version import __version__

BONUSES = ("terz", "fifty", "hundred", "carre", "belote")

# The last line of a table is for this many or more.
MOST_TRUMPS = 5
MOST_TENS = 2

# A suit's count is its trumps and its place in `HONOURS`. A page goes by that count and by the side aces.
COUNT_TABLE = (MOST_TRUMPS + len(HONOURS), len(SUITS))

# A higher opening than this rests on declarations, which no holding in their suit can beat.
HIGHEST_COINCHE = 12


@dataclass(frozen=True)
class Line:
    """One line of a guide. `loss` is in points of merit, against the call that the network picks for each hand."""

    call: str
    loss: float
    loss_error: float
    deals: int  # that the loss was measured on


@dataclass(frozen=True)
class SuitLine(Line):
    """The call is `pass`, a level such as `10`, or `capot`."""

    honours: str
    trumps: int
    side_aces: int
    safe_level: int | None


@dataclass(frozen=True)
class RaiseLine(SuitLine):
    """The call is `pass`, the levels to add to partner's bid, such as `+2`, or `capot`."""

    safe_raise: int | None


@dataclass(frozen=True)
class NoTrumpLine(Line):
    """The call is a bid such as `9NT`, or `suit` to go by the openings."""

    aces: int
    tens: int
    jack: bool  # in the best suit
    safe_level: int | None


@dataclass(frozen=True)
class BonusLine(Line):
    """The call is the levels that a bonus adds to an `opening` or a `raise`."""

    bonus: str
    kind: str
    safe_raise: int | None  # what it adds to a safe level


@dataclass(frozen=True)
class ContestLine(Line):
    """The call is how many levels past their line a player may go, in that kind of position."""

    kind: str


@dataclass(frozen=True)
class CoincheLine(Line):
    """The call is the lowest level of their suit to coinche, such as `12`, or `pass` for none.

    It is for hands with the king or queen of that suit. Without one, a bidder who lacks the honours has belote.
    """

    honours: str
    trumps: int
    side_aces: int


def _boldness(line: SuitLine | CoincheLine) -> float:
    if line.call in ("pass", "capot"):
        return inf if line.call == "capot" else -inf
    return -int(line.call) if isinstance(line, CoincheLine) else int(line.call)


def calls_by_count(lines: Sequence[SuitLine | CoincheLine]) -> list[list[str]]:
    """A row for each count, and a column for each number of side aces. A gap takes the call of the weaker hands."""

    def call(count: int, aces: int) -> str:
        weaker = [
            line for line in lines if line.trumps + HONOURS.index(line.honours) <= count and line.side_aces <= aces
        ]
        return max(weaker, key=_boldness).call if weaker else "pass"

    counts, side_aces = map(range, COUNT_TABLE)
    return [[call(count, aces) for aces in side_aces] for count in counts]


@dataclass(frozen=True)
class Guide:
    rules: Rules
    seed: int
    openings: tuple[SuitLine, ...] = ()
    no_trump: tuple[NoTrumpLine, ...] = ()
    raises: tuple[RaiseLine, ...] = ()
    bonuses: tuple[BonusLine, ...] = ()
    contests: tuple[ContestLine, ...] = ()
    coinches: tuple[CoincheLine, ...] = ()
    table: str | dict[str, dict[str, float]] = field(default="mixed", hash=False)  # as in an answer

    @property
    def tables(self) -> dict[str, tuple[Line, ...]]:
        return {name: lines for name, lines in vars(self).items() if isinstance(lines, tuple)}

    def to_dict(self) -> dict[str, Any]:
        document = {"format": FORMAT, "version": __version__, "rules": self.rules.to_dict(), "seed": self.seed}
        return (
            document | {"table": self.table} | {name: list(map(asdict, lines)) for name, lines in self.tables.items()}
        )
