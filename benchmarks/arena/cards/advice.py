"""`blot play` against another card player: `python -m benchmarks.arena.cards.advice --against policy`.

The model's table bids each deal. It is then played twice, with the sides exchanged, and the margin is our score less
theirs, a deal. The advisor holds both seats of a side, and each is told what a player there would have heard and seen.
With `--card-points` it takes the card with the most of those, in deals with no auction, and they are the margin.
`release` needs BLOT_RELEASE_PYTHON, the interpreter of an environment that has that release.
"""

from functools import partial
from itertools import count

import click

from advisor import Rules
from advisor.game.cards import Strain
from advisor.game.deal import Deal, View
from advisor.game.moves import Action
from advisor.players.advised import Advised, action_named, forced_action
from advisor.players.maxims import Maxims
from advisor.players.player import PlayerMaker
from benchmarks.arena.bidding.bidders import BIDDERS
from benchmarks.arena.board import DECISION_DEALS, Board
from benchmarks.arena.cards.policy import points_margin
from benchmarks.arena.cards.trials import trials
from benchmarks.arena.margins import Reporter, arena_options, jobs_option, on_all_cores, seeds_of
from benchmarks.arena.outside.colver_players import CONTREE, Colver
from benchmarks.arena.outside.release import Release
from benchmarks.arena.seating import after_tricks, score_margin

ADVISORS: dict[str, PlayerMaker] = {
    "advisor": partial(Advised, deals=DECISION_DEALS),
    "release": partial(Release, deals=DECISION_DEALS),
}
COLVERS: dict[str, PlayerMaker] = {method: partial(Colver, method=method) for method in ("rule", "isdd")}
PLAYERS: dict[str, PlayerMaker] = {"policy": Maxims, **COLVERS, **ADVISORS}


class ForCardPoints(Advised):
    def choose(self, view: View) -> Action:
        if not view.has_choice:
            return forced_action(view)
        return action_named(max(self.engine.on_card(view).cards, key=lambda row: row.card_points).card, view)


def _bid_deal(rules: Rules, no_trump: bool, seed: int) -> Deal:
    """The first deal, of those that the seed gives, that ends in a contract of that kind."""
    deals = (Board(rules, seed + (attempt << 48)).bid([BIDDERS["table"]]) for attempt in count())
    return next(deal for deal in deals if deal.contract and (deal.contract.bid.strain is Strain.NT) == no_trump)


def _score_margin(player: str, against: str, rules: Rules, no_trump: bool, after: int, seed: int) -> float:
    ours, theirs = (PLAYERS[name](seed % 2**31) for name in (player, against))
    deal = after_tricks(_bid_deal(rules, no_trump, seed), [Maxims(seed % 2**31)], after)
    return score_margin(deal, ours, theirs)


@click.command(help=__doc__)
@click.option("--against", type=click.Choice(list(PLAYERS)), default="policy", show_default=True)
@click.option("--player", type=click.Choice(list(ADVISORS)), default="advisor", show_default=True)
@click.option("--no-trump", is_flag=True, help="Take no-trump contracts, which Colver does not know.")
@click.option("--card-points", is_flag=True, help="Play suits for card points, and not for the score.")
@click.option("--after", type=click.IntRange(0, 7), default=0, help="The maxims play so many tricks first, for all.")
@jobs_option
@arena_options(deals=500)
def main(
    against: str,
    player: str,
    no_trump: bool,
    card_points: bool,
    after: int,
    jobs: int,
    deals: int,
    seed: int,
    reporter: Reporter,
) -> None:
    if no_trump and (card_points or against in COLVERS):
        raise click.UsageError("--no-trump is played for the score, and not against Colver.")
    if card_points and (player != "advisor" or against in ADVISORS or after):
        raise click.UsageError("--card-points is played by the advisor, against the policy or Colver, in whole deals.")
    if card_points:
        by_points = partial(points_margin, partial(ForCardPoints, deals=DECISION_DEALS), PLAYERS[against])
        with_belote_heard = (trial._replace(view_of=Deal.view) for trial in trials(deals, seed, False, CONTREE))
        margins: list[float] = on_all_cores(by_points, with_belote_heard, jobs)
    else:
        rules = CONTREE if against in COLVERS else Rules()
        by_score = partial(_score_margin, player, against, rules, no_trump, after)
        margins = on_all_cores(by_score, seeds_of(seed, deals), jobs)
    terms = {"arena": "advice", "player": player, "against": against, "no_trump": no_trump, "card_points": card_points}
    reporter.report(terms | {"after": after, "deals": deals, "seed": seed}, margins)


if __name__ == "__main__":
    main()
