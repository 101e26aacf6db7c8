"""The tables of an answer."""

from collections.abc import Iterable, Sequence

from rich.table import Table

from advisor.answer.advice import Advice
from advisor.answer.grades import CLOSE
from advisor.answer.limits import Limits
from advisor.answer.plan import plan
from advisor.answer.rows import CallRow, ContractRow
from advisor.language import Phrase, say
from advisor.render.columns import new_table, worth_cells, worth_headings
from advisor.wording.calls.deception import deception
from advisor.wording.calls.sentences import cost_of
from advisor.wording.figures import decimals_for, signed, with_error
from advisor.wording.spelling import Percent, call_text, with_remark

_BEST_CONTRACTS = 3
_THEIR_LEVELS = 4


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


def _call_name(advice: Advice, row: CallRow) -> Phrase:
    """A trap is marked where it is in question, or where its cost would make it seem as good as the best call."""
    is_in_question = row.call == (advice.question.call if advice.question else advice.best)
    kind = deception(advice, row) if is_in_question or (cost_of(row) < CLOSE and not advice.bluffs) else None
    return with_remark(call_text(row.call), kind) if kind else call_text(row.call)


def _calls_table(
    advice: Advice, rows: Sequence[CallRow], headings: Sequence[str], figures: Iterable[Sequence[str]]
) -> Table:
    table = new_table(say("Call"), *headings, say("Makes"))
    chances = {row.contract: Percent(row.make_chance) for row in advice.contracts}
    for row, cells in zip(rows, figures, strict=True):
        style = "bold" if row is rows[0] else None
        table.add_row(_call_name(advice, row), *cells, chances.get(row.call, ""), style=style)
    return table


def costs_table(advice: Advice, rows: Sequence[CallRow]) -> Table:
    unit = "%" if advice.situation.match_score else ""
    costs = ([say("best") if row is rows[0] else f"{cost_of(row):.1f}{unit}"] for row in rows)
    return _calls_table(advice, rows, [say("Cost")], costs)


def _merit_cell(row: CallRow) -> str:
    return signed(row.merit or 0, 1) if row.win_merit is None else f"{row.win_merit:.1%}"


def calls_table(advice: Advice, rows: Sequence[CallRow]) -> Table:
    """With the plain means, and with the merits unless the means rank the calls."""
    if advice.bluffs:
        return _calls_table(advice, rows, worth_headings(rows), worth_cells(rows))
    figures = ([_merit_cell(row), *cells] for row, cells in zip(rows, worth_cells(rows), strict=True))
    return _calls_table(advice, rows, [say("Merit"), *worth_headings(rows)], figures)
