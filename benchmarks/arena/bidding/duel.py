"""One bidder against another: `python -m benchmarks.arena.bidding.duel --against improved`.

Each deal is bid twice, with the sides exchanged, and the margin is our score less theirs, a deal. With
`--alone` we hold one seat, each in turn, and our partner is of the opponents' kind. `--against scoreless`
plays `--deals` matches with `--match-score` against the same player without it, and gives the share won.
`release` needs BLOT_RELEASE_PYTHON, the interpreter of an environment that has that release.
"""

import math
import statistics
from collections.abc import Sequence
from functools import partial

import click

from advisor import Rules, Table
from advisor.game.game import NEW_MATCH, Game
from advisor.game.moves import Dealt, MatchScore, Seated
from advisor.game.seats import SEATS
from advisor.players.player import PlayerMaker
from benchmarks.arena.bidding.bidders import BIDDERS, Scoreless, knowing
from benchmarks.arena.bidding.lessons import learn_option, learned_tables
from benchmarks.arena.board import Board
from benchmarks.arena.margins import Reporter, arena_options, jobs_option, mean_and_error, on_all_cores, seeds_of
from benchmarks.arena.outside.colver_players import COLVER_BIDDERS, CONTREE


def _margin(player: str, against: str, alone: bool, rules: Rules, tables: Sequence[Table], seed: int) -> float:
    board = Board(rules, seed)
    size = SEATS if alone else 2
    we = knowing(tables[seed % len(tables)], player) if tables else BIDDERS[player]
    seatings = [[we if seat == ours else BIDDERS[against] for seat in range(size)] for ours in range(size)]
    return statistics.fmean(board.net(board.bid(seats).auction, ours) for ours, seats in enumerate(seatings))


def _match(player: str, rules: Rules, seed: int, first_seat: int) -> bool:
    """Whether the player who is told the score wins."""
    game = Game(rules).after(Seated(first_seat), MatchScore(NEW_MATCH))
    board = Board(rules, seed)
    while game.won is None:
        sides: list[PlayerMaker] = [partial(Scoreless, BIDDERS[player])]
        sides.insert(game.next_seat % 2, BIDDERS[player])
        game = board.bid_in(game.after(Dealt(board.hands)), sides)
        board = board.following()
    return game.won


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
    reporter: Reporter,
) -> None:
    house = CONTREE if against in COLVER_BIDDERS else Rules.load(rules)

    def margins(name: str, count: int) -> list[float]:
        if against == "scoreless":
            return on_all_cores(partial(_two_matches, name, house), seeds_of(seed, max(2, count // 2)), jobs)
        return on_all_cores(partial(_margin, name, against, alone, house, tables), seeds_of(seed, count), jobs)

    if (learn or against == "scoreless") and player not in ("advisor", "network"):
        raise click.UsageError("Only the advisor and the network can be told the score or the table.")
    tables = learned_tables(house, against if alone else player, against, learn, seed, jobs)
    ours = margins(player, deals)
    terms = {"arena": "bidding", "player": player, "against": against, "alone": alone, "learn": learn}
    terms |= {"rules": "contrée" if house is CONTREE else rules, "deals": deals, "seed": seed}
    reporter.report(terms, ours, _with_control(ours, margins("network", control)) if control > deals else None)


if __name__ == "__main__":
    main()
