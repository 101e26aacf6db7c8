"""Whether a report tells the pupils apart: `python -m benchmarks.study.ranking`.

Each plays the same deals until it has made `--calls` calls, which `blot report --deals` then grades.
Compare the order with that of `python -m benchmarks.study.margins`.
"""

from collections.abc import Iterator
from itertools import islice

import click

import advisor
from advisor.game.seats import SEATS
from advisor.players.player import PlayerMaker
from benchmarks.arena.board import Board
from benchmarks.arena.margins import seeds_of
from benchmarks.study.margins import GUIDE_SEED
from benchmarks.study.pupils import auction_with, pupils, seat_in


def rows_of(name: str, player: PlayerMaker, seed: int) -> Iterator[dict[str, str]]:
    """One for each call, without end."""
    for board in (Board(advisor.Rules(), each) for each in seeds_of(seed, 1 << 32)):
        calls = list(map(str, auction_with(player, board).calls))
        seat = seat_in(board)
        for turn in range(seat, len(calls), SEATS):
            yield {
                "player": name,
                "hand": str(board.hands[seat]),
                "auction": " ".join(calls[:turn]),
                "call": calls[turn],
            }


@click.command(help=__doc__)
@click.option("--calls", type=click.IntRange(2), default=200, show_default=True)
@click.option("--deals", type=click.IntRange(2), default=1024, show_default=True, help="To grade each call.")
@click.option("--seed", type=click.IntRange(1), default=1, show_default=True)
def main(calls: int, deals: int, seed: int) -> None:
    players = pupils(advisor.guide(rules="club", seed=GUIDE_SEED))
    report = advisor.report(
        *(islice(rows_of(*each, seed), calls) for each in players.items()), rules="club", deals=deals
    )
    for player in report.players:
        cost = f"{player.mean_cost:.2f} ± {player.mean_cost_error:.2f}"
        click.echo(f"{player.player}: {cost} a call, leaning {player.leaning}, {player.grades}")


if __name__ == "__main__":
    main()
