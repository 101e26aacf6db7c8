"""Card play against an opponent: `python -m benchmarks.arena.cards.policy --against rule`.

Each deal is played twice, with the sides exchanged. The margin is the declarers' card points when we
declare, less theirs when the opponent does.
"""

from functools import partial

import click

from advisor.players.maxims import Maxims
from advisor.players.player import PlayerMaker
from benchmarks.arena.cards.search import SearchPlayer
from benchmarks.arena.cards.trials import Trial, card_points, trials
from benchmarks.arena.margins import Reporter, arena_options, jobs_option, on_all_cores
from benchmarks.arena.outside.colver_players import Colver

OURS: dict[str, PlayerMaker] = {"policy": Maxims, "search": SearchPlayer}
PLAYERS = OURS | {method: partial(Colver, method=method) for method in ("rule", "isdd")}


def points_margin(ours: PlayerMaker, theirs: PlayerMaker, trial: Trial) -> int:
    return card_points(trial, ours, theirs) - card_points(trial, theirs, ours)


@click.command(help=__doc__)
@click.option("--against", type=click.Choice(list(PLAYERS)), default="rule", show_default=True)
@click.option("--player", type=click.Choice(list(OURS)), default="policy", show_default=True)
@click.option("--no-trump", is_flag=True, help="Play no-trump, which only our own players know.")
@jobs_option
@arena_options(deals=2000)
def main(against: str, player: str, no_trump: bool, jobs: int, deals: int, seed: int, reporter: Reporter) -> None:
    if no_trump and against not in OURS:
        raise click.UsageError("Colver has no no-trump. Use --against search.")
    margin = partial(points_margin, PLAYERS[player], PLAYERS[against])
    terms = {"arena": "policy", "player": player, "against": against, "no_trump": no_trump}
    reporter.report(terms | {"deals": deals, "seed": seed}, on_all_cores(margin, trials(deals, seed, no_trump), jobs))


if __name__ == "__main__":
    main()
