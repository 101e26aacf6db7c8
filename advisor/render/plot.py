"""The picture of an answer: net and chance of making against level, for each strain."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

from advisor.answer.advice import Advice
from advisor.errors import InputError, wrong_value
from advisor.extras import require
from advisor.language import _, quoted, say

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# Okabe and Ito's colours, which the colour-blind can tell apart. Each strain has its own marker too.
_LOOKS = {
    "S": ("#000000", "^"),
    "H": ("#D55E00", "o"),
    "D": ("#E69F00", "D"),
    "C": ("#009E73", "P"),
    "NT": ("#0072B2", "s"),
}
_USEFUL_CHANCE = 0.2
_FEWEST_LEVELS = 6


def check_plot_path(path: Path) -> None:
    """Refuse now what would fail after the simulation."""
    if path.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise wrong_value("plot", path, _("a file name that ends in .png, .svg or .pdf"))
    require("matplotlib", "plot")
    try:
        existed = path.exists()
        path.open("ab").close()
        if not existed:
            os.remove(path)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise InputError(
            _("Cannot write {name}: {cause}. Choose another path.", name=quoted(path), cause=cause)
        ) from None


def _figure(advice: Advice, every_level: bool) -> Figure:
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

    from advisor.render.spelling import call_text, hand_text, strain_text

    useful = [row.level for row in advice.contracts if row.make_chance >= _USEFUL_CHANCE and not row.capot]
    plain = [row for row in advice.contracts if not row.capot]
    top = plain[-1].level if every_level else max([plain[0].level + _FEWEST_LEVELS - 1, *useful]) + 1
    figure = Figure(figsize=(9, 4.4), layout="constrained")
    nets, chances = figure.subplots(1, 2)
    for strain in advice.strains:
        colour, marker = _LOOKS[strain]
        rows = [row for row in plain if row.strain == strain and row.level <= top]
        errors = [(row.make_chance * abs(1 - row.make_chance) / advice.effective_deals) ** 0.5 for row in rows]
        lines = (
            (nets, [row.net for row in rows], [row.net_error for row in rows], "net"),
            (chances, [100 * row.make_chance for row in rows], [100 * error for error in errors], "make_chance"),
        )
        for axes, values, bars, field in lines:
            levels, label = [row.level for row in rows], strain_text(strain)
            axes.errorbar(levels, values, bars, color=colour, marker=marker, markersize=4, capsize=3, label=label)
            for best in (row for row in advice.contracts if row.contract == advice.best and row.strain == strain):
                place = best.level, getattr(best, field) * (100 if axes is chances else 1)
                axes.plot(*place, "o", markersize=14, fillstyle="none", color=colour, markeredgewidth=1.5)
                axes.annotate(call_text(best.contract), place, (9, 5), textcoords="offset points", weight="bold")
    nets.axhline(0, color="0.6", linewidth=1, zorder=0)
    for axes, title in ((nets, say("Net score if your side plays it")), (chances, say("Chance of making, %"))):
        axes.set(title=title, xlabel=say("Level"))
        axes.margins(y=0.08)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(alpha=0.2)
    figure.legend(*nets.get_legend_handles_labels(), loc="outside lower center", ncols=len(_LOOKS), frameon=False)
    figure.suptitle(
        f"{hand_text(advice.situation.hand)}\n{say('Your best call is {best}.', best=call_text(advice.best))}"
    )
    return figure


def save_plot(advice: Advice, path: Path, every_level: bool) -> None:
    from matplotlib import rc_context

    from advisor.render.terminal import every_sign

    # Matplotlib's own font, which has the suits and all three scripts.
    with rc_context({"font.family": "DejaVu Sans"}), every_sign():
        _figure(advice, every_level).savefig(path, dpi=110)
