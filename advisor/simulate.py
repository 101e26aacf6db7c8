"""Plays chunks of deals until the answer is as exact as was asked."""

from collections.abc import Callable
from contextlib import closing
from typing import TypeAlias

from advisor.advice import Advice
from advisor.calls import Bid, Call
from advisor.caveats import caveats
from advisor.contracts import Contracts
from advisor.engine import Totals, UniformRun
from advisor.parallel import threaded_map
from advisor.ranking import BEST_ROWS, Ranking, rank_contracts
from advisor.sampling import Chunk, Sampling
from advisor.situation import Situation

# Told the share of the work that is done, from 0 to 1.
Progress: TypeAlias = Callable[[float], None]


def _play(
    play: Callable[[Chunk], Totals],
    error_of: Callable[[Totals], float],
    sampling: Sampling,
    progress: Progress | None,
) -> tuple[Totals, int]:
    totals, done = None, 0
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
            if progress:
                progress(share)
    assert totals is not None
    return totals, done


def simulate(situation: Situation, sampling: Sampling, asked: Call | None, progress: Progress | None) -> Advice:
    run = UniformRun(situation, sampling.seed, asked if isinstance(asked, Bid) else None)

    def contracts_of(totals: Totals) -> Contracts:
        return Contracts(totals.bins, totals.strains, situation.rules)

    def error_of(totals: Totals) -> float:
        contracts = contracts_of(totals)
        return max(contracts.row(bid).net_error for bid in contracts.best(BEST_ROWS))

    totals, deals = _play(run.play, error_of, sampling, progress)
    contracts = contracts_of(totals)
    ranking: Ranking = rank_contracts(contracts, asked)
    return Advice(situation, sampling.seed, deals, contracts, ranking, caveats(situation))
