"""What each pupil loses a deal against the advisor: `python -m benchmarks.study.margins`.

Each takes the advisor's seat in the same deals, among the same three strangers. The advisor is slow, so it is
compared with its own network on `--searched` deals, and the others with that network on `--deals` more. The guide
is made from a seed that deals none of them.
"""

import math
from collections.abc import Mapping

import click

import advisor
from advisor.players.player import PlayerMaker
from benchmarks.arena.board import Board
from benchmarks.arena.margins import mean_and_error, seeds_of
from benchmarks.study.pupils import auction_with, network, pupils, seat_in

GUIDE_SEED = 0


def _gains(players: Mapping[str, PlayerMaker], seeds: range) -> dict[str, tuple[float, float]]:
    """Over the network, a deal."""
    gains: dict[str, list[float]] = {name: [] for name in players}
    for board in (Board(advisor.Rules(), seed) for seed in seeds):
        plain, *nets = (board.net(auction_with(each, board), seat_in(board)) for each in (network, *players.values()))
        for name, net in zip(players, nets, strict=True):
            gains[name].append(net - plain)
    return {name: mean_and_error(values) for name, values in gains.items()}


@click.command(help=__doc__)
@click.option("--deals", type=click.IntRange(2), default=5000, show_default=True)
@click.option("--searched", type=click.IntRange(2), default=500, show_default=True)
@click.option("--seed", type=click.IntRange(1), default=1, show_default=True)
def main(deals: int, searched: int, seed: int) -> None:
    players = pupils(advisor.guide(rules="club", seed=GUIDE_SEED))
    seeds = seeds_of(seed, searched + deals)
    lead, lead_error = _gains({"advisor": players.pop("advisor")}, seeds[:searched])["advisor"]
    click.echo(f"The advisor over its network: {lead:+.2f} ± {lead_error:.2f}")
    for name, (gain, error) in _gains(players, seeds[searched:]).items():
        against = f"{gain - lead:+.2f} ± {math.hypot(error, lead_error):.2f} against the advisor"
        click.echo(f"{name}: {against}, {gain:+.2f} ± {error:.2f} against its network")


if __name__ == "__main__":
    main()
