"""Answers whose rows are set by hand, so that no test of wording hangs on the model's figures."""

from dataclasses import replace

from advisor.analysis.calls.ranking import rank_calls
from advisor.answer.grades import graded
from advisor.answer.rows import CallRow, Choice, Ground, Sequel
from advisor.notation import parse_call


def with_calls(advice, merits, asked=None, ground=Ground.HIGHEST, rival=None, **changes):
    """The first is the best. A call's plain means are its merit, but for `changes` such as `net={"9H": 3}`."""
    rules, best = advice.situation.rules, next(iter(merits))
    rows = [
        CallRow(call, merit, 0.1, max(merits[best] - merit, 0), 0.01, net_if_last=merit, deceptive=False, merit=merit)
        for call, merit in merits.items()
    ]
    advice.calls = tuple(
        replace(row, **{name: values[row.call] for name, values in changes.items() if row.call in values})
        for row in rows
    )
    advice.sequels = dict.fromkeys(merits, Sequel(1, 0, 0, 0, 0))
    advice.best = best
    advice.choice = Choice(parse_call(best, rules), ground, rival and parse_call(rival, rules))
    ranking = rank_calls(advice.calls, asked and parse_call(asked, rules))
    advice.question = graded(ranking, advice.situation.auction, advice.bluffs)
    return advice
