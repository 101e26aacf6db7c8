"""The files, rows and saved games that a report is made from, or a table learned from."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from advisor.errors import InputError, wrong_value
from advisor.game.deal import Deal
from advisor.language import Message, _, quoted
from advisor.logs.rows import LIVE, deal_row
from advisor.saved.games import Games
from advisor.sheets.columns import read_columns
from advisor.sheets.given import given_in
from advisor.sheets.rows import Row, Sheet, cell_text
from advisor.study.leaks import Problem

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
    files, items = [], []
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
    """A deal that we logged, word by word. That of a deal which was resumed begins with that of its earlier row."""
    return tuple(word for name in ("hand", "seat", "auction", "played") for word in cell_text(cells.get(name)).split())


class LoggedDeals:
    """The deals that we wrote to the files being read, so that none is graded twice."""

    def __init__(self) -> None:
        self._stories: set[tuple[str, ...]] = set()

    def __contains__(self, deal: Deal) -> bool:
        return _story(deal_row(deal, LIVE) or {}) in self._stories

    def once(self, rows: Iterable[Row]) -> Iterator[Row]:
        """The rows, but for one that the next goes on from, as after `live --resume`."""
        last: Row | None = None
        told: tuple[str, ...] = ()
        for row in rows:
            story = _story(row.given) if "blot_source" in row.given and "call" not in row.given else ()
            is_resumed = (
                row.given.get("blot_source") == LIVE and 0 < len(told) < len(story) and story[: len(told)] == told
            )
            if last and not is_resumed:
                yield last
            last, told = row, story
            self._stories.add(story)
        if last:
            yield last
