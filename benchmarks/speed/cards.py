"""Default answers about a card, beside those about the calls of the same deals: `python -m benchmarks.speed.cards`."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial

import click

import advisor
from advisor import Rules, Table
from advisor.analysis.practice import card_turns, turns
from advisor.engine import Engine
from advisor.game.seats import SEATS
from advisor.question.sampling import Sampling
from benchmarks.speed.timing import median_seconds

_DEALS = 24


def _ask_all(questions: Sequence[Callable[[], object]]) -> None:
    for question in questions:
        question()


@click.command(help=__doc__)
def main() -> None:
    questions = defaultdict[str, list[Callable[[], object]]](list)
    engine = Engine(Sampling.read(), Table())
    for seed, hand in enumerate(advisor.random_hands(_DEALS, seed=1)):
        deal = hand, seed % SEATS, Rules(), Table(), seed
        for turn in turns(*deal):
            questions["a call"].append(partial(engine.on_call, turn.deal.view()))
        for view in (turn.deal.view() for turn in card_turns(*deal)):
            questions[f"a card in trick {len(view.played) // SEATS + 1}"].append(partial(engine.on_card, view))
    seconds = median_seconds({name: partial(_ask_all, each) for name, each in questions.items()}, rounds=3)
    means = {name: seconds[name] / len(questions[name]) for name in sorted(questions)}
    for name, mean in means.items():
        click.echo(f"{name:<20}{mean:6.3f} s, {mean / means['a call']:.2f} of a call's time")


if __name__ == "__main__":
    main()
