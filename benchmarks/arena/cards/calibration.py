"""Predictions from one hand, beside what happened: `python -m benchmarks.arena.cards.calibration`.

Suit deals come from a file of strong play, and no-trump deals are played here by the search player.
"""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import click
import numpy as np

import advisor
from advisor.game.calls import Bid
from advisor.game.cards import Strain
from benchmarks.arena.cards.search import SearchPlayer
from benchmarks.arena.cards.trials import trials
from benchmarks.arena.margins import mean_and_error
from kernels.simd.arrays import Floats

LEVELS = range(8, 16)

_NO_BONUSES = dict.fromkeys(("J", "9", "A", "10", "K", "Q"), 0)
_CARDS_ALONE = advisor.Rules(belote=0, sequences=[0, 0, 0], carres=_NO_BONUSES, no_trump_carres=_NO_BONUSES)
_PREDICTION_DEALS = 2000


class Outcome(NamedTuple):
    hand: str
    seat: int
    strain: Strain
    card_points: int
    tricks: int


def _recorded(path: Path) -> Iterator[Outcome]:
    for deal in map(json.loads, path.read_text("utf-8").splitlines()):
        seat = -deal["leader"] % 4 + 1
        yield Outcome(deal["hands"][0], seat, Strain[deal["trump"]], deal["card_points"], deal["tricks"])


def _searched(deals: int, seed: int) -> Iterator[Outcome]:
    for trial in trials(deals, seed, no_trump=True):
        tricks = trial.tricks(SearchPlayer(trial.seed))
        bidder = trial.contract.declarer
        side = trial.contract.side
        hand = str(trial.deal.hands[bidder])
        yield Outcome(hand, bidder + 1, tricks.trump, tricks.card_points(side), len(tricks.tricks_won(side)))


def _figures(outcomes: Iterator[Outcome]) -> tuple[Floats, Floats]:
    """Predicted and observed, with a row a deal: card points, capot, and making each level."""
    predicted = []
    observed = []
    for seed, (hand, seat, strain, points, tricks) in enumerate(outcomes):
        advice = advisor.advise(
            hand, seat=seat, no_auction=True, rules=_CARDS_ALONE, deals=_PREDICTION_DEALS, seed=seed
        )
        means = advice.strains[strain.name]
        chances = [advice.contract(Bid(level, strain)).make_chance for level in LEVELS]
        predicted.append([means.card_points, means.capot_chance, *chances])
        observed.append([points, tricks == 8, *(points >= 10 * level for level in LEVELS)])
    return np.array(predicted), np.array(observed)


def _summary(predicted: Floats, observed: Floats) -> dict[str, Any]:
    def row(deals: Any, column: int, scale: int) -> dict[str, float]:
        ours = scale * predicted[deals, column]
        seen = scale * observed[deals, column]
        gap, error = mean_and_error((ours - seen).tolist())
        return {"predicted": ours.mean(), "observed": seen.mean(), "gap": gap, "error": error}

    thirds = zip(("weakest", "middle", "strongest"), np.array_split(predicted[:, 0].argsort(), 3), strict=True)
    rows = {f"card points, {name} third": row(deals, 0, 1) for name, deals in thirds}
    rows |= {f"makes {level}, %": row(..., 2 + place, 100) for place, level in enumerate(LEVELS)}
    return rows | {"capot, %": row(..., 1, 100)}


def _plot(figures: dict[str, tuple[Floats, Floats]], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(4 * len(figures), 4), layout="constrained")
    for axes, (name, pair) in zip(figure.subplots(1, len(figures), squeeze=False)[0], figures.items(), strict=True):
        predicted, observed = (100 * side[:, 2:].ravel() for side in pair)
        tenths = np.array_split(predicted.argsort(), 10)
        axes.plot([0, 100], [0, 100], color="0.7", linewidth=1)
        axes.plot([predicted[at].mean() for at in tenths], [observed[at].mean() for at in tenths], "o", color="#0072B2")
        axes.set(
            title=f"{name}, {len(pair[0]):,} deals", xlabel="Predicted chance, levels 8 to 15 (%)", ylabel="Made (%)"
        )
    figure.savefig(path, dpi=110)


@click.command(help=__doc__)
@click.option("--data", type=Path, default="../shared/data/strong-play.jsonl", show_default=True)
@click.option("--deals", type=click.IntRange(0), default=3000, show_default=True, help="Of no-trump; 0 for none.")
@click.option("--seed", type=click.IntRange(0), default=0)
@click.option("--plot", type=Path, help="Draw a reliability plot to this file.")
@click.option("--json", "as_json", is_flag=True)
def main(data: Path, deals: int, seed: int, plot: Path | None, as_json: bool) -> None:
    figures = {}
    if data.is_file():
        figures["Suits"] = _figures(_recorded(data))
    else:
        click.echo(f"Suits are skipped: there is no {data}. Name the file with --data.", err=True)
    if deals:
        figures["No-trump"] = _figures(_searched(max(deals, 6), seed))
    summaries = {name: _summary(*pair) for name, pair in figures.items()}
    if plot and figures:
        _plot(figures, plot)
    if as_json:
        click.echo(json.dumps(summaries))
        return
    for name, rows in summaries.items():
        click.echo(f"{name:<30}predicted  observed  difference")
        for label, row in rows.items():
            click.echo("{:<30}{predicted:9.1f} {observed:9.1f}  {gap:+4.1f} ± {error:.1f}".format(label, **row))


if __name__ == "__main__":
    main()
