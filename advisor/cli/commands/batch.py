"""The command for files of hands."""

import sys
from functools import partial
from typing import Unpack

import click

from advisor.api import Options
from advisor.batch.plan import BY, FORMATS, Plan
from advisor.cli import options
from advisor.cli.completion import offering
from advisor.cli.notices import progress, tell
from advisor.cli.parsing import command, option
from advisor.language import _, say
from advisor.question.sampling import QUICK_DEALS, QUICK_ERROR

ROW_DEFAULTS = _("up to {deals}, to an error of {error}", deals=QUICK_DEALS, error=QUICK_ERROR)


@command(
    "batch",
    _("Analyse a file of hands: text, CSV, TSV, JSON or a workbook."),
    "blot batch hands.csv -o advice.csv",
    "blot batch evening.xlsx --by call -o graded.xlsx",
    "blot batch --random 100000 --no-auction -o many.jsonl --resume",
    'blot batch --random 1000 --where "JH, 4+ hearts" --features -o hearts.csv',
)
@click.argument("file", required=False, shell_complete=offering(files=True))
@option("--output", "FILE", _("Write here, not to standard output."), "-o", shell_complete=offering(files=True))
@option(
    "--format", "|".join(FORMATS), _("Default: by the name of -o."), "output_format", shell_complete=offering(FORMATS)
)
@option("--by", "|".join(BY), _("What gets a row of its own. Default: hand."), shell_complete=offering(BY))
@options.sheet
@options.columns
@option("--random", "N", _("Analyse N random hands in place of a file."))
@options.where
@option("--features", None, _("Add columns to group hands by: lengths, jacks, nines, aces and declarations."))
@option("--force", None, _("Overwrite the output."))
@option("--resume", None, _("Go on with an unfinished output, or start it."))
@options.scheduler
@options.silence_in_files
@options.situation
@options.sampling(ROW_DEFAULTS)
def batch(
    file: str | None,
    sheet: str | None,
    columns: str | None,
    random: str | None,
    where: str | None,
    features: bool,
    silent: bool,
    output: str | None,
    output_format: str | None,
    by: str | None,
    force: bool,
    resume: bool,
    scheduler: str | None,
    **for_rows: Unpack[Options],
) -> int:
    plan = Plan.read(
        for_rows,
        file=file,
        sheet=sheet,
        columns=columns,
        random=random,
        where=where,
        features=features,
        silent=silent,
        output=output,
        output_format=output_format,
        by=by,
        force=force,
        resume=resume,
        scheduler=scheduler,
    )

    from advisor.batch.run import Callbacks, run_batch
    from advisor.render.batch import Screen, summary_lines

    with progress(say("Hands"), hidden=not plan.output and sys.stdout.isatty()) as report:
        summary = run_batch(plan, Callbacks(lambda notice: tell(notice.translated()), report, partial(Screen, plan.by)))
    for line in summary_lines(summary, plan.by):
        tell(line)
    return int(summary.failed > 0)
