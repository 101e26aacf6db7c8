"""Contracts made in our playouts, beside search at all four seats: `python -m benchmarks.arena.cards.contracts`.

The search knows the contract and plays for the score. Each deal is played both ways, so a gap is the error of
`make_chance` that is due to card play, and its own error is small.
"""

import json
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple, TypeAlias

import click
import numpy as np

from advisor.analysis.encoding import call_word, game_of, model_of
from advisor.game.calls import CAPOT_LEVEL, Bid, Doubling
from advisor.game.cards import SUITS, Card, Hand, Strain
from advisor.game.play import strength
from advisor.game.rules import Rules
from advisor.game.scoring import Taken, score
from advisor.game.seats import SEATS
from benchmarks.arena.board import bonuses_in, taken_in
from benchmarks.arena.cards.search import Contract, SearchPlayer
from benchmarks.arena.cards.trials import Trial, strength_in
from benchmarks.arena.margins import jobs_option, mean_and_error, on_all_cores
from kernels.bidders.continuation import play_on
from kernels.deals.patterns import HOLDINGS, holdings_of
from kernels.deals.random import stream_key
from kernels.results import runs
from kernels.rollouts.outcomes import Outcomes, final_outcomes
from kernels.rollouts.self_play import new_auctions, uniform_deals
from kernels.simd.arrays import Floats, Words

LEVELS = (*range(8, 17), CAPOT_LEVEL)

_RULES = Rules.load("club")
_CHUNK = 1 << 16


class Case(NamedTuple):
    trial: Trial
    contract: Contract
    in_playout: Taken


class _Chunk:
    """Random deals, played out."""

    def __init__(self, seed: int, number: int) -> None:
        self.key = stream_key(seed, number)
        self.deals = uniform_deals(self.key, _CHUNK)
        self.played = runs.play(game_of(_RULES), self.deals, (0, 1), _CHUNK)
        self._first_seed = (seed << 32) + number * _CHUNK

    def case(self, deal: int, bid: Bid, bidder: int) -> Case:
        hands = [list(Hand(int(bits))) for bits in self.deals[:SEATS, deal].view(np.uint32)]
        side = bidder % 2
        contract = Contract(bid, *bonuses_in(self.played.bonuses[bid.strain, deal], side))
        taken = taken_in(self.played.results[side, bid.strain, deal], bid, contract.declarers)
        return Case(Trial.of(hands, bid, bidder, self._first_seed + deal), contract, taken)


# Finds a chunk's contracts of one kind, each as its deal, its bid and a seat of the declarers.
Source: TypeAlias = Callable[[_Chunk, bool], Iterator[tuple[int, Bid, int]]]


def _bid(level: int, strain: Strain) -> Bid:
    return Bid(level, strain, capot=level == CAPOT_LEVEL)


def _strains(no_trump: bool) -> tuple[Strain, ...]:
    return (Strain.NT,) if no_trump else SUITS


def _from_auctions(chunk: _Chunk, no_trump: bool) -> Iterator[tuple[int, Bid, int]]:
    """The contracts that the model's table arrives at."""
    auctions = new_auctions(chunk.deals, chunk.key, _CHUNK)
    play_on(model_of(_RULES), auctions)
    ends = Outcomes(*final_outcomes(model_of(_RULES), auctions, chunk.played))
    bids = {call_word(bid): bid for bid in (_bid(level, strain) for level in LEVELS for strain in _strains(no_trump))}
    for deal, (word, ours) in enumerate(zip(ends.contract.tolist(), ends.we_declare.tolist(), strict=True)):
        if word in bids:
            yield deal, bids[word], 1 - ours


def _summed(measure: Callable[[list[Card], Strain], float], hands: Words, strain: Strain) -> Floats:
    """For each hand, the sum of a measure of its four holdings."""
    tables = [[measure(list(Hand(cards << 8 * suit)), strain) for cards in HOLDINGS.tolist()] for suit in SUITS]
    totals: Floats = np.take_along_axis(np.array(tables, float), holdings_of(hands), axis=1).sum(axis=0)
    return totals


def _on_strongest(chunk: _Chunk, no_trump: bool) -> Iterator[tuple[int, Bid, int]]:
    """Every level, forced onto the strongest hand in each fifty, by a count of its cards."""
    bidders = np.arange(_CHUNK) // 50 % SEATS
    strains = _strains(no_trump)
    counts = np.array([_summed(strength_in, chunk.deals[bidders, np.arange(_CHUNK)], strain) for strain in strains])
    for first in range(0, _CHUNK - 50, 50):
        deal, strain = divmod(int(counts[:, first : first + 50].T.argmax()), len(strains))
        yield from ((first + deal, _bid(level, strains[strain]), int(bidders[first])) for level in LEVELS)


