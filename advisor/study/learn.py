"""Learns how the other three players bid, from the auctions in a log."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack
from dataclasses import replace
from typing import Any

from advisor.answer.learned import Learned
from advisor.errors import InputError
from advisor.forking import importing
from advisor.game.cards import Hand
from advisor.game.rules import Rules, RulesLike
from advisor.game.seats import SEATS
from advisor.game.table import Table, TableLike
from advisor.language import Message, _
from advisor.notation import parse_auction, parse_hand
from advisor.numbers import whole_number
from advisor.question.sampling import Sampling
from advisor.question.situation import Situation
from advisor.sheets.cells import seat_in
from advisor.sheets.given import score_in
from advisor.sheets.rows import Row, cell_text
from advisor.stopping import check_stop
from advisor.study.leaks import Problem
from advisor.study.sources import Source, opened, problem_message

DEALS_AN_AUCTION, _MOST_DEALS = 192, 8192


def _situation(row: Row, rules: Rules, table: Table) -> Situation:
    """Its hand is empty if the row has none, and its auction may be over."""
    given: Mapping[str, Any] = row.given
    if row.problem:
        raise InputError(row.problem)
    auction = parse_auction(given.get("auction", ""), rules)
    if "seat" not in given and (auction.over or "hand" not in given):
        raise InputError(_('There is nothing to learn from. Fill in both "seat" and "auction".'))
    seat = whole_number("seat", seat_in(given["seat"]), 1, SEATS) - 1 if "seat" in given else auction.seat
    hand = parse_hand(given["hand"]) if "hand" in given else Hand(0)
    return Situation(hand, seat, auction, score_in(given, rules), {}, {}, rules, table)


def _add(situations: list[Situation], new: Situation) -> None:
    """A deal that has a row for each of the user's calls counts once, with the longest of its auctions."""
    assert new.auction
    if situations and new.hand and (last := situations[-1]).auction and (last.hand, last.seat) == (new.hand, new.seat):
        shorter, longer = sorted((last.auction, new.auction), key=lambda auction: len(auction.calls))
        if longer.calls[: len(shorter.calls)] == shorter.calls:
            situations[-1] = replace(new, auction=longer)
            return
    if len(new.auction.calls) > (new.seat == 0):
        situations.append(new)


def learn(
    *sources: Source | Iterable[Source],
    rules: RulesLike = None,
    table: TableLike = None,
    sheet: str | None = None,
    columns: str | Mapping[str, str] | None = None,
    deals: int | str | None = None,
    error: float | str | None = None,
    seed: int | str | None = None,
    threads: int | str | None = None,
    lang: str | None = None,
    progress: Callable[[float], None] | None = None,
    notice: Callable[[Message], None] = lambda _message: None,
) -> Learned:
    """How the other three players bid. A source is a file that `blot batch` reads, a row as a mapping, or a list.

    A row needs `seat` and `auction`, and its `hand` and `match_score` are used if it has them. The calls of `seat` are
    left out. Habits stay near those of `table`, or else of `mixed`, until the calls say otherwise. A bad row goes to
    `notice`. Raises `InputError` for a bad file or option, and if no row has a call to learn from.
    """
    # Not BLOT_TABLE: that has often been learned from the very same log, which would then count twice.
    house, start = Rules.load(rules), Table.load("mixed" if table is None else table)
    count = whole_number("deals", DEALS_AN_AUCTION if deals is None else deals, 2, _MOST_DEALS)
    sampling, situations, users, failed = Sampling.read(count, error, seed, threads), list[Situation](), set[str](), 0
    with ExitStack() as stack:
        for file, rows in opened(stack, sources, notice, sheet_name=sheet, columns=columns, to_grade=False):
            for row in rows.rows():
                check_stop()
                try:
                    _add(situations, _situation(row, house, start))
                    users.add(cell_text(row.given.get("player")).casefold())
                except InputError as problem:
                    notice(problem_message(Problem(file, row.line, problem.message)))
                    failed += 1
    if not situations:
        raise InputError(_('No row has a call by another player. "blot live --log FILE" keeps a log to learn from.'))
    if len(users - {""}) > 1:
        notice(_("The rows are of several players. All are taken to have had the same partner and opponents."))
    with importing:
        from advisor.analysis.learning import fit_table

    found, calls, errors = fit_table(situations, start, sampling, progress or (lambda _share: None))
    counts: dict[str, Any] = {"seed": sampling.seed, "auctions": len(situations), "failed": failed}
    return Learned(found.partner, found.left, found.right, rules=house, calls=calls, errors=errors, **counts)
