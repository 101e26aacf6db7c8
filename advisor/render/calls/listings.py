"""The tables of an answer."""

from collections.abc import Sequence

from rich.table import Table

from advisor.answer.advice import Advice
from advisor.answer.limits import Limits
from advisor.answer.plan import plan
from advisor.answer.rows import CallRow, ContractRow
from advisor.language import say
from advisor.render.calls.deception import deception, gain_of
from advisor.render.calls.sentences import cost_of
from advisor.render.columns import new_table, worth_cells, worth_headings
from advisor.render.spelling import call_text, coloured, decimals_for, percent, signed, with_error

_BEST_CONTRACTS, _THEIR_LEVELS = 3, 4

# Without `--all`, a call gets a row if it is nearly the best, or else sensible and not far behind. Costs are in
# points, or in hundredths of the chance of winning the match.
_MOST_CALLS, _NEARLY_BEST, _FAR_BEHIND = 7, 0.5, 8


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
            coloured(call_text(row.contract)),
            percent(row.make_chance),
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
        table.add_row(coloured(call_text(row.contract)), percent(row.make_chance), *figures)
    return table


def useful_calls(advice: Advice) -> list[CallRow]:
    """Best first: the pass, the call asked about, those that a player might think of, and the richest trap."""
    contracts = {row.contract: row for row in advice.contracts}
    best = contracts.get(advice.best)

    def is_useful(row: CallRow) -> bool:
        cost, contract = cost_of(row), contracts.get(row.call)
        if contract and best and contract.strain == best.strain and not contract.capot:
            return True
        return cost < (_FAR_BEHIND if contract is None or contract.make_chance > 1 / 2 else _NEARLY_BEST)

    traps = [row for row in advice.calls or () if row.deceptive and gain_of(advice, row) > 0]
    useful = [row for row in advice.calls or () if row not in traps and is_useful(row)]
    wanted = {row.call for row in (*useful[:_MOST_CALLS], *traps[:1])}
    wanted |= {"pass", advice.question.call if advice.question else advice.best}
    return [row for row in advice.calls or () if row.call in wanted]


def calls_table(advice: Advice, rows: Sequence[CallRow]) -> Table:
    table = new_table(say("Call"), *worth_headings(rows), say("Makes"))
    chances = {row.contract: percent(row.make_chance) for row in advice.contracts}
    for row, cells in zip(rows, worth_cells(rows), strict=True):
        name = call_text(row.call) + (f" ({kind})" if (kind := deception(advice, row)) else "")
        table.add_row(coloured(name), *cells, chances.get(row.call, ""), style="bold" if row is rows[0] else None)
    return table
