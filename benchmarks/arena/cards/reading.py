"""How well `blot play` reads another program's deals: `python -m benchmarks.arena.cards.reading DEALS.csv`.

The file has a row for each deal, with `hand1` to `hand4`, `auction`, `played` and `made`. The table is learned from its
first auctions. In the rest, the player on lead is asked before the first trick and after the fourth. The gap is the
chance of making that goes with the card they chose, less the share that made. The log loss is that of the chance given
to each unseen card's true holder, with the evidence of the cards chosen and without it.
"""

import csv
import math
import statistics
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple

import click

from advisor import Rules, Table, parse_hand
from advisor.analysis.cards.simulate import advise_on_card
from advisor.game.deal import Deal
from advisor.game.seats import SEATS
from advisor.notation import parse_auction, parse_played
from advisor.question.card_play import CardPlay
from advisor.question.sampling import Sampling
from benchmarks.arena.bidding.outsiders import learned_from
from benchmarks.arena.board import MIXED
from benchmarks.arena.margins import jobs_option, mean_and_error, on_all_cores
from kernels.play.replay import OFF_POLICY

_DEALS = 2048

# A card that no sampled deal gave to its holder is taken to have had this chance.
_LEAST_CHANCE = 1 / _DEALS


class _Reading(NamedTuple):
    gap: float  # in percentage points
    log_loss: float


def _reading(rules: Rules, table: Table, seed: int, tricks: int, weight: float, deal: Mapping[str, str]) -> _Reading:
    hands = [parse_hand(deal[f"hand{seat + 1}"]) for seat in range(SEATS)]
    auction = parse_auction(deal["auction"], rules)
    cards = parse_played(deal["played"])
    count = SEATS * tricks
    deal_so_far = Deal.of(tuple(hands), 0, rules).after(*auction.calls, *cards[:count])
    now = CardPlay(deal_so_far.view(deal_so_far.on_turn), table)
    advice = advise_on_card(now, Sampling.read(_DEALS, seed=seed, threads=1), off_policy=weight)
    chances = [
        inferred[str(card)]
        for other, inferred in advice.inferred.items()
        for card in hands[now.situation.seat_of(other)]
        if card not in now.played
    ]
    log_loss = statistics.fmean(-math.log(max(chance, _LEAST_CHANCE)) for chance in chances)
    return _Reading(100 * (advice.card(cards[count]).make_chance - int(deal["made"])), log_loss)


def _figure(values: list[float], decimals: int) -> str:
    return "{:+.{decimals}f} ± {:.{decimals}f}".format(*mean_and_error(values), decimals=decimals)


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--rules", default="club", show_default=True)
@click.option("--learn", type=click.IntRange(0), default=30, show_default=True, help="With 0, the default table.")
@click.option("--weight", type=click.FloatRange(0.01, 1), default=OFF_POLICY, help="That of a card off the policy.")
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True)
@jobs_option
def main(data: Path, rules: str, learn: int, weight: float, seed: int, jobs: int) -> None:
    house = Rules.load(rules)
    deals = list(csv.DictReader(data.read_text().splitlines()))
    table = learned_from(deals[:learn], house, seed) if learn else MIXED
    contracts = [deal for deal in deals[learn:] if deal["played"]]
    at_lead, later, blind = (
        on_all_cores(partial(_reading, house, table, seed, *when), contracts, jobs)
        for when in ((0, weight), (4, weight), (4, 1))
    )
    click.echo(f"Said less made at the lead: {_figure([each.gap for each in at_lead], 1)}, in {len(contracts)} deals")
    click.echo(f"After four tricks: {_figure([each.gap for each in later], 1)}")
    click.echo(f"Log loss without the cards chosen: {statistics.fmean(each.log_loss for each in blind):.4f}")
    changes = [own.log_loss - other.log_loss for own, other in zip(later, blind, strict=True)]
    click.echo(f"With them: {_figure(changes, 4)}")


if __name__ == "__main__":
    main()
