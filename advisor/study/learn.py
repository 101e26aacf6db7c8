"""Learns how the other three players bid, from the auctions in a log."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack
from dataclasses import replace
from typing import Any

from advisor.answer.learned import Learned
from advisor.batch.analyse import rules_in
from advisor.batch.many import workers
from advisor.errors import InputError
from advisor.game.calls import Call
from advisor.game.cards import Hand
from advisor.game.rules import Rules, RulesLike
from advisor.game.table import Table, TableLike
from advisor.language import Message, _
from advisor.logs.rows import COMPUTER, DRILL, LIVE
from advisor.notation import parse_auction, parse_hand
from advisor.numbers import whole_number
from advisor.question.sampling import Sampling
from advisor.question.situation import Situation
from advisor.sheets.cells import seat_in
from advisor.sheets.given import score_in
from advisor.sheets.rows import Row, cell_text
from advisor.stopping import check_stop
from advisor.study.leaks import Problem
from advisor.study.sources import Source, opened, problem_message, saved_deals
from kernels.forking import no_fork

DEALS_AN_AUCTION = 192
_MOST_DEALS = 8192


def _situation(row: Row, usual_rules: Rules, table: Table) -> Situation:
    """Its hand is empty if the row has none, and its auction may be over."""
    given: Mapping[str, Any] = row.given
    if row.problem:
        raise InputError(row.problem)
    rules = rules_in(given, usual_rules)
    auction = parse_auction(given.get("auction", ""), rules)
    if "seat" not in given and (auction.over or "hand" not in given):
        raise InputError(_('There is nothing to learn from. Fill in both "seat" and "auction".'))
    seat = seat_in(given["seat"]) - 1 if "seat" in given else auction.seat
    hand = parse_hand(given["hand"]) if "hand" in given else Hand(0)
    return Situation(hand, seat, auction, score_in(given, rules), {}, {}, rules, table)


def _calls(situation: Situation) -> tuple[Call, ...]:
    return situation.auction.calls if situation.auction else ()


def _goes_on(earlier: Situation, later: Situation) -> bool:
    return _calls(later)[: len(_calls(earlier))] == _calls(earlier)


class _Auctions:
    """Each deal counts once, with the longest of its auctions, however many rows and sources have it."""

    def __init__(self) -> None:
        self._found: list[Situation] = []
        self._places = defaultdict[tuple[Hand, int], list[int]](list)
        self._without_hands = Counter[tuple[int, tuple[Call, ...]]]()

    def add(self, source: Iterable[Situation]) -> None:
        # Without a hand, two deals of one source may well have the same auction.
        repeats = Counter[tuple[int, tuple[Call, ...]]]()
        for new in source:
            if new.hand:
                self._add_deal(new)
                continue
            repeats[key := (new.seat, _calls(new))] += 1
            if repeats[key] > self._without_hands[key]:
                self._found.append(new)
        self._without_hands |= repeats

    def _add_deal(self, new: Situation) -> None:
        for place in self._places[new.hand, new.seat]:
            if _goes_on(new, self._found[place]):
                return
            if _goes_on(self._found[place], new):
                self._found[place] = new
                return
        self._places[new.hand, new.seat].append(len(self._found))
        self._found.append(new)

    def with_calls_by_others(self) -> list[Situation]:
        return [each for each in self._found if len(_calls(each)) > (each.seat == 0)]


def learn(
    *sources: Source | Iterable[Source],
    games: bool = False,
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
    left out. Habits stay near those of `table`, or else of `mixed`, until the calls say otherwise. `games` adds the
    saved games. A bad row goes to `notice`.

    Raises `InputError` for a bad file or option, and if no row has a call to learn from.
    """
    # Not BLOT_TABLE: that has often been learned from the very same log, which would then count twice.
    house = Rules.load(rules)
    start = Table.load("mixed" if table is None else table)
    count = whole_number("deals", DEALS_AN_AUCTION if deals is None else deals, 2, _MOST_DEALS)
    sampling = Sampling.read(count, error, seed, threads)
    auctions = _Auctions()
    users: set[str] = set()
    failed = left_out = 0

    def read(file: str | None, rows: Iterable[Row]) -> Iterator[Situation]:
        nonlocal failed, left_out
        for row in rows:
            check_stop()
            if cell_text(row.given.get("blot_source")).strip().casefold() in (DRILL, COMPUTER):
                left_out += 1
                continue
            try:
                yield _situation(row, house, start)
                users.add(cell_text(row.given.get("player")).casefold())
            except InputError as problem:
                notice(problem_message(Problem(file, row.line, problem.message)))
                failed += 1

    with ExitStack() as stack:
        for file, rows in opened(stack, sources, notice, sheet_name=sheet, columns=columns, to_grade=False):
            auctions.add(read(file, rows.rows()))
    at_a_table = [each.deal for each in saved_deals() if each.source == LIVE] if games else []
    auctions.add(replace(Situation.of(deal.view(), start), known={}, conditions={}) for deal in at_a_table)
    only_people = _("Drills and games against the computer are left out, since the others there are our own model.")
    if not (situations := auctions.with_calls_by_others()):
        problem = _('No row has a call by another player. "blot live --log FILE" keeps a log to learn from.')
        raise InputError(_("{problem} {hint}", problem=problem, hint=only_people) if left_out else problem)
    if left_out:
        notice(only_people)
    if len(users - {""}) > 1:
        notice(_("The rows are of several players. All are taken to have had the same partner and opponents."))
    with no_fork:
        from advisor.analysis.learning import fit_table

    with workers(sampling.threads, None) as run:
        found, calls, errors = fit_table(situations, start, sampling, run, progress or (lambda _share: None))
    counts: dict[str, Any] = {"seed": sampling.seed, "auctions": len(situations), "failed": failed}
    return Learned(found.partner, found.left, found.right, rules=house, calls=calls, errors=errors, **counts)
