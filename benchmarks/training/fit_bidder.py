"""Fits the model bidder from our own playouts and self-play: `python -m benchmarks.training.fit_bidder`.

Hand values come first, from playouts alone. Then each round lets the model bid, refits what calls show and
what a side can expect to the auctions that resulted, and moves the margins to whatever beats the rest of
the table. It rewrites `kernels/model.json`, in a few minutes.
"""

import copy
import json
import re
from typing import Any

import click
import numpy as np

from advisor import Rules
from advisor.analysis.engine import house_rules
from advisor.analysis.statistics import Floats
from benchmarks.training.fit_readings import Observations, fit_curves, fit_expectations, fit_lessons
from benchmarks.training.self_play import Club
from kernels.bidding.model import EVENTS, FITTED, FITTED_LEVELS, MARGINS, SCORE, Model, build_model
from kernels.deals.cards import NO_TRUMP
from kernels.simd.arrays import Words

RULES = Rules("club")

# Styles are chosen, not fitted: they are to span how people bid. Caution is the points kept in hand, and
# fight the share, in 64ths, of the opponents' gain that a player would bid to deny them.
_STYLES = {
    name + suffix: {"timidity": timidity, "caution": caution, "fight": fight}
    for suffix, fight in (("", 64), (" and quiet", 20))
    for name, timidity, caution in (("careful", SCORE, 50), ("sound", 0, 22), ("bold", -2 * SCORE, 2))
}

# Left to itself the model opens on anything and never supports an uncontested partner. Players do neither.
_CONVENTIONS = {"open": 0, "raise": -SCORE}


def _holdings(club: Club) -> dict[str, list[int]]:
    """Tables whose sum over both declarers' hands best explains their card points."""
    held = (club.deals[[0, 2], : club.count].view(np.uint32) >> 8 * np.arange(4)[:, None, None]).swapaxes(0, 1) & 0xFF
    points = np.clip(club.played.results[0, :, : club.count] - 1, 0, 162)

    def fit(places: Any, target: Words, size: int) -> Floats:
        places, table = places.reshape(-1, club.count), np.zeros(size)
        seen = np.bincount(places.ravel(), minlength=size)
        for _step in range(60):
            left = target - target.mean() - table[places].sum(axis=0)
            table += np.bincount(places.ravel(), np.tile(left, len(places)), size) / (seen + 1) / 4
        click.echo(f"hand values explain {1 - left.var() / target.var():.0%} of the variance")
        return table

    suits = fit(held + 256 * (np.arange(4) > 0)[:, None], points[0], 512)
    tables = {"trumps": suits[:256], "side": suits[256:], "no-trump": fit(held, points[NO_TRUMP], 256)}
    return {role: np.rint(table).astype(int).tolist() for role, table in tables.items()}


def _first_guess(club: Club) -> dict[str, Any]:
    counted = club.played.bonuses[NO_TRUMP, : club.count] & 0xFF
    fitted: dict[str, Any] = {
        "holdings": _holdings(club),
        "usual bonus": {"points": round(5 * counted.mean()), "sequences": RULES.sequences[:2]},
        "weak share": 64,
        "styles": _STYLES,
        "margins": dict.fromkeys([*MARGINS, "no-trump"], 3 * SCORE) | _CONVENTIONS,
        "expectations": [[64 * 88] * 4 + slopes for slopes in ([44, 44, -20], [44, 44, -20], [-44, -20, 44])] * 2,
        "lessons": [[[64 * 20, 64, 50]] * 5 + [[-64 * 5, 64, 0]] * (len(EVENTS) - 5)] * 2,
        "curves": [[[800 * (10 - level), 8000, 0] for level in (*range(1, FITTED_LEVELS + 1), FITTED_LEVELS)]] * 6,
    }
    appraised = [club.appraisals(_model(fitted | {"weak share": share}))[NO_TRUMP, : club.count] for share in (0, 64)]
    fitted["weak share"] = round(64 * (counted[appraised[0] != appraised[1]] > 0).mean())
    # A seat that has not spoken has shown 0, so that must be the mean of value and bonus together.
    appraisals = club.appraisals(_model(fitted))[:, : club.count]
    for role, strain in (("trumps", 0), ("no-trump", NO_TRUMP)):
        mean = ((appraisals[strain] >> 8) + 10 * (appraisals[strain] & 0xFF)).mean()
        fitted["holdings"][role] = [value - round(mean / (4 if strain else 1)) for value in fitted["holdings"][role]]
    return fitted


def _model(fitted: dict[str, Any]) -> Model[Words]:
    return build_model(house_rules(RULES), fitted)


def _tuned_margins(fitted: dict[str, Any], club: Club, step: int) -> dict[str, int]:
    """Each margin moved a step, if a side that does so beats one that does not."""
    usual = _model(fitted)
    appraisals, margins = club.appraisals(usual), dict(fitted["margins"])
    for name in [name for name in margins if name not in _CONVENTIONS]:
        gains = {0: 0.0}
        for change in (-step, step):
            trial = copy.deepcopy(fitted)
            trial["margins"][name] += change
            gains[change] = club.net([_model(trial), usual], appraisals) - club.net([usual, _model(trial)], appraisals)
        margins[name] += max(gains, key=gains.__getitem__)
    return margins


@click.command(help=__doc__)
@click.option("--seed", default=1, show_default=True)
@click.option("--rounds", default=11, show_default=True)
def main(seed: int, rounds: int) -> None:
    fitted = _first_guess(Club(RULES, 2_000_000, seed << 16))
    for number in range(1, rounds + 1):
        club = Club(RULES, 100_000, (seed << 16) + number)
        for key, fit in (("lessons", fit_lessons), ("expectations", fit_expectations), ("curves", fit_curves)):
            new = fit(Observations(club, _model(fitted)))
            # Each fit changes the auctions that the others see, so half steps keep them from chasing each other.
            fitted[key] = np.rint((new + np.array(fitted[key])) / 2).astype(int).tolist()
        if 1 < number <= rounds - 3:
            fitted["margins"] = _tuned_margins(fitted, club, SCORE if number <= rounds // 2 else SCORE // 2)
        click.echo(f"round {number}: {fitted['margins']}")
    text = re.sub(r"\[[-\d,\s]+\]", lambda row: json.dumps(json.loads(row[0])), json.dumps(fitted, indent=1))
    FITTED.write_text(text + "\n", "utf-8", newline="\n")


if __name__ == "__main__":
    main()
