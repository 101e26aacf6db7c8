"""A crib sheet, as objects and as a JSON document."""

from dataclasses import asdict, dataclass, field
from typing import Any

from advisor.answer.advice import FORMAT
from advisor.game.rules import Rules
from advisor.version import __version__

BONUSES = ("terz", "fifty", "hundred", "carre", "belote")

# The last line of a table is for this many or more.
MOST_TRUMPS, MOST_SUPPORT, MOST_DEFENDING, MOST_TENS = 5, 3, 4, 2

# A higher bid than this rests on declarations, which no holding in their suit can beat.
HIGHEST_COINCHE = 16


@dataclass(frozen=True)
class Line:
    """One line of a guide. `loss` is in points, against the call that the network picks for each hand."""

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
    """The call is the lowest level of their suit to coinche, such as `12`, or `pass` for none."""

    honours: str
    trumps: int
    side_aces: int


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
