"""The advisor's bidding against an opponent's: `python -m benchmarks.arena.bidding --against improved`.

Each deal is bid twice, with the sides exchanged. The margin is our score less theirs, a deal.
`--against scoreless` plays `--deals` matches with `--match-score` against the advisor without it, and its
margin is the share won. `--against self` checks `make_chance` in self-play: predicted less made, in percent.
"""

from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from typing import TypeVar

import click

from advisor import Rules
from advisor.game.auction import Auction
from advisor.game.calls import Bid, Call
from advisor.notation import parse_call
from advisor.parallel import available_cores
from benchmarks.arena import bid_table
from benchmarks.arena.bid_table import Bidder, Board, ColverTable, bid_out, the_advisor
from benchmarks.arena.margins import arena_options, mean_and_error, report

Result = TypeVar("Result")

CLUB = Rules("club")

# As near to Colver's contrée as our settings go.
CONTREE = Rules(
    target=200,
    max_bid=16,
    no_trump=False,
    sequences=[0] * 3,
    carres=dict.fromkeys(CLUB.carres, 0),
    multipliers=[1, 2, 3],
)

_COLVER = ("improved", "smart", "maxi")
_OURS: dict[str, Bidder] = {"plain": bid_table.the_plain_method, "model": bid_table.the_model}
_CHANCE_BANDS = ((0, 0.5), (0.5, 0.7), (0.7, 0.85), (0.85, 1.01))


def _duplicate(against: str, seed: int) -> float:
    board, margin = Board(CONTREE if against in _COLVER else CLUB, seed), 0
    for side in (0, 1):
        table = ColverTable(board, against) if against in _COLVER else None
        sides: list[Bidder] = [table.bidder if table else _OURS[against]]
        sides.insert(side, the_advisor)
        scores = board.scores(bid_out(board, sides, table.referee if table else None))
        margin += scores[side] - scores[1 - side]
    return margin / 2


def _match(seed: int, first_side: int) -> bool:
    ours = theirs = 0
    side = first_side
    while max(ours, theirs) < CLUB.target or ours == theirs:
        board, seed = Board(CLUB, seed), seed + (1 << 56)
        sides: list[Bidder] = [the_advisor]
        sides.insert(side, partial(the_advisor, match_score=(ours, theirs)))
        scores = board.scores(bid_out(board, sides))
        ours, theirs, side, seed = ours + scores[side], theirs + scores[1 - side], 1 - side, seed % (1 << 63)
    return ours > theirs


def _two_matches(seed: int) -> float:
    """The share won on one run of deals, from both sides of the table."""
    return (_match(seed, 0) + _match(seed, 1)) / 2


def _promises(seed: int) -> list[tuple[float, bool]]:
    """For each bid of a self-played auction: the chance given, and whether it would have made."""
    promises = []

    def noting(board: Board, auction: Auction) -> Call:
        advice = bid_table.advice_at(board, auction)
        call = parse_call(advice.best, CLUB)
        if isinstance(call, Bid):
            promises.append((advice.contract(call).make_chance, board.score(call, len(auction.calls) % 2).made))
        return call

    bid_out(Board(CLUB, seed), [noting, noting])
    return promises


def _on_all_cores(job: Callable[[int], Result], seeds: Iterable[int], jobs: int) -> list[Result]:
    if jobs == 1:
        return list(map(job, seeds))
    with ProcessPoolExecutor(jobs, get_context("spawn")) as pool:
        return list(pool.map(job, seeds, chunksize=10))


def _calibration(auctions: list[list[tuple[float, bool]]]) -> list[float]:
    for low, high in _CHANCE_BANDS:
        band = [(chance, made) for promises in auctions for chance, made in promises if low <= chance < high]
        if len(band) > 1:
            given, (made, error) = mean_and_error([p[0] for p in band])[0], mean_and_error([p[1] for p in band])
            click.echo(f"{len(band):6} bids given {given:.1%} made {made:.1%} ± {error:.1%}", err=True)
    # Bids of one deal stand or fall together, so the deal is the sample.
    bids_a_deal = sum(map(len, auctions)) / len(auctions)
    return [100 * sum(chance - made for chance, made in promises) / bids_a_deal for promises in auctions]


@click.command(help=__doc__)
@click.option("--against", type=click.Choice([*_COLVER, *_OURS, "scoreless", "self"]), default="improved")
@click.option("--jobs", type=click.IntRange(1), default=available_cores, help="Processes. They change no result.")
@arena_options(deals=1000)
def main(against: str, jobs: int, deals: int, seed: int, floor: float | None, as_json: bool) -> None:
    seeds = range(seed << 32, (seed << 32) + deals)
    if against == "self":
        margins = _calibration(_on_all_cores(_promises, seeds, jobs))
    elif against == "scoreless":
        margins = _on_all_cores(_two_matches, seeds[: max(2, (deals + 1) // 2)], jobs)
    else:
        margins = _on_all_cores(partial(_duplicate, against), seeds, jobs)
    report({"against": against, "deals": deals, "seed": seed}, margins, floor, as_json)


if __name__ == "__main__":
    main()
