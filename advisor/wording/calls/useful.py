"""The calls that are worth showing or naming."""

from advisor.answer.advice import Advice
from advisor.answer.rows import CallRow
from advisor.wording.calls.deception import gain_of
from advisor.wording.calls.sentences import cost_of

# Without `--all`, a call gets a row if it is nearly the best, or else sensible and not far behind. Costs are in
# points, or in hundredths of the chance of winning the match.
_MOST_CALLS, _NEARLY_BEST, _FAR_BEHIND = 7, 0.5, 8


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
