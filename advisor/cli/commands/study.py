"""The commands that find a player's leaks, and make a crib sheet."""

import sys
from pathlib import Path
from typing import Any

import click

from advisor.cli import options
from advisor.cli.commands import batch
from advisor.cli.completion import offering
from advisor.cli.notices import progress, tell
from advisor.cli.parsing import command, option
from advisor.errors import InputError
from advisor.language import _, counted, say
from advisor.render.pictures.plot import check_plot_path, save_report_plot
from advisor.study.guide import DEALS_A_LINE
from advisor.study.guide import guide as make_guide
from advisor.study.report import report as make_report


@command(
    "report",
    _("Show where each player loses points, from files of their calls and cards."),
    "blot report me.csv",
    "blot report --games",
    "blot report evening.xlsx me.csv --plot leaks.png",
)
@click.argument("files", nargs=-1, shell_complete=offering(files=True))
@options.saved_games
@options.silence_in_files
@options.sheet
@options.columns
@options.scheduler
@options.rules
@options.table
@options.bluffs
@options.sampling(batch.ROW_DEFAULTS)
@options.as_json
@options.plot
def report(files: tuple[str, ...], as_json: bool, plot: Path | None, **given: Any) -> int:
    options.require_sources(files, given["games"])
    if plot:
        check_plot_path(plot)
    with progress(say("Hands")) as show:
        found = make_report(files, progress=show, notice=lambda message: tell(message.translated()), **given)
    if as_json:
        options.print_json(found.to_dict())
    else:
        from advisor.render.study.report import show_report

        show_report(found)
    if found.failed:
        done = counted("{n} row", "{n} rows", found.rows - found.failed)
        tell(say("{rows} done, {failed} failed.", rows=done, failed=found.failed))
    if plot and any(player.calls for player in found.players):
        save_report_plot(found, plot)
    return int(found.failed > 0)


@command(
    "guide",
    _("Make a one-page crib sheet for the rules in force, by simulation."),
    "blot guide",
    "blot guide --rules traditional --markdown",
)
@options.rules
@options.table
@option("--deals", "N", _("Play up to N deals for each line. Default: {deals}.", deals=DEALS_A_LINE))
@option("--error", "E", _("Stop a line once its loss has a standard error of at most E."))
@options.seed
@options.threads
@options.as_json
@option("--markdown", None, _("Print Markdown, for a page to keep."))
@option("--all", None, _("Add to each call its safe level and its loss."), "in_full")
def guide(as_json: bool, markdown: bool, in_full: bool, **given: Any) -> None:
    if as_json and markdown:
        raise InputError(_("Give either --json or --markdown."))
    with progress(say("Playing deals")) as show:
        found = make_guide(progress=show, **given)
    if as_json:
        options.print_json(found.to_dict())
        return
    from advisor.render.study.guide import guide_markdown, show_guide

    if markdown:
        sys.stdout.write(guide_markdown(found, in_full))
    else:
        show_guide(found, in_full)
