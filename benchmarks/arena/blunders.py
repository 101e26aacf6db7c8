"""Where the policy loses most against the search player: `python -m benchmarks.arena.blunders`.

The search picks its card on half of its worlds and the loss is measured on the other half, so that luck
in the sample does not pass for skill.
"""

from collections import defaultdict

import click

from advisor.game.cards import Card, Hand
from benchmarks.arena.players import play
from benchmarks.arena.search import SearchPlayer
from benchmarks.arena.trial_deals import TrialDeal, trial_deals
from benchmarks.reference.play import Deal
from benchmarks.reference.policy import decide

_Losses = dict[str, list[tuple[float, str]]]


class _Pupil(SearchPlayer):
    """Plays the policy's card, and notes what the search would have gained."""

    def __init__(self, trial: TrialDeal, losses: _Losses) -> None:
        super().__init__(trial)
        self._losses = losses

    def choose(self, deal: Deal) -> Card:
        card: Card
        maxim, card = decide(deal, self.layout.suit_order)
        values = self.values(deal)
        better = max(values, key=lambda other: values[other][::2].sum())
        trick = " ".join(map(str, deal.trick)) or "the lead"
        position = f"{deal.trump.name}: {Hand.of(deal.hands[deal.turn])} on {trick}: {card}, not {better}"
        loss = float((values[better] - values[card])[1::2].mean())
        self._losses[f"{'follow' if deal.trick else 'lead'}: {maxim}"].append((loss, position))
        return card


@click.command(help=__doc__)
@click.option("--deals", type=click.IntRange(1), default=500, show_default=True)
@click.option("--seed", type=click.IntRange(0), default=0)
@click.option("--no-trump", is_flag=True)
def main(deals: int, seed: int, no_trump: bool) -> None:
    losses: _Losses = defaultdict(list)
    for trial in trial_deals(deals, seed, no_trump):
        pupil = _Pupil(trial, losses)
        play(trial, pupil, pupil)
    totals = {maxim: sum(loss for loss, _position in found) / deals for maxim, found in losses.items()}
    click.echo("Points lost a deal, by the maxim that chose, with its worst case")
    for maxim in sorted(totals, key=totals.__getitem__, reverse=True):
        click.echo(f"{totals[maxim]:5.2f}  {maxim:<26}{max(losses[maxim])[1]}")


if __name__ == "__main__":
    main()
