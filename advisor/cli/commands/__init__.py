"""The tree of commands."""

from collections.abc import Iterator, Mapping
from importlib import import_module

import click

from advisor.cli.parsing import Group, Option
from advisor.language import _
from advisor.version import __version__

# Each command's module within `advisor.cli`, in the order of the help.
_MODULES = {
    "serve": "commands.serve",
    "advise": "commands.questions",
    "ask": "commands.questions",
    "play": "commands.questions",
    "live": "commands.live",
    "games": "commands.games",
    "review": "commands.questions",
    "solve": "commands.solve",
    "batch": "commands.batch",
    "drill": "commands.drill",
    "report": "commands.study",
    "guide": "commands.study",
    "learn": "commands.tables",
    "table": "commands.tables",
    "score": "commands.scoring",
    "rules": "commands.scoring",
    "bench": "commands.bench",
    "completion": "completion",
}


class _Commands(Mapping[str, click.Command]):
    """Imports a command only when it is wanted, so that none waits for what the others need."""

    def __getitem__(self, name: str) -> click.Command:
        command: click.Command = getattr(import_module(f"advisor.cli.{_MODULES[name]}"), name)
        return command

    def __iter__(self) -> Iterator[str]:
        return iter(_MODULES)

    def __len__(self) -> int:
        return len(_MODULES)


@click.group(
    cls=Group,
    commands=_Commands(),
    text=_("An advisor for Bazar Blot. It deals the unseen cards at random and plays them out."),
    examples=('blot ask "10 hearts" JH 9H AH 7H AS 10S KD 8C', "blot advise --help"),
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 80},
)
@click.version_option(__version__, message="blot-advisor %(version)s", cls=Option, text=_("Show the version and exit."))
def blot() -> None:
    pass
