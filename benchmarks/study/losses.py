"""Whether a guide's losses come true: `python -m benchmarks.study.losses`.

The guide measures a line against the advisor's network. This asks the advisor itself, with its search, what the
line's call costs with random hands of the first seat, and compares.
"""

from itertools import islice

import click

import advisor
from advisor.batch.features import features
from benchmarks.arena.margins import mean_and_error
from benchmarks.study.margins import GUIDE_SEED


@click.command(help=__doc__)
@click.option("--hands", type=click.IntRange(2), default=200, show_default=True)
@click.option("--seed", type=click.IntRange(1), default=1, show_default=True)
def main(hands: int, seed: int) -> None:
    guide = advisor.guide(rules="club", seed=GUIDE_SEED)
    lines = {(line.honours, line.trumps, line.side_aces): line for line in guide.openings}

    def stated_and_found(hand: advisor.Hand) -> tuple[float, float] | None:
        held = features(hand, guide.rules)
        suit = held["best_suit"]
        cards = str(hand).split()
        side_aces = int(held["aces"]) - (f"A{suit}" in cards)
        line = lines.get((str(held["best_suit_honours"]), int(held["best_suit_length"]), side_aces))
        if line is None or {f"K{suit}", f"Q{suit}"} <= set(cards):
            return None
        call = line.call if line.call == "pass" else f"{line.call} {suit}"
        return line.loss, advisor.ask(call, hand, rules=guide.rules, seed=seed).call(call).cost

    plain = advisor.random_hands(100 * hands, where="no declarations", seed=seed, rules=guide.rules)
    pairs = list(islice(filter(None, map(stated_and_found, plain)), hands))
    for name, values in zip(("The guide says", "The advisor finds"), zip(*pairs, strict=True), strict=True):
        click.echo("{} {:.2f} ± {:.2f} an opening".format(name, *mean_and_error(values)))


if __name__ == "__main__":
    main()
