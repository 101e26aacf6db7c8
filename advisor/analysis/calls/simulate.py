"""From a question to its advice, with the auction or without."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import NamedTuple

from advisor.analysis.calls.field import CallField
from advisor.analysis.calls.ranking import rank_calls, rank_contracts
from advisor.analysis.calls.run import AuctionRun, UniformRun
from advisor.analysis.calls.totals import UniformTotals
from advisor.analysis.caveats import auction_caveats, known_card_caveats
from advisor.analysis.contracts.explanation import Explained
from advisor.analysis.contracts.worth import Contracts
from advisor.analysis.hands.declared import declaration_chances
from advisor.analysis.racing.ledger import Ledger
from advisor.analysis.racing.race import Progress, race
from advisor.analysis.racing.sums import Sums, added
from advisor.answer.advice import Advice, AuctionFindings
from advisor.answer.rows import BEST_ROWS, Sequel
from advisor.game.auction import Auction
from advisor.game.calls import Bid, Call
from advisor.parallel import threaded_map
from advisor.question.sampling import Chunk, Sampling
from advisor.question.situation import Situation
from kernels.rollouts.sequels import Ending
from kernels.simd.arrays import Floats


class Query(NamedTuple):
    situation: Situation
    sampling: Sampling
    asked: Call | None
    progress: Progress | None
    explain: bool = False
    bluffs: bool = False


def play_chunks(query: Query, play: Callable[[Chunk], Sums], error_of: Callable[[Sums], float]) -> tuple[Sums, int]:
    """The totals, and how many deals they are of."""
    totals: Sums | None = None
    sampling = query.sampling
    done = 0
    threads = 1 if sampling.deals == next(sampling.chunks()).deals else sampling.threads
    with closing(threaded_map(play, sampling.chunks(), threads)) as results:
        for chunk, more in zip(sampling.chunks(), results, strict=True):
            totals = added(totals, more)
            done = done + chunk.deals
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
    situation = query.situation
    sampling = query.sampling
    asked = query.asked
    rules = query.situation.rules
    run = UniformRun(situation, sampling.seed, asked if isinstance(asked, Bid) else None, query.explain)

    def error_of(totals: UniformTotals) -> float:
        contracts = Contracts(totals.ours, rules)
        return max(contracts.row(bid).net_error for bid in contracts.best(BEST_ROWS))

    totals, deals = play_chunks(query, run.play, error_of)
    contracts = Contracts(totals.ours, rules)
    ranking = rank_contracts(contracts, rules, asked)
    explanation = totals.explanation and Explained(totals.explanation, {}, rules, deals)
    return Advice(situation, sampling.seed, deals, contracts, ranking, known_card_caveats(situation), None, explanation)


def _sequel(endings: Floats) -> Sequel:
    chances = (endings / endings.sum()).tolist()
    return Sequel(**{ending.name.lower(): chances[ending] for ending in Ending})


def _with_auction(query: Query, auction: Auction) -> Advice:
    situation, sampling, asked, progress, explain, bluffs = query
    rules = auction.rules
    run = AuctionRun(situation, auction, sampling, explain)
    field = CallField(run, auction, asked, bluffs)
    ledger = Ledger(run, sampling)
    listed = race(field, ledger, sampling, progress or (lambda _share: None)).listed
    rows = field.merits.rows(field.choice.call, listed, field.usual)
    totals = ledger.totals
    ours = field.ours
    theirs = field.theirs
    sequels = {call: sums for call, sums in ledger.sequels.items() if call in listed}
    findings = AuctionFindings(
        tuple(rows),
        field.choice,
        bluffs,
        {str(call): _sequel(each.course.endings) for call, each in sequels.items()},
        (totals.holdings / ours.weight).tolist(),
        (ours if auction.ours else theirs).row(auction.bid).make_chance if auction.bid else None,
        theirs,
        partial(declaration_chances, totals.declarations),
    )
    warnings = known_card_caveats(situation) + auction_caveats(rules, float(totals.unlikely) / ours.weight)
    finishes = {call: sums.finishes for call, sums in sequels.items()}
    explanation = totals.explanation and Explained(totals.explanation, finishes, rules, ours.effective_deals)
    ranking = rank_calls(rows, asked)
    return Advice(situation, sampling.seed, ledger.deals, ours, ranking, warnings, findings, explanation)


def simulate(query: Query) -> Advice:
    auction = query.situation.auction
    return _without_auction(query) if auction is None else _with_auction(query, auction)
