"""What kind of decision a call was, and how bad its cost is."""

from dataclasses import replace
from typing import Protocol

from advisor.answer.rows import Question, Ranking
from advisor.game.auction import Auction
from advisor.game.calls import Bid, Call, Word
from advisor.notation import parse_call

KINDS = ("opening", "overcall", "raise", "switch", "compete", "coinche", "surcoinche", "forced")
CARD_KINDS = ("lead", "card")  # the opening lead, and any later card
GRADES = ("good", "doubtful", "mistake", "blunder")

# The least cost of each grade after the first. `python -m benchmarks.study.spread` shows the costs behind them.
THRESHOLDS = (0.5, 2.0, 5.0)


# A smaller cost, on the same scale, is close. It is two standard errors of a default answer.
CLOSE = 0.5

# A smaller cost would print as 0.0.
LEAST_COST = 0.05


class Costed(Protocol):
    """A call or a card."""

    @property
    def cost(self) -> float: ...
    @property
    def cost_error(self) -> float: ...
    @property
    def win_cost(self) -> float | None: ...
    @property
    def win_cost_error(self) -> float | None: ...


def kind_of(auction: Auction, call: Call, best: str | None = None) -> str:
    """A pass is of the kind of the call that it declines, so that a missed raise counts among the raises."""
    if not auction.has_choice:
        return "forced"
    if auction.doubling:
        return "surcoinche"
    if auction.bid is None:
        return "opening"
    if call is Word.PASS and best:
        call = parse_call(best, auction.rules)
    if auction.ours:
        return "switch" if isinstance(call, Bid) and call.strain != auction.bid.strain else "raise"
    if call is Word.COINCHE:
        return "coinche"
    return "compete" if auction.last_bid(auction.seat) else "overcall"


def deciding_cost(row: Costed) -> tuple[float, float]:
    """The cost that is graded, with its error: in points, or in a match in hundredths of the chance of winning."""
    if row.win_cost is None or row.win_cost_error is None:
        return row.cost, row.cost_error
    return 100 * row.win_cost, 100 * row.win_cost_error


def verdict_on(row: Costed, is_best: bool) -> str:
    cost, error = deciding_cost(row)
    return "yes" if is_best else "close" if cost < CLOSE else "unsure" if cost <= 2 * error else "no"


def grade_of(row: Costed) -> str:
    """A cost within two errors of nothing is doubtful at worst."""
    cost, error = deciding_cost(row)
    place = sum(cost >= least for least in THRESHOLDS)
    return GRADES[place if cost > 2 * error else min(place, 1)]


def graded(ranking: Ranking, auction: Auction, bluffs: bool = False) -> Question | None:
    """Unless `bluffs` are wanted, a deceptive call is doubtful at best."""
    if (question := ranking.question) is None or ranking.asked is None:
        return None
    grade = grade_of(question)
    if grade == "good" and question.deceptive and not bluffs:
        grade = "doubtful"
    return replace(question, kind=kind_of(auction, ranking.asked, ranking.best), grade=grade)
