"""Grades every call and card in some files, as a batch would, and adds them up by player."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack, closing
from functools import partial
from typing import NamedTuple, Unpack

from advisor.answer.advice import Advice
from advisor.api import Options
from advisor.batch.analyse import Job, answer, answers_to, card_answers
from advisor.batch.many import workers
from advisor.batch.plan import row_options, row_sampling
from advisor.errors import InputError, wrong_value
from advisor.language import Message, _
from advisor.sheets.headings import CARD_TURN
from advisor.sheets.rows import Row, cell_text
from advisor.stopping import check_stop
from advisor.study.decisions import CardDecision, Decision, shared_options
from advisor.study.leaks import Problem, Report
from advisor.study.sources import Source, opened, problem_message


class _Outcome(NamedTuple):
    """The grades of one row. A slip in its cards is a problem, and leaves its calls graded."""

    player: str
    decisions: list[Decision | CardDecision]
    problem: Problem | None


def _call_answers(job: Job, row: Row) -> list[Advice]:
    if row.problem:
        raise InputError(row.problem)
    if CARD_TURN in row.given and "played" in row.given:
        return []
    if "call" in row.given or ("turn" in row.given and "auction" in row.given):
        return [answer(row.given, job.options)]
    if all(name in row.given or job.options[name] for name in ("seat", "auction")):
        return answers_to(job, row)
    raise InputError(_('There is no call to grade. Fill in "call", or both "seat" and "auction".'))


def _graded(job: Job, for_calls: str, for_cards: str, file: str | None, rows: Sequence[Row]) -> list[_Outcome]:
    """`for_calls` and `for_cards` are from `shared_options`."""

    def outcome(row: Row) -> _Outcome:
        check_stop()
        found = _Outcome(cell_text(row.given.get("player")), [], None)
        try:
            found.decisions.extend(Decision.of(each, file, row.line, for_calls) for each in _call_answers(job, row))
            found.decisions.extend(CardDecision.of(each, file, row.line, for_cards) for each in card_answers(job, row))
        except InputError as error:
            return found._replace(problem=Problem(file, row.line, error.message))
        return found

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

    A row with a `call` is one decision, and a row without is each call that `seat` made in `auction`, and each
    of its cards in `played`. A bad row
    goes to `Report.problems`, and to `notice` as it is met. A bad file or option raises `InputError` before any work.
    """
    from advisor.batch.run import tasks_of

    if unknown := options.keys() - Options.__annotations__.keys():
        raise TypeError(f"unknown option {min(unknown)!r}")
    if options.get("no_auction"):
        raise wrong_value("no_auction", True, _("the auction, which a call is graded in"))
    sampling, progress = row_sampling(options), options.get("progress")
    job = Job("call", False, row_options(options, sampling))
    grade = partial(
        _graded, job, shared_options(options, sampling), shared_options({**options, "bluffs": False}, sampling)
    )
    found = Report(job.options["rules"], sampling.seed, job.options["table"])
    with ExitStack() as stack:
        sheets = opened(stack, sources, notice, sheet_name=sheet, columns=columns, to_grade=True)
        run, size = (
            stack.enter_context(workers(sampling.threads, scheduler)),
            sum(table.size for _file, table in sheets),
        )
        for file, table in sheets:
            with closing(run(partial(grade, file), tasks_of(table.rows(), sampling.deals))) as tasks:
                for player, decisions, problem in (outcome for task in tasks for outcome in task):
                    found.add(player, decisions, problem)
                    if problem:
                        notice(problem_message(problem))
                    if progress:
                        progress(found.rows / size)
    return found
