"""Where the policy loses most, by the maxim that chose: `python -m benchmarks.arena.cards.blunders`.

The search picks its card on half of its worlds and the loss is measured on the other half, so that luck in the sample
does not pass for skill. The solver counts only *plain* blunders: with all hands open, another card would have been
no worse in any layout that it tries, and better by five points on average.
"""

from collections import defaultdict
from functools import partial
from typing import NamedTuple

import click
import numpy as np

from advisor.game.cards import Card, Hand
from advisor.game.seats import SEATS
from benchmarks.arena.cards.search import SearchPlayer
from benchmarks.arena.cards.trials import Trial, trials
from benchmarks.arena.margins import jobs_option, on_all_cores
from benchmarks.reference.open_deal import OpenDeal
from benchmarks.reference.policy import decide
from benchmarks.reference.solver import solve_cards

_LAYOUTS = 24
_PLAIN_LOSS = 5


class Loss(NamedTuple):
    points: float
    maxim: str
    position: str


def by_search(player: SearchPlayer, deal: OpenDeal, card: Card) -> tuple[float, Card]:
    values = player.values(deal)
    better = max(values, key=lambda other: values[other][::2].sum())
    return float((values[better] - values[card])[1::2].mean()), better


def by_solver(player: SearchPlayer, deal: OpenDeal, card: Card) -> tuple[float, Card]:
    gains = {other: list[int]() for other in deal.legal() if other != card}
    sign = (-1) ** (deal.turn - deal.declarers)
    for world in player.worlds(deal, _LAYOUTS).T:
        hands = [player.layout(deal).cards(world[(seat - deal.trick.leader) % SEATS]) for seat in range(SEATS)]
        values = solve_cards(deal.with_hands(hands), [card, *gains])
        gains = {
            other: [*each, gain]
            for other, each in gains.items()
            if (gain := sign * (values[other] - values[card])) >= 0
        }
        if not gains:
            return 0, card
    loss, better = max((float(np.mean(each)), other) for other, each in gains.items())
    return loss if loss >= _PLAIN_LOSS else 0, better


REFEREES = {"search": by_search, "solver": by_solver}


def losses_in(referee: str, last_tricks: int, trial: Trial) -> list[Loss]:
    deal = trial.opened()
    player = SearchPlayer(trial.seed)
    found = []
    while not deal.over:
        maxim, card = decide(deal, player.layout(deal).suit_order)
        if len(deal.legal()) > 1 and len(deal.hands[deal.turn]) <= last_tricks:
            loss, better = REFEREES[referee](player, deal, card)
            hand = Hand.of(deal.hands[deal.turn])
            trick = " ".join(map(str, deal.trick.cards)) or "the lead"
            unseen = Hand(Hand.of(other for each in deal.hands for other in each).bits ^ hand.bits)
            position = f"{deal.trump.name}: {hand} on {trick}: {card}, not {better}; unseen: {unseen}"
            found.append(Loss(loss, f"{'follow' if deal.trick.cards else 'lead'}: {maxim}", position))
        deal.play(card)
    return found


@click.command(help=__doc__)
@click.option("--referee", type=click.Choice(list(REFEREES)), default="search", show_default=True)
@click.option("--deals", type=click.IntRange(1), default=500, show_default=True)
@click.option("--tricks", type=click.IntRange(2, 8), default=8, show_default=True, help="Judge only the last so many.")
@click.option("--worst", type=click.IntRange(0), default=1, show_default=True, help="Cases to show for each maxim.")
@click.option("--seed", type=click.IntRange(0), default=0)
@click.option("--no-trump", is_flag=True)
@jobs_option
def main(referee: str, deals: int, tricks: int, worst: int, seed: int, no_trump: bool, jobs: int) -> None:
    by_maxim = defaultdict[str, list[Loss]](list)
    for found in on_all_cores(partial(losses_in, referee, tricks), trials(deals, seed, no_trump), jobs):
        for loss in found:
            by_maxim[loss.maxim].append(loss)
    totals = {maxim: sum(loss.points for loss in found) / deals for maxim, found in by_maxim.items()}
    click.echo(f"Points lost a deal: {sum(totals.values()):.2f}. By the maxim that chose, with its worst cases:")
    for maxim in sorted(totals, key=totals.__getitem__, reverse=True):
        click.echo(f"{totals[maxim]:5.2f}  {maxim}")
        for loss in sorted(by_maxim[maxim], reverse=True)[:worst]:
            if loss.points > 0:
                click.echo(f"{loss.points:12.0f}  {loss.position}")


if __name__ == "__main__":
    main()
