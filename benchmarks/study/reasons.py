"""How often each reason is given for a card, and what explaining costs: `python -m benchmarks.study.reasons`.

The positions are a drill's: each turn with a choice, in deals that the model's players bid and play.
"""

import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import click

import advisor
from advisor import Rules, Table
from advisor.analysis.practice import card_turns
from advisor.engine import Engine
from advisor.game.deal import View
from advisor.game.seats import SEATS
from advisor.question.sampling import Sampling

# These name no idea.
_FALLBACKS = ("more-points", "better-placed")


def positions(deals: int, seed: int) -> Iterator[View]:
    for number, hand in enumerate(advisor.random_hands(deals, seed=seed)):
        for turn in card_turns(hand, number % SEATS, Rules(), Table(), seed * deals + number):
            yield turn.deal.view()


@click.command(help=__doc__)
@click.option("--deals", type=click.IntRange(1), default=60, show_default=True)
@click.option("--seed", type=click.IntRange(0), default=7, show_default=True)
def main(deals: int, seed: int) -> None:
    plain = Engine(Sampling.read(threads=1), Table())
    codes = Counter[str]()
    seconds = {False: 0.0, True: 0.0}
    for view in positions(deals, seed):
        plain.on_card(view)  # so that neither of the timed answers pays for loading
        for explain in seconds:
            start = time.process_time()
            advice = replace(plain, explain=explain).on_card(view)
            seconds[explain] += time.process_time() - start
        assert advice.reasons
        codes[advice.reasons[0].code] += 1
    for code, count in codes.most_common():
        click.echo(f"{code:<20}{count:5}{count / codes.total():7.1%}")
    fallbacks = sum(codes[code] for code in _FALLBACKS)
    differing = codes.total() - codes["no-difference"] - codes["forced"]
    click.echo(f"Without an idea: {fallbacks} of {codes.total()} answers, and of {differing} in which the cards differ")
    click.echo(f"An explained answer takes {seconds[True] / seconds[False]:.2f} times as long")


if __name__ == "__main__":
    main()
