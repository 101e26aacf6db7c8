"""Card play against an opponent: `python -m benchmarks.arena.card_play --against rule`.

Each deal is played twice, with the sides exchanged. The margin is the declarers' card points when we
declare, less theirs when the opponent does.
"""

from collections.abc import Callable
from functools import partial

import click

from advisor.game.cards import Strain
from benchmarks.arena.colver_table import ColverPlayer
from benchmarks.arena.margins import arena_options, mean_and_error, report
from benchmarks.arena.players import Player, PolicyPlayer, play
from benchmarks.arena.search import SearchPlayer
from benchmarks.arena.trial_deals import TrialDeal, trial_deals

OURS: dict[str, Callable[[TrialDeal], Player]] = {"policy": PolicyPlayer, "search": SearchPlayer}
PLAYERS = OURS | {method: partial(ColverPlayer, method=method) for method in ("rule", "isdd")}


def _card_points(trial: TrialDeal, declarers: str, defenders: str) -> int:
    sides = PLAYERS[declarers](trial), PLAYERS[defenders](trial)
    if trial.strain is Strain.NT:
        return play(trial, *sides).card_points(trial.bidder % 2)
    referee = ColverPlayer(trial)
    play(trial, *sides, watchers=[referee])
    return referee.card_points()


@click.command(help=__doc__)
@click.option("--against", type=click.Choice(list(PLAYERS)), default="rule", show_default=True)
@click.option("--player", type=click.Choice(list(OURS)), default="policy", show_default=True)
@click.option("--no-trump", is_flag=True, help="Play no-trump, which only our own players know.")
@arena_options(deals=2000)
def main(against: str, player: str, no_trump: bool, deals: int, seed: int, floor: float | None, as_json: bool) -> None:
    if no_trump and against not in OURS:
        raise click.UsageError("Colver has no no-trump. Use --against search.")
    margins = [
        _card_points(trial, player, against) - _card_points(trial, against, player)
        for trial in trial_deals(deals, seed, no_trump)
    ]
    terms = {"player": player, "against": against, "no_trump": no_trump, "deals": deals, "seed": seed}
    report(terms, mean_and_error(margins), floor, as_json)


if __name__ == "__main__":
    main()
