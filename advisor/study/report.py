"""Grades every call in some files, as a batch would, and adds them up by player."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from functools import partial
from typing import Any, TypeAlias, Unpack

from advisor.api import Options
from advisor.batch.analyse import Job, answer, answers_to
from advisor.batch.columns import read_columns
from advisor.batch.many import given_in, workers
from advisor.batch.plan import row_options, row_sampling
from advisor.batch.rows import Row, Table, cell_text
from advisor.errors import InputError, wrong_value
from advisor.language import Message, _, quoted
from advisor.study.decisions import Decision, shared_options
from advisor.study.leaks import Problem, Report

Path: TypeAlias = str | os.PathLike[str]
Source: TypeAlias = Path | Mapping[str, Any]


def _decisions(job: Job, command_options: str, file: str | None, row: Row) -> list[Decision]:
    if row.problem:
        raise InputError(row.problem)
    if "call" in row.given or ("turn" in row.given and "auction" in row.given):
        answers = [answer(row.given, job.options)]
    elif all(name in row.given or job.options[name] for name in ("seat", "auction")):
        answers = answers_to(job, row)
    else:
        raise InputError(_('There is no call to grade. Fill in "call", or both "seat" and "auction".'))
    return [Decision.of(advice, file, row.line, command_options) for advice in answers]


def _graded(
    job: Job, command_options: str, file: str | None, rows: Sequence[Row]
) -> list[tuple[str, list[Decision]] | Problem]:
    def outcome(row: Row) -> tuple[str, list[Decision]] | Problem:
        try:
            return cell_text(row.given.get("player")), _decisions(job, command_options, file, row)
        except InputError as error:
            return Problem(file, row.line, error.message)

    return list(map(outcome, rows))


def _table_of(items: Sequence[Mapping[str, Any]], columns: Mapping[str, str] | None) -> Table:
    def rows() -> Iterator[Row]:
        for line, item in enumerate(items, 1):
            try:
                yield Row(line, {}, given=given_in(item, columns=columns))
            except InputError as error:
                yield Row(line, {}, error.message)

    return Table([], len(items), rows)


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


def _located(problem: Problem) -> Message:
    terms = {"line": problem.line, "problem": problem.problem}
    return _("{file}, line {line}: {problem}", file=quoted(problem.file), **terms)


def report(
    *sources: Source | Iterable[Source],
    sheet: str | None = None,
    columns: str | Mapping[str, str] | None = None,
    scheduler: str | None = None,
    notice: Callable[[Message], None] = lambda _message: None,
    **options: Unpack[Options],
) -> Report:
    """Where each player loses points. A source is a file that `blot batch` reads, a row as a mapping, or a list.

    A row with a `call` is one decision, and a row without is each call that `seat` made in `auction`. A bad row
    goes to `Report.problems`, and to `notice` as it is met. A bad file or option raises `InputError` before any work.
    """
    from advisor.batch.readers.source import open_table
    from advisor.batch.run import tasks_of

    if unknown := options.keys() - Options.__annotations__.keys():
        raise TypeError(f"unknown option {min(unknown)!r}")
    if options.get("no_auction"):
        raise wrong_value("no_auction", True, _("the auction, which a call is graded in"))
    sampling, (files, items), progress = row_sampling(options), _sources(sources), options.get("progress")
    job = Job("call", False, row_options(options, sampling))
    grade = partial(_graded, job, shared_options(options, sampling))
    found = Report(job.options["rules"], sampling.seed)
    with ExitStack() as stack:
        tables: list[tuple[str | None, Table]] = [
            (file, stack.enter_context(open_table(file, sheet, columns=columns, names_player=True))) for file in files
        ]
        tables.append((None, _table_of(items, read_columns(columns))))
        run, size = (
            stack.enter_context(workers(sampling.threads, scheduler)),
            sum(table.size for _file, table in tables),
        )
        for file, table in tables:
            for message in table.notices:
                notice(_("{place}: {problem}", place=quoted(file), problem=message))
            with closing(run(partial(grade, file), tasks_of(table.rows(), sampling.deals))) as tasks:
                for outcome in (outcome for task in tasks for outcome in task):
                    if isinstance(outcome, Problem):
                        found.add_problem(outcome)
                        notice(_located(outcome))
                    else:
                        found.add(*outcome)
                    if progress:
                        progress(found.rows / size)
    return found
