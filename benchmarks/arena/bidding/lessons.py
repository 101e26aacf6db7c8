"""Tables for the arenas, learned from logs of the bidders who sit there."""

from functools import partial

import click

import advisor
from advisor import Rules, Table
from advisor.game.seats import SEATS
from benchmarks.arena.bidding.bidders import BIDDERS
from benchmarks.arena.board import Board
from benchmarks.arena.margins import on_all_cores, seeds_of

# One log may be lucky, so the deals of an arena take turns among the tables of this many.
_LOGS = 5
_APART = 1 << 31  # from the seeds of the deals that are measured

learn_option = click.option(
    "--learn", type=click.IntRange(0), default=0, help="First learn the table from this many auctions of other deals."
)


def _learned(rules: Rules, partner: str, against: str, seeds: range) -> Table:
    rows = []
    for seed in seeds:
        board = Board(rules, seed)
        seat = seed % SEATS
        names = ["network", against, partner, against]
        auction = board.bid([BIDDERS[names[(other - seat) % SEATS]] for other in range(SEATS)]).auction
        rows.append({"hand": str(board.hands[seat]), "seat": seat + 1, "auction": " ".join(map(str, auction.calls))})
    return advisor.learn(rows, rules=rules, threads=1)


def learned_tables(rules: Rules, partner: str, against: str, auctions: int, seed: int, jobs: int) -> list[Table]:
    """From logs in which the network holds each seat in turn. There are none if there are no `auctions`."""
    first = seeds_of(seed, 0).start + _APART
    logs = [range(first + auctions * log, first + auctions * (log + 1)) for log in range(_LOGS)]
    return on_all_cores(partial(_learned, rules, partner, against), logs, jobs) if auctions else []
