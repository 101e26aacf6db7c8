"""The commands about who sits at the table."""

from contextlib import nullcontext
from pathlib import Path
from typing import Any

import click

from advisor.batch.writers.output import open_output
from advisor.cli import options
from advisor.cli.completion import offering
from advisor.cli.notices import progress, tell
from advisor.cli.parsing import command, option
from advisor.game.table import TABLE_NOTES, TABLES, Table
from advisor.language import _, counted, printable, say
from advisor.study.learn import DEALS_AN_AUCTION
from advisor.study.learn import learn as learn_table


@command(
    "learn",
    _("Learn how your partner and opponents bid, from the auctions in a log."),
    "blot learn evening.csv -o ours.toml",
    "blot advise AT.AJ97.K.8 --table ours.toml",
)
@click.argument("files", nargs=-1, shell_complete=offering(files=True))
@options.saved_games
@option("--output", "FILE", _("Write the table to this file, for --table."), "-o", shell_complete=offering(files=True))
@option("--force", None, _("Overwrite the output."))
@options.sheet
@options.columns
@options.rules
@option(
    "--table",
    "NAME|FILE",
    _("The table to start from. Default: mixed."),
    shell_complete=offering(TABLES, files=True),
)
@option("--deals", "N", _("Deal N hands to fit each auction. Default: {deals}.", deals=DEALS_AN_AUCTION))
@option("--error", "E", _("Go on until a step moves no habit by more than E."))
@options.seed
@options.threads
@options.as_json
def learn(files: tuple[str, ...], output: str | None, force: bool, as_json: bool, **given: Any) -> int:
    from advisor.render.study.learned import show_learned

    options.require_sources(files, given["games"])
    # The table that it starts from may be brought up to date in place.
    inputs = [*files, *filter(None, [given["rules"]])]
    path = None if output in (None, "-") else Path(str(output))
    opening = (
        open_output(path, inputs, "force" if force else "refuse", None, only_whole=True) if path else nullcontext()
    )
    with opening as file, progress(say("Auctions")) as show:
        learned = learn_table(files, progress=show, notice=lambda message: tell(message.translated()), **given)
        if file:
            file.write(learned.to_toml().encode())
    if as_json:
        options.print_json(learned.summary())
    else:
        show_learned(learned, stderr=output == "-")
        if output == "-":
            click.echo(learned.to_toml(), nl=False)
        elif output:
            tell(say("Give --table {name} to be advised for this table.", name=printable(output)))
        else:
            tell(say("Add -o FILE to keep this table."))
    if learned.failed:
        tell(say("Could not read {rows}.", rows=counted("{n} row", "{n} rows", learned.failed)))
    return int(learned.failed > 0)


@command(
    "table",
    _("List the tables, or print one as a file to edit."),
    "blot table",
    "blot table quiet > ours.toml",
)
@click.argument("source", metavar="[NAME|FILE]", required=False, shell_complete=offering(TABLES, files=True))
def table(source: str | None) -> None:
    if source is not None:
        click.echo(Table.load(source).to_toml(), nl=False)
        return
    for name, note in TABLE_NOTES.items():
        click.echo(f"{name:<7}{note.translated()}")
    tell(say('"blot table NAME" prints one as a file to edit and give to --table.'))
