"""The picture of a report: each player's mean cost, and where it comes from."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from advisor.answer.grades import GRADES, KINDS
from advisor.language import say
from advisor.render.study.report import name_of
from advisor.study.leaks import Player, Report
from advisor.wording.grades import grade_word, kind_word

# Okabe and Ito's colours, which the colour-blind can tell apart.
_KIND_COLOURS = ("#0072B2", "#56B4E9", "#009E73", "#F0E442", "#E69F00", "#D55E00", "#CC79A7", "0.55")
_GRADE_COLOURS = ("#0072B2", "#F0E442", "#E69F00", "#D55E00")
_MOST_PLAYERS = 24


def _stack(axes: Axes, parts: Mapping[tuple[str, str], Sequence[float]], title: str) -> None:
    """`parts` has a width for each player, by label and colour. With a match score one may be below 0."""
    right, left = np.zeros((2, len(next(iter(parts.values())))))
    for (label, colour), widths in parts.items():
        if any(widths):
            axes.barh(
                range(len(widths)), widths, 0.6, np.where(np.less(widths, 0), left, right), color=colour, label=label
            )
            right = right + np.maximum(widths, 0)
            left = left + np.minimum(widths, 0)
    axes.set_title(title)
    axes.use_sticky_edges = False
    axes.set_xlim(left=left.min())
    if axes.patches:
        axes.legend(loc="upper center", bbox_to_anchor=(0.5, 0), borderaxespad=2.2, ncols=2, frameon=False)


def _draw_means(axes: Axes, players: Sequence[Player]) -> None:
    means = [player.mean_cost for player in players]
    errors = [player.mean_cost_error or 0 for player in players]
    bars = axes.barh(range(len(players)), means, 0.6, xerr=errors, capsize=3, color="0.7")
    axes.bar_label(bars, [f"{mean:.1f}" for mean in means], padding=4)
    # A name is text, even with dollars in it.
    axes.set_yticks(range(len(players)), [f"{name_of(each)} ({each.calls})" for each in players], parse_math=False)
    axes.invert_yaxis()
    axes.margins(x=0.15)
    axes.set(title=say("Cost a call"), xlabel=say("The bar is one standard error."))


def report_figure(report: Report) -> Figure:
    """The picture of a report. If there are too many players to draw, it has those with the most calls."""
    busiest = sorted(report.players, key=lambda player: -player.calls)[:_MOST_PLAYERS]
    players = [player for player in report.players if player in busiest and player.calls]
    figure = Figure(figsize=(12, 2.6 + 0.45 * len(players)), layout="constrained")
    means, kinds, grades = figure.subplots(1, 3, sharey=True)
    _draw_means(means, players)
    by_kind = {
        (kind_word(kind).translated(), colour): [
            each.kinds[kind].total / each.calls if kind in each.kinds else 0 for each in players
        ]
        for kind, colour in zip(KINDS, _KIND_COLOURS, strict=True)
    }
    _stack(kinds, by_kind, say("That cost, by kind of call"))
    by_grade = {
        (grade_word(grade).translated(), colour): [100 * each.grades[grade] / each.calls for each in players]
        for grade, colour in zip(GRADES, _GRADE_COLOURS, strict=True)
    }
    _stack(grades, by_grade, say("Grades, %"))
    for axes in (means, kinds, grades):
        axes.spines[["top", "right"]].set_visible(False)
    figure.suptitle(say("Where the points go"))
    return figure
