"""The chance of making at another program's table: `python -m benchmarks.arena.bidding.outsiders DEALS.csv`.

The file has a row for each deal, with `hand1` to `hand4`, `auction` and `made`. The table is learned from its first
auctions, with the seats in turn. In the rest, each contract is seen by the last defender to speak, and the gap is the
chance that they are given less the share that made.
"""

import csv
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

import click

import advisor
from advisor import Rules, Table
from advisor.game.seats import SEATS
from advisor.notation import parse_auction
from benchmarks.arena.board import DECISION_DEALS, MIXED
from benchmarks.arena.margins import jobs_option, mean_and_error, on_all_cores


def _chance(rules: Rules, table: Table, seed: int, deal: Mapping[str, str]) -> float:
    auction = parse_auction(deal["auction"], rules)
    turn = max(turn for turn in range(len(auction.calls)) if turn % 2 != auction.bidder % 2)
    hand, heard = deal[f"hand{turn % SEATS + 1}"], list(map(str, auction.calls[:turn]))
    advice = advisor.advise(hand, auction=heard, rules=rules, table=table, deals=DECISION_DEALS, seed=seed, threads=1)
    assert advice.standing_make_chance is not None
    return advice.standing_make_chance


def learned_from(deals: Sequence[Mapping[str, str]], rules: Rules, seed: int) -> Table:
    """As if the log had been kept in each seat in turn."""
    log = [
        {"seat": at % SEATS + 1, "hand": deal[f"hand{at % SEATS + 1}"], "auction": deal["auction"]}
        for at, deal in enumerate(deals)
    ]
    return advisor.learn(log, rules=rules, seed=seed)


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--rules", default="club", show_default=True)
@click.option("--learn", type=click.IntRange(1), default=30, show_default=True, help="Auctions to learn from.")
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True)
@jobs_option
def main(data: Path, rules: str, learn: int, seed: int, jobs: int) -> None:
    house, deals = Rules.load(rules), list(csv.DictReader(data.read_text().splitlines()))
    contracts = [deal for deal in deals[learn:] if parse_auction(deal["auction"], house).bid]
    for name, table in (("mixed", MIXED), ("learned", learned_from(deals[:learn], house, seed))):
        chances = on_all_cores(partial(_chance, house, table, seed), contracts, jobs)
        gap, error = mean_and_error(
            [100 * (said - int(deal["made"])) for said, deal in zip(chances, contracts, strict=True)]
        )
        click.echo(f"{name:<8}{gap:+6.1f} ± {error:.1f} percentage points, in {len(contracts)} contracts")


if __name__ == "__main__":
    main()
