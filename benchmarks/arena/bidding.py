"""One bidder against another: `python -m benchmarks.arena.bidding --against improved`.

Each deal is bid twice, with the sides exchanged, and the margin is our score less theirs, a deal. With
`--alone` we hold one seat, each in turn, and our partner is of the opponents' kind. `--against scoreless`
plays `--deals` matches with `--match-score` against the same player without it, and gives the share won.
`--against release` needs BLOT_RELEASE_PYTHON, the interpreter of an environment that has that release.
"""

import math
import statistics
from collections.abc import Sequence
from functools import partial

import click

from advisor import Rules, Table
from advisor.game.seats import SEATS
from benchmarks.arena.bidders import BIDDERS, COLVER, CONTREE, knowing, the_advisor, the_network
from benchmarks.arena.board import Bidder, Board, bid_out
from benchmarks.arena.lessons import learn_option, learned_tables
from benchmarks.arena.margins import arena_options, jobs_option, mean_and_error, on_all_cores, report, seeds_of


def _margin(player: str, against: str, alone: bool, rules: Rules, tables: Sequence[Table], seed: int) -> float:
    board, size = Board(rules, seed), SEATS if alone else 2
    we = knowing(tables[seed % len(tables)], player) if tables else BIDDERS[player]
    seatings = [[we if seat == ours else BIDDERS[against] for seat in range(size)] for ours in range(size)]
    return statistics.fmean(board.net(bid_out(board, seats), ours) for ours, seats in enumerate(seatings))


def _match(player: str, rules: Rules, seed: int, first_side: int) -> bool:
    """The higher total wins, whatever the rules say of both sides reaching the target."""
    ours = theirs = 0
    side = first_side
    while max(ours, theirs) < rules.target or ours == theirs:
        board, seed = Board(rules, seed), seed + (1 << 56)
        needs = [max(rules.target - score, 1) for score in (ours, theirs)][:: 1 - 2 * side]
        told = {
            "advisor": partial(the_advisor, match_score=(ours, theirs)),
            "network": partial(the_network, needs=needs),
        }
        sides: list[Bidder] = [BIDDERS[player]]
        sides.insert(side, told[player])
        scores = board.scores(bid_out(board, sides))
        ours, theirs, side, seed = ours + scores[side], theirs + scores[1 - side], 1 - side, seed % (1 << 63)
    return ours > theirs


def _two_matches(player: str, rules: Rules, seed: int) -> float:
    """The share won on one run of deals, from both sides of the table."""
    return (_match(player, rules, seed, 0) + _match(player, rules, seed, 1)) / 2


def _with_control(ours: list[float], network: list[float]) -> tuple[float, float]:
    """The network alone is quick, and lucky in much the same deals. So its margin on more is a control variate."""
    shared = network[: len(ours)]
    slope = statistics.linear_regression(shared, ours).slope
    rest, rest_error = mean_and_error([own - slope * other for own, other in zip(ours, shared, strict=True)])
    control, control_error = mean_and_error(network)
    click.echo(f"The network alone: {control:+.3f} ± {control_error:.3f}", err=True)
    return rest + slope * control, math.hypot(rest_error, slope * control_error)


@click.command(help=__doc__)
@click.option("--against", type=click.Choice([*BIDDERS, "scoreless"]), default="improved", show_default=True)
@click.option("--player", type=click.Choice(list(BIDDERS)), default="advisor", show_default=True)
@click.option("--alone", is_flag=True, help="Hold one seat, not a side.")
@click.option("--rules", default="club", show_default=True, help="Colver always plays its contrée.")
@click.option("--control", type=click.IntRange(0), default=0, help="Deals for the network alone, to cut the error.")
@learn_option
@jobs_option
@arena_options(deals=1000)
def main(
    against: str,
    player: str,
    alone: bool,
    rules: str,
    control: int,
    learn: int,
    jobs: int,
    deals: int,
    seed: int,
    floor: float | None,
    as_json: bool,
) -> None:
    house = CONTREE if against in COLVER else Rules.load(rules)

    def margins(name: str, count: int) -> list[float]:
        if against == "scoreless":
            return on_all_cores(partial(_two_matches, name, house), seeds_of(seed, max(2, count // 2)), jobs)
        return on_all_cores(partial(_margin, name, against, alone, house, tables), seeds_of(seed, count), jobs)

    if (learn or against == "scoreless") and player not in ("advisor", "network"):
        raise click.UsageError("Only the advisor and the network can be told the score or the table.")
    tables = learned_tables(house, against if alone else player, against, learn, seed, jobs)
    ours = margins(player, deals)
    result = _with_control(ours, margins("network", control)) if control > deals else mean_and_error(ours)
    report({"player": player, "against": against, "alone": alone, "deals": deals, "seed": seed}, result, floor, as_json)


if __name__ == "__main__":
    main()
