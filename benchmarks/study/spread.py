"""The costs that the grades are set by: `python -m benchmarks.study.spread`.

The calls are those of the model's eight tempers of natural bidder, who count their hands as people are taught to.
"""

from itertools import islice

import click

import advisor
from advisor.answer.grades import GRADES, THRESHOLDS
from benchmarks.arena.bidding.bidders import BIDDERS
from benchmarks.study.ranking import rows_of
from kernels.bidders.players import TEMPERS


@click.command(help=__doc__)
@click.option("--calls", type=click.IntRange(2), default=80, show_default=True, help="For each bidder.")
@click.option("--seed", type=click.IntRange(0), default=1, show_default=True)
def main(calls: int, seed: int) -> None:
    rows = (row for at, name in enumerate(TEMPERS) for row in islice(rows_of(name, BIDDERS[name], seed + at), calls))
    answers = advisor.advise_many(rows, rules="club", quick=True)
    asked = [advice.question for advice in answers if advice.question and advice.question.kind != "forced"]
    for grade, least in zip(GRADES, (0, *THRESHOLDS), strict=True):
        costs = [question.cost for question in asked if question.grade == grade]
        share = sum(costs) / sum(question.cost for question in asked)
        click.echo(
            f"{grade}, from {least}: {len(costs) / len(asked):.0%} of {len(asked)} calls, {share:.0%} of the cost"
        )


if __name__ == "__main__":
    main()
