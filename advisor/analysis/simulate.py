"""Plays chunks of deals until the answer is as exact as was asked."""

from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from itertools import chain, islice
from typing import NamedTuple, TypeAlias

from advisor.analysis.call_prices import CallPrices
from advisor.analysis.candidates import candidates, neighbours
from advisor.analysis.caveats import auction_caveats, known_card_caveats
from advisor.analysis.contracts import Contracts
from advisor.analysis.engine import AuctionRun, UniformRun
from advisor.analysis.explanation import Explained
from advisor.analysis.ranking import rank_calls, rank_contracts
from advisor.analysis.totals import AuctionTotals, Sums, UniformTotals, added
from advisor.answer.advice import Advice, AuctionFindings
from advisor.answer.rows import BEST_ROWS
from advisor.game.auction import Auction
from advisor.game.calls import Bid, Call
from advisor.parallel import threaded_map
from advisor.question.sampling import Chunk, Sampling
from advisor.question.situation import Situation

# Told the share of the work that is done, from 0 to 1.
Progress: TypeAlias = Callable[[float], None]

# By default, a cost this many times its error is known well enough. And the chances need this many deals.
_CLEAR_COST = 5
_FEWEST_EFFECTIVE = 2000


class Query(NamedTuple):
    situation: Situation
    sampling: Sampling
    asked: Call | None
    progress: Progress | None
    explain: bool = False


def play_chunks(
    query: Query, play: Callable[[Chunk], Sums], error_of: Callable[[Sums], float], first: Sums | None = None
) -> tuple[Sums, int]:
    """The totals, and how many deals they are of. `first` is the first chunk's, if that has been played."""
    totals: Sums | None = None
    sampling, done, ready = query.sampling, 0, [] if first is None else [first]
    threads = 1 if sampling.deals == next(sampling.chunks()).deals else sampling.threads
    with closing(threaded_map(play, islice(sampling.chunks(), len(ready), None), threads)) as results:
        for chunk, more in zip(sampling.chunks(), chain(ready, results), strict=True):
            totals, done = added(totals, more), done + chunk.deals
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
    situation, sampling, asked, rules = query.situation, query.sampling, query.asked, query.situation.rules
    run = UniformRun(situation, sampling.seed, asked if isinstance(asked, Bid) else None, query.explain)

    def error_of(totals: UniformTotals) -> float:
        contracts = Contracts(totals.ours, rules)
        return max(contracts.row(bid).net_error for bid in contracts.best(BEST_ROWS))

    totals, deals = play_chunks(query, run.play, error_of)
    contracts = Contracts(totals.ours, rules)
    ranking = rank_contracts(contracts, rules, asked)
    explanation = totals.explanation and Explained(totals.explanation, (), rules, deals)
    return Advice(situation, sampling.seed, deals, contracts, ranking, known_card_caveats(situation), None, explanation)


class _Search:
    """Every listed call is played on in the first chunk of deals. With an error to reach, only some go further."""

    def __init__(self, query: Query, auction: Auction) -> None:
        self._query, self._auction = query, auction
        self._run = run = AuctionRun(query.situation, auction, query.sampling.seed, query.explain)
        self._first, self._point_value = run.sample(next(query.sampling.chunks())), run.point_value()
        instincts = run.instincts()
        self._usual = {call: instinct.chance for call, instinct in instincts.items()}
        ours = Contracts(added(None, self._first.contract_sums(ours=True)), auction.rules)
        self._listed, self._contenders = candidates(auction, instincts, ours, self._first_prices, self._point_value)

    def _first_prices(self, calls: Sequence[Call]) -> CallPrices:
        self._run.play_on(self._first, calls, self._query.sampling.threads)
        return CallPrices.of(calls, self._run.call_totals(self._first, calls))

    def _racing(self, first: CallPrices) -> list[Call]:
        sampling, kept = self._query.sampling, {*self._contenders, self._query.asked}
        if sampling.error is None:
            return list(first.calls)
        kept.update(call for call in first.calls if self._auction.after(call).over)  # these cost nothing to play on
        if not sampling.is_default:
            kept.update(first.calls[place] for place in first.ranking()[:BEST_ROWS])
        return [call for call in first.calls if call in kept]

    def _error(self, racing: Sequence[Call], totals: AuctionTotals) -> float:
        prices = CallPrices.of(racing, totals.calls)
        errors, sampling = prices.nets.errors(), self._query.sampling
        if not sampling.is_default or sampling.error is None:
            return float(errors[prices.ranking()[:BEST_ROWS]].max())
        # What a player needs is the best call's worth, and each cost that is still in question.
        costs, cost_errors = prices.costs(self._point_value)
        open_costs = (costs < _CLEAR_COST * cost_errors) & [call in self._contenders for call in racing]
        sums = totals.calls.nets
        too_few = sampling.error * (_FEWEST_EFFECTIVE * sums.square / (sums.weight * sums.weight)) ** 0.5
        return float(max(errors[prices.best(self._usual, self._point_value)], *cost_errors[open_costs], too_few))

    def advice(self) -> Advice:
        (situation, sampling, asked, *_rest), auction, run = self._query, self._auction, self._run
        first = self._first_prices(list(dict.fromkeys([*self._listed, *filter(None, [asked])])))
        racing = self._racing(first)
        totals, deals = play_chunks(
            self._query, partial(run.play, racing), partial(self._error, racing), run.totals(self._first, racing)
        )
        prices = first.refined(CallPrices.of(racing, totals.calls))
        rows = prices.rows(self._usual, self._point_value)
        best = next(call for call in first.calls if str(call) == rows[0].call)
        missing = [call for call in neighbours(best, auction.legal_bids()) if call not in first.calls]
        if missing or best not in racing:  # the first chunk misled us
            self._listed, self._contenders = [*self._listed, *missing], [*self._contenders, best, *missing]
            return self.advice()
        ours, theirs = Contracts(totals.ours, auction.rules), Contracts(totals.theirs, auction.rules, ours=False)
        standing = (ours if auction.ours else theirs).row(auction.bid).make_chance if auction.bid else None
        warnings = known_card_caveats(situation) + auction_caveats(auction.rules, float(totals.unlikely) / ours.weight)
        findings = AuctionFindings(
            tuple(rows), prices.sequels(), (totals.holdings / ours.weight).tolist(), standing, theirs
        )
        explanation = totals.explanation and Explained(totals.explanation, racing, auction.rules, ours.effective_deals)
        return Advice(situation, sampling.seed, deals, ours, rank_calls(rows, asked), warnings, findings, explanation)


def simulate(query: Query) -> Advice:
    auction = query.situation.auction
    return _without_auction(query) if auction is None else _Search(query, auction).advice()
