"""How often a guide's coinche is a blunder: `python -m benchmarks.study.coinches`.

The model's table bids random deals. Wherever the guide would coinche, the advisor is asked about it, with its search.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import count, islice
from statistics import mean

import click
import numpy as np

import advisor
from advisor.analysis.guide.following import Follower
from advisor.analysis.guide.trial import House, Sittings
from advisor.analysis.model_calls import call_of
from advisor.answer.grades import GRADES
from advisor.game.auction import Auction
from benchmarks.arena.board import MIXED
from benchmarks.study.margins import GUIDE_SEED
from kernels.auction.calls import CAPOT, DOUBLE, PASS
from kernels.deals.random import stream_key

_BATCH = 4096
_MOST_CALLS = 7


def _turns(guide: advisor.Guide, sittings: Sittings) -> Iterator[tuple[advisor.Hand, Auction]]:
    follower = Follower(guide)
    house = House(guide.rules, MIXED)
    for turn in range(1, _MOST_CALLS + 1):
        sittings = sittings.one_call_later(house, turn)
        is_over = (sittings.heard[-3:] == PASS).all(axis=0) & (turn > 3)
        sittings = sittings.only(np.flatnonzero(~is_over & (sittings.heard[-1] & (CAPOT | DOUBLE) == 0)))
        passes = (sittings.heard[::-1] != PASS).argmax(axis=0)
        found = sittings.only(np.flatnonzero(follower.coinches(sittings.view) & (passes % 2 == 0)))
        for hand, heard in zip(found.view.hands.view(np.uint32).tolist(), found.heard.T.tolist(), strict=True):
            auction = Auction(guide.rules)
            for word in heard:
                auction = auction.after(call_of(word, auction))
            yield advisor.Hand(hand), auction


def coinches_of(guide: advisor.Guide, seed: int, of_openings: bool) -> Iterator[tuple[advisor.Hand, str]]:
    """Hands and auctions where the guide coinches the first bid, or else a later one, without end."""
    for skipped in count(0, _BATCH):
        for hand, auction in _turns(guide, Sittings.dealt(stream_key(seed, 0), skipped, _BATCH)):
            calls = list(map(str, auction.calls))
            if (len(calls) - calls.count("pass") == 1) == of_openings:
                yield hand, " ".join(calls)


@click.command(help=__doc__)
@click.option("--hands", type=click.IntRange(1), default=60, show_default=True, help="For each kind of bid.")
@click.option("--seed", type=click.IntRange(1), default=1, show_default=True)
def main(hands: int, seed: int) -> None:
    guide = advisor.guide(rules="club", seed=GUIDE_SEED)
    if all(line.call == "pass" for line in guide.coinches):
        raise click.ClickException("The guide names no coinche.")
    for name, of_openings in (("Opening bids", True), ("Later bids", False)):
        turns = islice(coinches_of(guide, seed, of_openings), hands)
        answers = (advisor.ask("coinche", hand, auction=calls, rules=guide.rules, seed=seed) for hand, calls in turns)
        questions = [answer.question for answer in answers if answer.question]
        grades = Counter(question.grade for question in questions)
        counts = ", ".join(f"{grade} {grades[grade]}" for grade in GRADES)
        cost = mean(question.cost for question in questions)
        click.echo(f"{name}: {grades['blunder'] / hands:.0%} blunders ({counts}), at a mean cost of {cost:.1f}")


if __name__ == "__main__":
    main()
