"""The net of every level and strain, as a shaded grid."""

from collections.abc import Sequence
from typing import TypeAlias

from rich.table import Table
from rich.text import Text

from advisor.answer.advice import Advice
from advisor.answer.rows import ContractRow
from advisor.game.calls import CAPOT_LEVEL
from advisor.language import say
from advisor.render.columns import new_table
from advisor.render.signs import on_screen
from advisor.render.terminal import coloured
from advisor.wording.calls.useful import best_range
from advisor.wording.figures import decimals_for, signed
from advisor.wording.spelling import strain_text

# The least net of each shade. The glyph alone tells them apart; colour only helps.
_SHADES = ((15, "█", "bright_blue"), (5, "▓", "bright_blue"), (0, "▒", "cyan"), (-10, "░", "yellow"))
_USEFUL_CHANCE = 0.25
_FEWEST_LEVELS = 3

_Level: TypeAlias = tuple[bool, int]  # whether it is a capot, and its number


def _cell(row: ContractRow, decimals: int, is_best: bool) -> Text:
    glyph, colour = next(
        ((on_screen(glyph), colour) for least, glyph, colour in _SHADES if row.net >= least), (" ", "dim")
    )
    figure = signed(row.net, decimals)
    return Text.assemble((f"[{figure}]" if is_best else f"{figure} ", "bold" if is_best else ""), (glyph * 2, colour))


def open_contracts(advice: Advice) -> list[ContractRow]:
    """The contracts that can still be bid, now or at a later turn."""
    auction = advice.situation.auction
    if auction is None or auction.bid is None:
        return list(advice.contracts)
    standing = auction.bid
    higher = (row for row in advice.contracts if row.level > standing.level and row.capot >= standing.capot)
    return [] if auction.doubling else list(higher)


def _by_level(contracts: Sequence[ContractRow]) -> dict[_Level, list[ContractRow]]:
    levels: dict[_Level, list[ContractRow]] = {}
    for row in contracts:
        levels.setdefault((row.capot, row.level), []).append(row)
    return levels


def useful_contracts(advice: Advice, most_levels: int | None = None) -> list[ContractRow]:
    """The open levels that may make. If they are too many, those of the calls named and those nearest to the best."""
    contracts = open_contracts(advice)
    if not contracts:
        return []
    levels = _by_level(contracts)
    named = {advice.best, advice.question.call if advice.question else None}
    needed = {(row.capot, row.level) for row in contracts if row.contract in named}
    first_capot = next((level for level in levels if level[0]), None)
    useful = [
        level
        for place, (level, rows) in enumerate(levels.items())
        if place < _FEWEST_LEVELS
        or level in {first_capot, *needed}
        or any(row.make_chance >= _USEFUL_CHANCE for row in rows)
    ]
    centre = max(contracts, key=lambda row: (row.contract == advice.best, row.net)).level
    shown = sorted(useful, key=lambda level: (level not in needed, abs(level[1] - centre)))[:most_levels]
    return [row for row in contracts if (row.capot, row.level) in shown]


def grid(advice: Advice, contracts: Sequence[ContractRow]) -> Table:
    shown = _by_level(contracts)
    best = best_range(advice)
    decimals = min(1, decimals_for(max(row.net_error for row in contracts)))
    table = new_table(say("Level"))
    for strain in advice.strains:
        table.add_column(coloured(on_screen(strain_text(strain)) + "\N{SPACE}" * 3), justify="right")
    for (capot, level), rows in shown.items():
        name = f"{level} " * (level > CAPOT_LEVEL) + say("capot") if capot else str(level)
        table.add_row(name, *(_cell(row, decimals, row.contract in best) for row in rows))
    return table


def legend() -> str:
    shades = "  ".join(f"{glyph} {signed(least)}" for least, glyph, _colour in _SHADES)
    return say("The shades start at: {shades}", shades=shades)
