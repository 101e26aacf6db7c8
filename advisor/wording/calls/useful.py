"""The calls that are worth showing or naming."""

from itertools import takewhile

from advisor.answer.advice import Advice
from advisor.answer.grades import CLOSE, deciding_cost
from advisor.answer.rows import CallRow
from advisor.game.calls import Bid, Word
from advisor.wording.spelling import call_text

MOST_CALLS = 7

# A call that may be advised gets a row if it is close to the best, or else sensible and less than this far behind.
_FAR_BEHIND = 8


def _is_close(row: CallRow) -> bool:
    return deciding_cost(row)[0] < CLOSE


def _is_barred(advice: Advice, row: CallRow) -> bool:
    return bool(row.deceptive) and not advice.bluffs


def best_range(advice: Advice) -> list[str]:
    """The best call with the adjacent levels of its strain that are graded good, from the lowest."""
    best = call_text(advice.best).call
    if not isinstance(best, Bid):
        return [advice.best]
    good = {row.call for row in advice.calls or () if _is_close(row) and not _is_barred(advice, row)}

    def run(step: int) -> list[str]:
        levels = (best.level + step * distance for distance in range(1, len(good) + 1))
        return list(takewhile(good.__contains__, (str(Bid(level, best.strain, best.capot)) for level in levels)))

    return [*reversed(run(-1)), advice.best, *run(1)]


def useful_calls(advice: Advice, most: int = MOST_CALLS) -> list[CallRow]:
    """Best first: the call asked about, the pass, and others that a player might think of, up to `most` in all.

    A trap or a bluff that would seem as good as the best call is left out, unless it was asked about.
    """
    contracts = {row.contract: row for row in advice.contracts}
    best = contracts.get(advice.best)

    def is_useful(row: CallRow) -> bool:
        contract = contracts.get(row.call)
        if contract and best and contract.strain == best.strain and not contract.capot:
            return True
        is_sensible = contract is None or contract.make_chance > 1 / 2
        return not _is_barred(advice, row) and deciding_cost(row)[0] < (_FAR_BEHIND if is_sensible else CLOSE)

    rows = [row for row in advice.calls or () if not (_is_barred(advice, row) and _is_close(row))]
    needed = [advice.best, advice.question.call if advice.question else advice.best]
    needed += [row.call for row in rows if row.call == str(Word.PASS)]
    ranked = dict.fromkeys([*needed, *best_range(advice), *(row.call for row in rows if is_useful(row))])
    wanted = {*needed, *list(ranked)[:most]}
    return [row for row in advice.calls or () if row.call in wanted]
