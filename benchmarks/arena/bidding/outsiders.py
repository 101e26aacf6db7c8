"""The chance of making at another program's table: `python -m benchmarks.arena.bidding.outsiders DEALS.csv`.

The file has a row for each deal, with `hand1` to `hand4`, `auction` and `made`. Its first auctions are cut into logs,
and a table is learned from each. In the rest, each contract is seen by the last defender to speak, at the default
table and at one of the learned tables in turn. The gap is the chance that they are given less the share that made, and
a log's shift is how far its table moves that chance. Both are in percentage points.
"""

import csv
import math
import statistics
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import cycle, repeat
from pathlib import Path

import click

import advisor
from advisor import Rules, Table
from advisor.game.seats import SEATS
from advisor.notation import parse_auction
from benchmarks.arena.board import DECISION_DEALS, MIXED
from benchmarks.arena.margins import jobs_option, mean_and_error, on_all_cores


def _chance(rules: Rules, seed: int, seen: tuple[Table, Mapping[str, str]]) -> float:
    table, deal = seen
    auction = parse_auction(deal["auction"], rules)
    turn = max(turn for turn in range(len(auction.calls)) if turn % 2 != auction.bidder % 2)
    hand = deal[f"hand{turn % SEATS + 1}"]
    heard = list(map(str, auction.calls[:turn]))
    advice = advisor.advise(hand, auction=heard, rules=rules, table=table, deals=DECISION_DEALS, seed=seed, threads=1)
    assert advice.standing_make_chance is not None
    return 100 * advice.standing_make_chance


def learned_from(deals: Sequence[Mapping[str, str]], rules: Rules, seed: int, threads: int | None = None) -> Table:
    """As if the log had been kept in each seat in turn."""
    log = [
        {"seat": at % SEATS + 1, "hand": deal[f"hand{at % SEATS + 1}"], "auction": deal["auction"]}
        for at, deal in enumerate(deals)
    ]
    return advisor.learn(log, rules=rules, seed=seed, threads=threads)


def summary(made: Sequence[int], mixed: Sequence[float], learned: Sequence[float], logs: int) -> list[str]:
    """The chances are by contract, and the `logs` learned tables saw the contracts in turn."""

    def gap_of(chances: Sequence[float]) -> tuple[float, float]:
        return mean_and_error([chance - 100 * outcome for chance, outcome in zip(chances, made, strict=True)])

    # A log is judged by its shift, because the luck of the play would swamp the gap in its few contracts.
    moves = [after - before for before, after in zip(mixed, learned, strict=True)]
    shifts = [statistics.fmean(moves[log::logs]) for log in range(logs)]
    shift, shift_error = mean_and_error(shifts)
    mixed_gap, mixed_error = gap_of(mixed)
    learned_gap, contracts_error = gap_of(learned)
    return [
        f"gap at mixed    {mixed_gap:+.1f} ± {mixed_error:.1f}, in {len(made)} contracts",
        f"gap at learned  {learned_gap:+.1f} ± {math.hypot(contracts_error, shift_error):.1f}, over {logs} logs",
        f"shift           {shift:+.1f} ± {shift_error:.1f}",
        f"shift by log    {' '.join(f'{each:+.1f}' for each in shifts)}, spread {statistics.stdev(shifts):.1f}",
    ]


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--rules", default="club", show_default=True)
@click.option("--learn", type=click.IntRange(1), default=30, show_default=True, help="Auctions in each log.")
@click.option("--logs", type=click.IntRange(2), default=6, show_default=True, help="Logs, which share no auction.")
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True)
@jobs_option
def main(data: Path, rules: str, learn: int, logs: int, seed: int, jobs: int) -> None:
    house = Rules.load(rules)
    deals = list(csv.DictReader(data.read_text().splitlines()))
    logged = logs * learn
    contracts = [deal for deal in deals[logged:] if parse_auction(deal["auction"], house).bid]
    if len(contracts) < logs:
        raise click.UsageError(f"{logs} logs of {learn} auctions leave {len(contracts)} contracts, and each needs one.")
    tables = [learned_from(deals[at : at + learn], house, seed, jobs) for at in range(0, logged, learn)]
    chance = partial(_chance, house, seed)
    mixed = on_all_cores(chance, zip(repeat(MIXED), contracts), jobs)
    learned = on_all_cores(chance, zip(cycle(tables), contracts), jobs)
    click.echo("\n".join(summary([int(deal["made"]) for deal in contracts], mixed, learned, logs)))


if __name__ == "__main__":
    main()
