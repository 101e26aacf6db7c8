"""The tables of an answer."""

from collections.abc import Sequence

from rich.table import Table

from advisor.answer.advice import Advice
from advisor.answer.limits import Limits
from advisor.answer.plan import plan
from advisor.answer.rows import CallRow, ContractRow
from advisor.language import say
from advisor.render.columns import new_table, worth_cells, worth_headings
from advisor.wording.calls.deception import deception
from advisor.wording.figures import decimals_for, signed, with_error
from advisor.wording.spelling import Percent, call_text, with_remark

_BEST_CONTRACTS, _THEIR_LEVELS = 3, 4


def _useful_contracts(advice: Advice) -> Sequence[ContractRow]:
    """The best few, the best of each strain, and the calls named."""
    ranked = sorted(advice.contracts, key=lambda row: -row.net)
    best_by_strain = {row.strain: row for row in reversed(ranked)}
    asked = advice.question and advice.question.call
    wanted = [*ranked[:_BEST_CONTRACTS], *best_by_strain.values()]
    return [row for row in ranked if row in wanted or row.contract in (asked, advice.best)]


def contracts_table(advice: Advice, every_level: bool) -> Table:
    table = new_table(say("Contract"), say("Makes"), say("Us"), say("Them"), say("Net"), say("If coinched"))
    rows = advice.contracts if every_level else _useful_contracts(advice)
    decimals = decimals_for(max(row.net_error for row in rows))
    for row in rows:
        table.add_row(
            call_text(row.contract),
            Percent(row.make_chance),
            f"{row.us:.{decimals}f}",
            f"{row.them:.{decimals}f}",
            with_error(row.net, row.net_error, decimals),
            signed(row.net_coinched, decimals_for(2 * row.net_error) and decimals),
            style="bold" if row.contract == advice.best else None,
        )
    return table


def their_table(advice: Advice, limits: Limits) -> Table:
    """The opponents' strain, from the level that they are at or would have to go to."""
    auction = advice.situation.auction
    assert auction
    assert auction.bid
    lowest = auction.bid.level + auction.ours
    rows = [
        row
        for row in advice.their_contracts
        if row.strain == limits.their_strain and row.level >= lowest and not row.capot
    ]
    table = new_table(say("Contract"), say("Makes"), say("Net"), say("If coinched"))
    named = later.coinche_from if (later := plan(advice)) else limits.coinche_from
    for row in rows[:_THEIR_LEVELS] + [row for row in rows[_THEIR_LEVELS:] if row.contract == named]:
        figures = (signed(net, min(1, decimals_for(row.net_error))) for net in (row.net, row.net_coinched))
        table.add_row(call_text(row.contract), Percent(row.make_chance), *figures)
    return table


def calls_table(advice: Advice, rows: Sequence[CallRow]) -> Table:
    table = new_table(say("Call"), *worth_headings(rows), say("Makes"))
    chances = {row.contract: Percent(row.make_chance) for row in advice.contracts}
    for row, cells in zip(rows, worth_cells(rows), strict=True):
        kind = deception(advice, row)
        name = with_remark(call_text(row.call), kind) if kind else call_text(row.call)
        table.add_row(name, *cells, chances.get(row.call, ""), style="bold" if row is rows[0] else None)
    return table
