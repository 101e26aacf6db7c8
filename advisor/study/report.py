"""Grades every call and card in some files, as a batch would, and adds them up by player."""

from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from typing import NamedTuple, Unpack

from advisor.answer.advice import Advice
from advisor.api import Options
from advisor.batch.analyse import Job, answer, answers_to, card_answers
from advisor.batch.many import workers
from advisor.batch.plan import row_options, row_sampling
from advisor.engine import Engine
from advisor.errors import InputError, wrong_value
from advisor.language import Message, _
from advisor.sheets.headings import CARD_TURN
from advisor.sheets.rows import Row, cell_text
from advisor.stopping import check_stop
from advisor.study.decisions import CardDecision, Commands, Decision, decision_of
from advisor.study.leaks import Problem, Report
from advisor.study.sources import DistinctDeals, SavedDeal, Source, opened, problem_message, saved_deals
from kernels.forking import no_fork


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


def _graded_rows(job: Job, commands: Commands, file: str | None, rows: Sequence[Row]) -> list[_Outcome]:
    def outcome(row: Row) -> _Outcome:
        check_stop()
        found = _Outcome(cell_text(row.given.get("player")), [], None)
        try:
            for answers in (_call_answers, card_answers):
                found.decisions.extend(decision_of(each, file, row.line, commands) for each in answers(job, row))
        except InputError as error:
            return found._replace(problem=Problem(file, row.line, error.message))
        return found

    return list(map(outcome, rows))


def _graded_deal(engine: Engine, commands: Commands, saved: SavedDeal) -> list[_Outcome]:
    answers = (engine.answer(view, chosen) for view, chosen in saved.deal.decisions())
    return [_Outcome("", [decision_of(each, f"game {saved.game}", saved.number, commands) for each in answers], None)]


def report(
    *sources: Source | Iterable[Source],
    sheet: str | None = None,
    columns: str | Mapping[str, str] | None = None,
    scheduler: str | None = None,
    games: bool = False,
    silent: bool = False,
    notice: Callable[[Message], None] = lambda _message: None,
    **options: Unpack[Options],
) -> Report:
    """Where each player loses points. A source is a file that `blot batch` reads, a row as a mapping, or a list.

    A row with a `call` is one decision, and a row without is each call that `seat` made in `auction`, and each
    of its cards in `played`. `games` adds the saved games, and `silent` says that every row lists all announcements.
    A bad row goes to `Report.problems`, and to `notice` as it is met.
    A bad file or option raises `InputError` before any work.
    """
    with no_fork:
        from advisor.batch.run import tasks_of

    if unknown := options.keys() - Options.__annotations__.keys():
        raise TypeError(f"unknown option {min(unknown)!r}")
    if options.get("no_auction"):
        raise wrong_value("no_auction", True, _("the auction, which a call is graded in"))
    sampling = row_sampling(options)
    progress = options.get("progress")
    job = Job("call", False, row_options(options, sampling), silent=silent)
    commands = Commands(options, sampling)
    engine = Engine(replace(sampling, threads=1), job.options["table"], job.options["bluffs"])
    found = Report(job.options["rules"], sampling.seed, job.options["table"])
    saved = saved_deals() if games else []
    with ExitStack() as stack:
        sheets = opened(stack, sources, notice, sheet_name=sheet, columns=columns, to_grade=True)
        distinct = DistinctDeals(saved, [table for _file, table in sheets])
        run = stack.enter_context(workers(sampling.threads, scheduler))
        size = len(saved) + sum(table.size for _file, table in sheets)

        def count(tasks: Generator[list[_Outcome], None, None]) -> None:
            with closing(tasks):
                for player, decisions, problem in (outcome for task in tasks for outcome in task):
                    found.add(player, decisions, problem)
                    if problem:
                        notice(problem_message(problem))
                    if progress:
                        progress(found.rows / size)

        for number, (file, _table) in enumerate(sheets):
            count(run(partial(_graded_rows, job, commands, file), tasks_of(distinct.rows(number), sampling.deals)))
        count(run(partial(_graded_deal, engine, commands), distinct.saved()))
    return found
