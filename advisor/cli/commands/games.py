"""The commands about saved games."""

import click

from advisor.cli import options
from advisor.cli.completion import offering
from advisor.cli.notices import tell
from advisor.cli.parsing import Group, command, option
from advisor.language import _, counted, say
from advisor.saved.games import Games

_FORMATS = ("csv", "jsonl", "xlsx")


@command(
    "export",
    _("Write saved games as a log: those that you name, or all."),
    "blot games export -o all.csv",
    "blot games export 3 4 -o friday.xlsx",
)
@click.argument("ids", metavar="[ID]...", nargs=-1)
@option("--output", "FILE", _("Write here, not to standard output."), "-o", shell_complete=offering(files=True))
@option(
    "--format", "|".join(_FORMATS), _("Default: by the name of -o."), "output_format", shell_complete=offering(_FORMATS)
)
@option("--force", None, _("Overwrite the output."))
def export(ids: tuple[str, ...], output: str | None, output_format: str | None, force: bool) -> None:
    from advisor.saved.export import export_games

    count = export_games(Games(), ids, output, output_format, force)
    tell(counted("{n} deal was written.", "{n} deals were written.", count).translated())


@command("delete", _("Delete saved games."), "blot games delete 3 4")
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
def delete(ids: tuple[str, ...]) -> None:
    Games().delete(ids)
    tell(counted("{n} game was deleted.", "{n} games were deleted.", len(set(ids))).translated())


@click.group(
    cls=Group,
    commands=[export, delete],
    invoke_without_command=True,
    text=_("List the saved games, the newest first."),
    examples=("blot games", "blot games export -o all.csv", "blot live --resume 3"),
)
@options.as_json
def games(as_json: bool) -> None:
    if click.get_current_context().invoked_subcommand:
        return
    from advisor.render.games import show_games

    saved = list(Games())
    if as_json:
        options.print_json([each.to_dict() for each in saved])
    elif saved:
        show_games(saved)
    else:
        tell(say('No game is saved yet. "blot live" saves each one that it follows.'))
