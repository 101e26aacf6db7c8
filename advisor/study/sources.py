"""The files, rows and saved games that a report is made from, or a table learned from."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple, TypeAlias

from advisor.errors import InputError, wrong_value
from advisor.game.deal import Deal
from advisor.language import Message, _, quoted
from advisor.logs.rows import COMPUTER, LIVE, deal_row
from advisor.saved.games import Games
from advisor.sheets.columns import read_columns
from advisor.sheets.given import given_in
from advisor.sheets.headings import CARD_TURN
from advisor.sheets.rows import Row, Sheet, cell_text
from advisor.stopping import check_stop
from advisor.study.leaks import Problem
from kernels.forking import no_fork

Source: TypeAlias = str | os.PathLike[str] | Mapping[str, Any]


def _sheet_of(items: Sequence[Mapping[str, Any]], columns: object, needs_hand: bool) -> Sheet:
    def rows() -> Iterator[Row]:
        for line, item in enumerate(items, 1):
            try:
                yield Row(line, {}, given=given_in(item, columns=columns, needs_hand=needs_hand))
            except InputError as error:
                yield Row(line, {}, error.message)

    return Sheet([], len(items), rows)


def _sources(given: Iterable[Source | Iterable[Source]]) -> tuple[list[str], list[Mapping[str, Any]]]:
    files = []
    items = []
    for each in given:
        for source in each if isinstance(each, Iterable) and not isinstance(each, str | Mapping) else [each]:
            if isinstance(source, Mapping):
                items.append(source)
            elif isinstance(source, str | os.PathLike):
                files.append(os.fspath(source))
            else:
                raise wrong_value("sources", source, _("files, or rows with their columns"))
    return files, items


def problem_message(problem: Problem) -> Message:
    terms = {"line": problem.line, "problem": problem.problem}
    return _("{file}, line {line}: {problem}", file=quoted(problem.file), **terms)


def opened(
    stack: ExitStack,
    sources: Iterable[Source | Iterable[Source]],
    notice: Callable[[Message], None],
    *,
    sheet_name: str | None,
    columns: object,
    to_grade: bool,
) -> list[tuple[str | None, Sheet]]:
    """Each file's name and rows, and last the rows that were given as mappings. `stack` closes the files.

    Calls `to_grade` need their hands, and are told apart by player.
    """
    with no_fork:
        from advisor.sheets.readers.source import open_sheet

    files, items = _sources(sources)
    open_file = partial(open_sheet, sheet_name=sheet_name, columns=columns, needs_hand=to_grade, names_player=to_grade)
    sheets = [(file, stack.enter_context(open_file(file))) for file in files]
    for file, sheet in sheets:
        for message in sheet.notices:
            notice(_("{place}: {problem}", place=quoted(file), problem=message))
    return [*sheets, (None, _sheet_of(items, read_columns(columns), to_grade))]


class SavedDeal(NamedTuple):
    game: int
    number: int  # in its game, from 1
    source: str
    deal: Deal


def saved_deals() -> list[SavedDeal]:
    """Those that a log would have, from the oldest."""
    return [
        SavedDeal(saved.id, number, saved.source, deal)
        for saved in sorted(Games(), key=lambda saved: saved.id)
        for number, deal in enumerate(saved.game.deals, 1)
        if deal_row(deal, saved.source)
    ]


def _story(cells: Mapping[str, Any]) -> tuple[str, ...]:
    """A deal that we logged, word by word, or else nothing. That of a resumed deal begins with its earlier one."""
    if cells.get("blot_source") not in (LIVE, COMPUTER) or "call" in cells or CARD_TURN in cells:
        return ()
    return tuple(word for name in ("hand", "seat", "auction", "played") for word in cell_text(cells.get(name)).split())


def _saved_story(saved: SavedDeal) -> tuple[str, ...]:
    return _story(deal_row(saved.deal, saved.source) or {})


class DistinctDeals:
    """Each deal that we saved or logged counts once: where it goes furthest, and of equals in the last row."""

    def __init__(self, saved: Sequence[SavedDeal], sheets: Sequence[Sheet]) -> None:
        self._saved = saved
        self._sheets = sheets
        # A place is the number of a sheet, or None for the saved games, and a position in it.
        places: dict[tuple[str, ...], list[tuple[int | None, int]]] = defaultdict(list)
        for position, each in enumerate(saved):
            places[_saved_story(each)].append((None, position))
        for number, sheet in enumerate(sheets):
            for position, row in enumerate(sheet.rows()):
                check_stop()
                if story := _story(row.given):
                    places[story].append((number, position))
        self._repeats = {place for same in places.values() for place in same[:-1]}
        # In this order, a story that goes on from another comes right after it.
        for story, following in pairwise(sorted(places)):
            if following[: len(story)] == story:
                self._repeats.update(places[story])

    def saved(self) -> Iterator[SavedDeal]:
        return (each for position, each in enumerate(self._saved) if (None, position) not in self._repeats)

    def rows(self, number: int) -> Iterator[Row]:
        rows = self._sheets[number].rows()
        return (row for position, row in enumerate(rows) if (number, position) not in self._repeats)
