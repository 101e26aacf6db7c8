"""The picture of an answer: what each call loses, and each strain's net and chance of making by level."""

import textwrap
from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from advisor.answer.advice import Advice
from advisor.answer.rows import ContractRow
from advisor.language import say
from advisor.render.calls.grid import open_contracts
from advisor.wording.calls.sentences import cost_of, headline
from advisor.wording.calls.useful import useful_calls
from advisor.wording.figures import signed
from advisor.wording.situation import situation_lines
from advisor.wording.spelling import call_text, strain_text

# Okabe and Ito's colours, which the colour-blind can tell apart. Each strain has its own marker too.
_LOOKS = {
    "S": ("#000000", "^"),
    "H": ("#D55E00", "o"),
    "D": ("#E69F00", "D"),
    "C": ("#009E73", "P"),
    "NT": ("#0072B2", "s"),
}
_GREY = "0.55"
_USEFUL_CHANCE = 0.2
_FEWEST_LEVELS = 6
_PANEL_INCHES = 4
_LETTERS_AN_INCH = 10


def _shown_contracts(advice: Advice, every_level: bool) -> list[ContractRow]:
    plain = [row for row in (advice.contracts if every_level else open_contracts(advice)) if not row.capot]
    if every_level or not plain:
        return plain
    useful = [row.level for row in plain if row.make_chance >= _USEFUL_CHANCE]
    top = max([plain[0].level + _FEWEST_LEVELS - 1, *useful]) + 1
    return [row for row in plain if row.level <= top]


def _draw_calls(axes: Axes, advice: Advice) -> None:
    rows = useful_calls(advice)[::-1]
    strains = {row.contract: row.strain for row in advice.contracts}
    values = [cost_of(row) for row in rows]
    labels = [say("best") if row.call == advice.best else f"{cost_of(row):.1f}" for row in rows]
    unit = say("Chance of winning the match, %") if advice.situation.match_score else say("Points of score")
    colours = [_LOOKS[strains[row.call]][0] if row.call in strains else _GREY for row in rows]
    bars = axes.barh([call_text(row.call).translated() for row in rows], values, 0.6, color=colours)
    axes.bar_label(bars, labels, padding=3)
    axes.axvline(0, color=_GREY, linewidth=1)
    axes.set(title=say("What each call loses"), xlabel=unit, xlim=(0, 1.2 * max(1, *values)))


def _draw_levels(nets: Axes, chances: Axes, advice: Advice, contracts: Sequence[ContractRow]) -> None:
    for strain in advice.strains:
        colour, marker = _LOOKS[strain]
        rows = [row for row in contracts if row.strain == strain]
        errors = [(row.make_chance * abs(1 - row.make_chance) / advice.effective_deals) ** 0.5 for row in rows]
        lines = (
            (nets, [row.net for row in rows], [row.net_error for row in rows]),
            (chances, [100 * row.make_chance for row in rows], [100 * error for error in errors]),
        )
        for axes, values, bars in lines:
            levels = [row.level for row in rows]
            label = strain_text(strain).translated()
            axes.errorbar(levels, values, bars, color=colour, marker=marker, markersize=4, capsize=3, label=label)
            for place in ((row.level, y) for row, y in zip(rows, values, strict=True) if row.contract == advice.best):
                axes.plot(*place, "o", markersize=14, fillstyle="none", color=colour, markeredgewidth=1.5)
                axes.annotate(
                    call_text(advice.best).translated(), place, (9, 5), textcoords="offset points", weight="bold"
                )
    passing = (advice.call("pass").net_if_last or 0) if advice.calls else 0
    label = say("{call} nets {net}", call=call_text("pass"), net=signed(passing, 1))
    nets.axhline(passing, color=_GREY, linestyle="--", linewidth=1.2, zorder=0, label=label)
    for axes, title in ((nets, say("Net if your side plays it")), (chances, say("Chance of making, %"))):
        axes.set(title=title, xlabel=say("Level"))
        axes.margins(y=0.1)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        axes.grid(alpha=0.2)


def figure_of(advice: Advice, every_level: bool) -> Figure:
    contracts = _shown_contracts(advice, every_level)
    count = bool(advice.calls) + 2 * bool(contracts)
    width = _PANEL_INCHES * max(count, 2)
    figure = Figure(figsize=(width, 4.8), layout="constrained")
    panels = [figure.add_subplot(1, count, place + 1) for place in range(count)]
    if advice.calls:
        _draw_calls(panels[0], advice)
    if contracts:
        _draw_levels(panels[-2], panels[-1], advice, contracts)
        handles, labels = panels[-2].get_legend_handles_labels()
        figure.legend(handles, labels, loc="outside lower center", ncols=len(labels), frameon=False)
    for axes in panels:
        axes.spines[["top", "right"]].set_visible(False)
    lines = [line.translated() for line in (*situation_lines(advice.situation), headline(advice))]
    figure.suptitle("\n".join(textwrap.fill(line, width * _LETTERS_AN_INCH, max_lines=2) for line in lines))
    return figure
