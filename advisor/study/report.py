"""Grades every call in some files, as a batch would, and adds them up by player."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack, closing
from functools import partial
from typing import Unpack

from advisor.api import Options
from advisor.batch.analyse import Job, answer, answers_to
from advisor.batch.many import workers
from advisor.batch.plan import row_options, row_sampling
from advisor.batch.rows import Row, cell_text
from advisor.errors import InputError, wrong_value
from advisor.language import Message, _
from advisor.study.decisions import Decision, shared_options
from advisor.study.leaks import Problem, Report
from advisor.study.sources import Source, opened, problem_message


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
    from advisor.batch.run import tasks_of

    if unknown := options.keys() - Options.__annotations__.keys():
        raise TypeError(f"unknown option {min(unknown)!r}")
    if options.get("no_auction"):
        raise wrong_value("no_auction", True, _("the auction, which a call is graded in"))
    sampling, progress = row_sampling(options), options.get("progress")
    job = Job("call", False, row_options(options, sampling))
    grade = partial(_graded, job, shared_options(options, sampling))
    found = Report(job.options["rules"], sampling.seed, job.options["table"])
    with ExitStack() as stack:
        tables = opened(stack, sources, notice, sheet=sheet, columns=columns, to_grade=True)
        run, size = (
            stack.enter_context(workers(sampling.threads, scheduler)),
            sum(table.size for _file, table in tables),
        )
        for file, table in tables:
            with closing(run(partial(grade, file), tasks_of(table.rows(), sampling.deals))) as tasks:
                for outcome in (outcome for task in tasks for outcome in task):
                    if isinstance(outcome, Problem):
                        found.add_problem(outcome)
                        notice(problem_message(outcome))
                    else:
                        found.add(*outcome)
                    if progress:
                        progress(found.rows / size)
    return found
