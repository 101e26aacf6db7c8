"""Which call is best, and what the one asked about costs."""

from collections.abc import Sequence
from functools import lru_cache

from advisor.analysis.contracts.worth import Contracts
from advisor.answer.grades import verdict_on
from advisor.answer.rows import CallRow, Question, Ranking
from advisor.game.auction import Auction
from advisor.game.calls import Bid, Call, Word
from advisor.game.rules import Rules


def judged(row: CallRow, is_best: bool) -> Question:
    return Question(**vars(row), verdict=verdict_on(row, is_best))


def rank_calls(rows: Sequence[CallRow], asked: Call | None) -> Ranking:
    question = next((judged(row, row is rows[0]) for row in rows if row.call == str(asked)), None)
    return Ranking(rows[0].call, question, asked)


@lru_cache(maxsize=16)
def _openings(rules: Rules) -> list[Bid]:
    return Auction(rules).legal_bids()


def rank_contracts(contracts: Contracts, rules: Rules, asked: Call | None) -> Ranking:
    """Without the auction: the opening bid with the highest net, where a pass counts as 0.

    A contract that is asked about competes too, even if the rules would only let it be reached later.
    """

    def worth(call: Call) -> tuple[float, float]:
        row = contracts.row(call) if isinstance(call, Bid) else None
        return (row.net, row.net_error) if row else (0.0, 0.0)

    best: Call = _openings(rules)[contracts.legal_nets(Auction(rules)).argmax()]
    if isinstance(asked, Bid) and worth(asked)[0] > worth(best)[0]:
        best = asked
    if worth(best)[0] <= 0:
        best = Word.PASS
    if asked is None:
        return Ranking(str(best), None, None)
    best_net, best_error = worth(best)
    net, error = worth(asked)
    if isinstance(best, Bid) and isinstance(asked, Bid):
        cost_error = 0.0 if asked == best else contracts.difference_error(best, asked)
    else:
        cost_error = best_error + error  # one of them is a pass, which has none
    return Ranking(str(best), judged(CallRow(str(asked), net, error, best_net - net, cost_error), asked == best), asked)
