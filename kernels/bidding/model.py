"""The tables of the model bidder: what was fitted, put together with the rules in force.

Hand values and expectations are in points. Prices are net scores, in sixteenths. Coefficients are in 64ths.
`python -m benchmarks.training.fit_bidder` writes `model.json`.
"""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from kernels.bidding.auction import CAPOT_LEVEL
from kernels.simd.arrays import Words, words
from kernels.simd.lookup import CHOICES

Table = TypeVar("Table")

FITTED = Path(__file__).with_name("model.json")
SCORE, COEFFICIENT_BITS = 16, 6

# Whose contract is being judged: ours in a strain that partner has not bid, or has, or the opponents'.
# No-trump has the same three again, after those of suits.
ALONE, SUPPORTED, THEIRS, STANCES = range(4)

# What a call says about one strain.
EVENTS = ("new", "new jump", "raise", "rebid", "jump on", "first pass", "bid elsewhere", "no support")

# How much better than a pass a call must be priced.
MARGINS = ("open", "open last", "overcall", "overcall last", "raise", "take out", "coinche", "surcoinche")
# A quiet player bids on the merits of their own hand, and hardly to keep the opponents from playing.
STYLES = ("careful", "sound", "bold", "careful and quiet", "sound and quiet", "bold and quiet")
SOUND = STYLES.index("sound")

# The rows of `habits`. OTHER holds the places that follow.
MARGIN_ROW, TIMIDITY_ROW, CAUTION_ROW, FIGHT_ROW, OTHER_ROW = range(5)
NO_TRUMP_MARGIN, USUAL_BONUS, WEAK_DECLARATION, WEAK_SHARE = range(OTHER_ROW * CHOICES, OTHER_ROW * CHOICES + 4)

# The odds have an entry for each level needed, stance and even number of points expected.
MOST_EXPECTED, EXPECTATIONS, NEEDS = 170, 86, CAPOT_LEVEL + 2
FITTED_LEVELS = 20

VALUE_BITS, VALUE_ZERO = 10, 128
POT = 16


class Model(NamedTuple, Generic[Table]):
    rules: Table
    holdings: Table  # by a suit's dealt byte: its value as trumps, as a side suit and in no-trump
    expectations: Table  # rows of coefficients by stance: a constant for each seat, own, partner's, opponents'
    lessons: Table  # for suits and no-trump, rows by event: a constant, what was shown, the bid's stretch
    odds: Table  # the chance of making in 256ths, then the cards' price when made times that chance
    habits: Table


class HouseRules(NamedTuple):
    """The rules that bidding depends on."""

    limits: Sequence[int]  # in the order of their places in `kernels.bidding.auction`
    multipliers: Sequence[int]
    sequences: Sequence[int]
    free_points: int  # how far short of ten times the level still makes


@cache
def shipped() -> Mapping[str, Any]:
    fitted: Mapping[str, Any] = json.loads(FITTED.read_text("utf-8"))
    return fitted


def _rows(rows: Sequence[Sequence[int]]) -> Words:
    return words(value for row in rows for value in (*row, *[0] * (CHOICES - len(row))))


def _logistic(log_odds: NDArray[np.float64]) -> NDArray[np.float64]:
    """By repeated squaring, since `exp` may differ in its last digit from one CPU to the next."""
    odds = 1 + np.minimum(np.abs(log_odds), 30) / 1024
    for _square in range(10):
        odds = odds * odds
    return np.where(log_odds > 0, odds, 1) / (1 + odds)


def _odds(curves: Sequence[Sequence[Sequence[int]]], free_points: int) -> Words:
    """`curves[stance][level]` is the log odds of reaching that level, or at the end a capot, in thousandths.

    Each is a quadratic in the hundreds of points by which the expectation is above 100.
    """
    constant, slope, bend = np.array(curves).transpose(2, 1, 0)[..., None] / 1000
    above = (2 * np.arange(EXPECTATIONS) + free_points - 100) / 100
    chances = _logistic(constant + above * (slope + above * bend))
    chances = np.minimum.accumulate(np.minimum.accumulate(chances[..., ::-1], axis=2)[..., ::-1])
    reaching = np.zeros((NEEDS + 1, *chances.shape[1:]))
    reaching[0], reaching[1 : FITTED_LEVELS + 1], reaching[FITTED_LEVELS + 1 : CAPOT_LEVEL + 1] = (
        1,
        chances[:-1],
        chances[-1],
    )
    level = np.arange(NEEDS)[:, None, None]
    margin = np.minimum(2 * level + 1 - POT, level)  # past the pot, more is a bonus and takes nothing from them
    gain = ((reaching[:-1] - reaching[1:]) * margin)[::-1].cumsum(axis=0)[::-1]
    table = np.zeros((NEEDS, CHOICES, EXPECTATIONS), np.int32)
    table[:, : 2 * STANCES] = np.rint(255 * reaching[:-1]) + 256 * np.rint(SCORE * gain)
    return table.ravel()


def build_model(rules: HouseRules, fitted: Mapping[str, Any] | None = None) -> Model[Words]:
    fitted = fitted or shipped()
    values = np.array([fitted["holdings"][role] for role in ("trumps", "side", "no-trump")]) + VALUE_ZERO
    # The fit was made under the club's sequences, whose mean worth in partner's hand is in its constants.
    usual = fitted["usual bonus"]
    usual_change = usual["points"] * sum(rules.sequences[:2]) // sum(usual["sequences"]) - usual["points"]
    styles = [fitted["styles"][style] for style in STYLES]
    return Model(
        rules=_rows([rules.limits, rules.multipliers]),
        holdings=words((values << VALUE_BITS * np.arange(3)[:, None]).sum(axis=0).tolist()),
        expectations=_rows(np.transpose(fitted["expectations"]).tolist()),
        lessons=_rows([row for kind in fitted["lessons"] for row in np.transpose(kind).tolist()]),
        odds=_odds(fitted["curves"], rules.free_points),
        habits=_rows(
            [
                [fitted["margins"][name] for name in MARGINS],
                [style["timidity"] for style in styles],
                [style["caution"] for style in styles],
                [style["fight"] for style in styles],
                [fitted["margins"]["no-trump"], usual_change, rules.sequences[0] // 10, fitted["weak share"]],
            ]
        ),
    )
