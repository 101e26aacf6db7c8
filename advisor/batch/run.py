"""A whole batch, from its options to its summary."""

import codecs
import hashlib
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

from advisor.batch.analyse import Job, analyse
from advisor.batch.many import workers
from advisor.batch.plan import Plan
from advisor.batch.random_hands import dealer_for, random_sheet
from advisor.batch.records import CARD_COLUMNS, answer_columns
from advisor.batch.resume import skip_finished
from advisor.batch.summary import Summary
from advisor.batch.writers.formats import Columns, LineWriter, Writer, csv_line
from advisor.batch.writers.output import open_output
from advisor.language import Message, _
from advisor.sheets.given import own_answers
from advisor.sheets.headings import LATER_COLUMNS
from advisor.sheets.readers.source import open_sheet
from advisor.sheets.rows import Row, Sheet
from advisor.version import build_name
from kernels.forking import no_fork

# Rows go to a thread or a worker in tasks of about this many deals.
_TASK_DEALS = 40_000
_MOST_TASK_ROWS = 32


@dataclass(frozen=True)
class Callbacks:
    """How a batch reports to its caller."""

    notice: Callable[[Message], None]
    progress: Callable[[float], None]
    screen: Callable[[], Writer]  # for the format "table"


def _identity(plan: Plan) -> dict[str, Any]:
    """All that the bytes of the output depend on."""
    if isinstance(plan.source, int):
        source = f"{plan.source} random hands"
    else:
        with Path(plan.source).open("rb") as file:
            source = hashlib.file_digest(file, "sha256").hexdigest()
    options = {**plan.options, "rules": plan.rules.to_dict(), "table": plan.options["table"].to_json()}
    run = {"version": build_name(), "input": source, "sheet": plan.sheet, "by": plan.by, "output_format": plan.format}
    rows = {"where": plan.where and str(plan.where), "features": plan.features, "columns": plan.columns}
    return run | rows | {"silent": plan.silent} | options


def _columns(plan: Plan, sheet: Sheet, callbacks: Callbacks) -> Columns:
    answers = answer_columns(plan.by, plan.rules, plan.features)
    # A user's own "kind" or "grade" is kept, under another heading.
    kept = {name for name in sheet.columns if name.casefold() in (*LATER_COLUMNS, *CARD_COLUMNS)} - own_answers(
        sheet.columns
    )
    replaced = [name for name in sheet.columns if name.casefold() in answers and name not in kept]
    if replaced and plan.format in ("csv", "xlsx"):
        callbacks.notice(_("These columns of the input are replaced: {names}.", names=", ".join(replaced)))
    columns = Columns([name for name in sheet.columns if name not in replaced], answers)
    for name in filter(kept.__contains__, columns.carried):
        if columns.heading(name) != name and plan.format in ("csv", "xlsx"):
            callbacks.notice(_("The column {name} is kept as {heading}.", name=name, heading=columns.heading(name)))
    return columns


def _start(file: BinaryIO, header: bytes, resuming: bool) -> None:
    """Move past the header, writing it unless it is there."""
    if resuming:
        if file.read(len(header)) == header:
            return
        file.seek(0)
        file.truncate()
    file.write(header)


def _writer(output_format: str, file: BinaryIO, columns: Columns, on_terminal: bool, callbacks: Callbacks) -> Writer:
    if output_format == "table":
        return callbacks.screen()
    if output_format == "xlsx":
        with no_fork:
            from advisor.batch.writers.workbook import WorkbookWriter

        return WorkbookWriter(file, columns)
    return LineWriter(file, columns if output_format == "csv" else None, on_terminal)


def tasks_of(rows: Iterator[Row], deals: int) -> Iterator[list[Row]]:
    size = max(1, min(_TASK_DEALS // deals, _MOST_TASK_ROWS))
    while task := list(islice(rows, size)):
        yield task


def run_batch(plan: Plan, callbacks: Callbacks) -> Summary:
    job = Job(plan.by, plan.format == "jsonl", plan.options, plan.features, plan.silent)
    summary = Summary()
    with ExitStack() as stack:
        if isinstance(plan.source, int):
            sheet = random_sheet(plan.source, plan.sampling.seed, dealer_for(plan.where, plan.rules))
        else:
            sheet = stack.enter_context(
                open_sheet(plan.source, plan.sheet, plan.options["no_auction"], columns=plan.columns)
            )
        for notice in sheet.notices:
            callbacks.notice(notice)
        columns = _columns(plan, sheet, callbacks)
        rows = sheet.rows()
        run = stack.enter_context(workers(plan.sampling.threads, plan.scheduler))
        file: BinaryIO = sys.stdout.buffer
        if plan.output:
            identity = _identity(plan) if plan.can_resume else None
            file = stack.enter_context(
                open_output(plan.output, plan.inputs, plan.existing, identity, plan.format == "xlsx")
            )
        on_terminal = (file if plan.output else sys.stdout).isatty()
        csv_columns = columns if plan.format == "csv" else None
        resuming = plan.existing == "resume"
        if csv_columns:
            _start(file, codecs.BOM_UTF8 * bool(plan.output) + csv_line(columns.names, on_terminal), resuming)
        if resuming:
            rows = skip_finished(file, csv_columns, job, rows, summary)
        writer = _writer(plan.format, file, columns, on_terminal, callbacks)
        for task in stack.enter_context(closing(run(partial(analyse, job), tasks_of(rows, plan.sampling.deals)))):
            for row, records in task:
                writer.write(row, records)
                summary.add(row, records)
            callbacks.progress(summary.rows / sheet.size)
        writer.close()
    return summary
