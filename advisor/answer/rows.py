"""The rows of an answer. Chances run from 0 to 1, and an error is one standard error."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from advisor.game.calls import Call
from advisor.language import Message, Phrase

# `--error` limits the errors of this many of the best rows.
BEST_ROWS = 5


@dataclass(frozen=True)
class StrainRow:
    """Means with our side declaring. Bonuses are counted declarations plus belote, in points."""

    card_points: float
    bonus: float
    their_bonus: float
    capot_chance: float


@dataclass(frozen=True)
class ContractRow:
    """A contract as if it ended the auction. `us` and `them` are expected scores."""

    contract: str
    level: int
    strain: str
    capot: bool
    make_chance: float
    us: float
    them: float
    net: float
    net_error: float
    net_coinched: float


class Outcomes(NamedTuple):
    """A contract's mean net in each case, or None where it never came up."""

    made: float | None
    failed: float | None


@dataclass(frozen=True)
class CallRow:
    """A call, with the auction played on. The `win_` figures are None without a match score."""

    call: str
    net: float
    net_error: float
    cost: float
    cost_error: float
    win_chance: float | None = None
    win_chance_error: float | None = None
    win_cost: float | None = None
    win_cost_error: float | None = None
    usual: float | None = None  # the chance that the model's sound player makes it
    net_if_last: float | None = None  # if the auction stops there. From here on, all are None without the auction
    win_chance_if_last: float | None = None
    deceptive: bool | None = None
    net_from_coinches: float | None = None  # the part of `net` that comes from the opponents coinching us later
    merit: float | None = None  # what ranks calls and sets their costs, unless bluffs are wanted
    win_merit: float | None = None


@dataclass(frozen=True)
class Question(CallRow):
    """The call that was asked about. Its verdict is `yes`, `close`, `unsure` or `no`."""

    verdict: str = "yes"
    kind: str = ""  # these two are filled in by `Advice`, from `grades.KINDS` and `grades.GRADES`
    grade: str = ""


class Ground(Enum):
    """Why a call is best."""

    HIGHEST = auto()  # no call that may be advised scores more
    USUAL = auto()  # the sample cannot tell it from a rival of higher merit, and it is the more usual
    IF_LAST = auto()  # a rival scores more with the bidding to come, but less if nobody bids again
    NO_LURE = auto()  # a rival scores more only by drawing coinches that fail


class Choice(NamedTuple):
    call: Call
    ground: Ground = Ground.HIGHEST
    rival: Call | None = None


class Ranking(NamedTuple):
    best: str
    question: Question | None
    asked: Call | None


@dataclass(frozen=True)
class Sequel:
    """The chances of how the auction ends after a call. `stands` is that nobody bids or coinches again."""

    stands: float
    we_bid_on: float
    they_bid_on: float
    they_coinche: float
    we_coinche: float


@dataclass(frozen=True)
class Caveat:
    """Something that limits an answer."""

    code: str
    text: Message

    @property
    def message(self) -> str:
        return str(self.text)


@dataclass(frozen=True)
class Reason(Phrase):
    """A sentence on why an answer is what it is. `language` is that of `message` alone."""

    code: str
    text: Phrase
    language: str = "en"

    @property
    def message(self) -> str:
        return str(self) if self.language == "en" else self.in_language(self.language)

    def in_language(self, language: str) -> str:
        return self.text.in_language(language)

    def __str__(self) -> str:
        return str(self.text)