def _losers(holding: list[Card], strain: Strain) -> int:
    """The cards that are neither trumps nor masters."""
    if any(card.suit is strain for card in holding):
        return 0
    return sum(strength(card, strain) != 7 - place for place, card in enumerate(_best_first(holding, strain)))


def _best_first(holding: list[Card], strain: Strain) -> list[Card]:
    return sorted(holding, key=lambda card: -strength(card, strain))


def _has_capot_trumps(holding: list[Card], strain: Strain) -> bool:
    return len(holding) >= 4 and {Card("J", strain), Card("9", strain)} <= set(holding)


def _on_near_capots(chunk: _Chunk, no_trump: bool) -> Iterator[tuple[int, Bid, int]]:
    """The top levels, on J 9 and two more trumps with one loser at most, or in no-trump on two losers at most."""
    for bidder in range(SEATS):
        for strain in _strains(no_trump):
            hands = chunk.deals[bidder, :_CHUNK]
            losers = _summed(_losers, hands, strain)
            fits = losers <= 2 if no_trump else (losers <= 1) & (_summed(_has_capot_trumps, hands, strain) > 0)
            for deal in np.flatnonzero(fits).tolist():
                yield from ((deal, _bid(level, strain), bidder) for level in LEVELS[-4:])


SOURCES: dict[str, Source] = {"auctions": _from_auctions, "strongest": _on_strongest, "near-capots": _on_near_capots}


def cases(source: Source, no_trump: bool, count: int, seed: int, most_chunks: int) -> dict[int, list[Case]]:
    """By level, `count` of them, or as many as turn up."""
    found: dict[int, list[Case]] = defaultdict(list)
    for number in range(most_chunks):
        chunk = _Chunk(seed, number)
        for deal, bid, bidder in source(chunk, no_trump):
            if len(found[bid.level]) < count:
                found[bid.level].append(chunk.case(deal, bid, bidder))
        if all(len(each) == count for each in found.values()):
            break
    return {level: found[level] for level in LEVELS if len(found[level]) > 1}


def made(case: Case) -> tuple[bool, bool]:
    """In the playout, and under search."""
    searched = case.trial.tricks(SearchPlayer(case.trial.seed, case.contract)).taken(case.trial.contract.side)
    is_made = partial(score, case.contract.bid, Doubling.PLAIN)
    by_playout, by_search = (is_made(taken, *case.contract[1:], _RULES).made for taken in (case.in_playout, searched))
    return by_playout, by_search


@click.command(help=__doc__)
@click.option("--source", "sources", type=click.Choice(list(SOURCES)), multiple=True, help="All, unless given.")
@click.option("--strain", "kinds", type=click.Choice(["suits", "no-trump"]), multiple=True, help="Both, unless given.")
@click.option("--level", "levels", type=click.Choice(LEVELS), multiple=True, help="25 is capot. All, unless given.")
@click.option("--deals", type=click.IntRange(2), default=1000, show_default=True, help="For each level.")
@click.option("--chunks", type=click.IntRange(1), default=60, help=f"How many times {_CHUNK:,} deals to look in.")
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True)
@click.option("--limit", type=float, help="Exit with status 1 if a gap is wider than this, in percentage points.")
@click.option("--json", "as_json", is_flag=True)
@jobs_option
def main(
    sources: tuple[str, ...],
    kinds: tuple[str, ...],
    levels: tuple[int, ...],
    deals: int,
    chunks: int,
    seed: int,
    limit: float | None,
    as_json: bool,
    jobs: int,
) -> None:
    groups = {
        (source, kind, level): found
        for source in sources or SOURCES
        for kind in kinds or ("suits", "no-trump")
        for level, found in cases(SOURCES[source], kind == "no-trump", deals, seed, chunks).items()
        if level in (levels or LEVELS)
    }
    outcomes = iter(on_all_cores(made, [case for found in groups.values() for case in found], jobs))
    rows = []
    for (source, kind, level), found in groups.items():
        ours, searched = 100 * np.array([next(outcomes) for _case in found]).T
        gap, error = mean_and_error((ours - searched).tolist())
        terms = {"source": source, "strain": kind, "level": level, "deals": len(found)}
        rows.append({**terms, "playout": ours.mean(), "search": searched.mean(), "gap": gap, "error": error})
    line = "{source:<12}{strain:<9}{level:>3}{deals:>7}{playout:9.1f}{search:8.1f}{gap:+8.1f} ± {error:.1f}"
    heading = f"{'Made, in %':<19}level  deals  playout  search     gap"
    click.echo(json.dumps(rows) if as_json else "\n".join([heading, *(line.format(**row) for row in rows)]))
    if limit is not None and max(abs(row["gap"]) for row in rows) > limit:
        click.echo(f"A gap is wider than {limit} percentage points.", err=True)
        sys.exit(1)


if __name__ == "__main__":
    main()
