"""Plays chunks of deals until the answer is as exact as was asked."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import NamedTuple, TypeAlias

from advisor.analysis.call_prices import call_rows, sequels
from advisor.analysis.candidates import candidates
from advisor.analysis.caveats import auction_caveats, known_card_caveats
from advisor.analysis.contracts import Contracts
from advisor.analysis.engine import AuctionRun, UniformRun
from advisor.analysis.ranking import rank_calls, rank_contracts
from advisor.analysis.totals import Totals
from advisor.answer.advice import Advice, AuctionFindings
from advisor.answer.rows import BEST_ROWS
from advisor.game.auction import Auction
from advisor.game.calls import Bid, Call
from advisor.parallel import threaded_map
from advisor.question.sampling import Chunk, Sampling
from advisor.question.situation import Situation

# Told the share of the work that is done, from 0 to 1.
Progress: TypeAlias = Callable[[float], None]


class Query(NamedTuple):
    situation: Situation
    sampling: Sampling
    asked: Call | None
    progress: Progress | None


def _play(query: Query, play: Callable[[Chunk], Totals], error_of: Callable[[Totals], float]) -> tuple[Totals, int]:
    sampling, totals, done = query.sampling, None, 0
    threads = 1 if sampling.deals == next(sampling.chunks()).deals else sampling.threads
    with closing(threaded_map(play, sampling.chunks(), threads)) as results:
        for chunk, more in zip(sampling.chunks(), results, strict=True):
            totals, done = more if totals is None else totals.plus(more), done + chunk.deals
            share = done / sampling.deals
            if sampling.error is not None and share < 1:
                error = error_of(totals)
                if error <= sampling.error:
                    break
                share = max(share, (sampling.error / error) * (sampling.error / error))
            if query.progress:
                query.progress(share)
    assert totals is not None
    return totals, done


def _without_auction(query: Query) -> Advice:
    situation, sampling, asked, _progress = query
    run = UniformRun(situation, sampling.seed, asked if isinstance(asked, Bid) else None)

    def error_of(totals: Totals) -> float:
        contracts = Contracts(totals, situation.rules)
        return max(contracts.row(bid).net_error for bid in contracts.best(BEST_ROWS))

    totals, deals = _play(query, run.play, error_of)
    contracts = Contracts(totals, situation.rules)
    return Advice(
        situation, sampling.seed, deals, contracts, rank_contracts(contracts, asked), known_card_caveats(situation)
    )


def _with_auction(query: Query, auction: Auction) -> Advice:
    situation, sampling, asked, _progress = query
    run = AuctionRun(situation, auction, sampling.seed)
    point_value = run.point_value()
    calls, doubts = candidates(run, auction, asked, point_value)

    def error_of(totals: Totals) -> float:
        return max(row.net_error for row in call_rows(calls, totals, doubts, point_value)[:BEST_ROWS])

    totals, deals = _play(query, partial(run.play, calls), error_of)
    contracts = Contracts(totals, situation.rules)
    rows = call_rows(calls, totals, doubts, point_value)
    ranking, trusting = rank_calls(rows, asked), rank_calls(call_rows(calls, totals, 0 * doubts, point_value), asked)
    warnings = known_card_caveats(situation) + auction_caveats(
        totals.unlikely.item() / contracts.weight, ranking, trusting
    )
    holdings = (totals.holdings / contracts.weight).tolist()
    standing = totals.standing.item() / contracts.weight if auction.bid else None
    findings = AuctionFindings(tuple(rows), sequels(calls, totals), holdings, standing)
    return Advice(situation, sampling.seed, deals, contracts, ranking, warnings, findings)


def simulate(query: Query) -> Advice:
    auction = query.situation.auction
    return _without_auction(query) if auction is None else _with_auction(query, auction)
