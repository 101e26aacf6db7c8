"""One strength of computer player against another: `python -m benchmarks.arena.strengths --player club`.

Each deal is bid and played twice, with the sides exchanged, and the margin is our score less theirs, a deal.
"""

from functools import partial

import click

from advisor import Rules
from advisor.players.strengths import STRENGTHS
from benchmarks.arena.board import Board
from benchmarks.arena.margins import Reporter, arena_options, jobs_option, on_all_cores, seeds_of
from benchmarks.arena.seating import score_margin


def _margin(player: str, against: str, rules: Rules, seed: int) -> float:
    return score_margin(Board(rules, seed).deal, STRENGTHS[player](seed), STRENGTHS[against](seed))


@click.command(help=__doc__)
@click.option("--player", type=click.Choice(list(STRENGTHS)), default="club", show_default=True)
@click.option("--against", type=click.Choice(list(STRENGTHS)), default="beginner", show_default=True)
@click.option("--rules", default="club", show_default=True)
@jobs_option
@arena_options(deals=500)
def main(player: str, against: str, rules: str, jobs: int, deals: int, seed: int, reporter: Reporter) -> None:
    margins = on_all_cores(partial(_margin, player, against, Rules.load(rules)), seeds_of(seed, deals), jobs)
    terms = {"arena": "strengths", "player": player, "against": against, "rules": rules, "deals": deals, "seed": seed}
    reporter.report(terms, margins)


if __name__ == "__main__":
    main()
