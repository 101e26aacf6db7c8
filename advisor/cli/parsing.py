"""Click's classes, taught about hands that start with a dash and about our languages."""

import re
from collections.abc import Callable
from typing import Any, TypeAlias

import click

from advisor.language import Message, _, say

Decorator: TypeAlias = Callable[[Any], Any]

# A void in spades, as in -.AJ97.AK.T8. No option looks like this.
_DASHED_HAND = re.compile(r"-+[^\w-]")


class Option(click.Option):
    def __init__(self, *args: Any, text: Message, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._text = text
        self.help = str(text)

    def get_help_record(self, ctx: click.Context) -> tuple[str, str] | None:
        self.help = self._text.translated()
        return super().get_help_record(ctx)


def option(name: str, metavar: str | None, text: Message, *more_names: str, **kwargs: Any) -> Decorator:
    """An option, or without a metavar a flag. Values stay text: the API checks them, in its own words."""
    if metavar is None or "flag_value" in kwargs:  # with that, the value may be left out
        kwargs["is_flag"] = metavar is None
    return click.option(name, *more_names, cls=Option, text=text, metavar=metavar, **kwargs)


def stacked(*decorators: Decorator) -> Decorator:
    def apply(function: Any) -> Any:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return apply


class Command(click.Command):
    def __init__(self, *args: Any, text: Message, examples: tuple[str, ...], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._text = text
        self._examples = examples
        # Only declared here: `chosen_language` has read it already.
        about = _("The language of the output. Default: BLOT_LANG, or the locale's.")
        self.params.append(Option(["--lang"], text=about, metavar="en|hy|ru", expose_value=False))

    def get_help_option(self, ctx: click.Context) -> click.Option | None:
        if found := super().get_help_option(ctx):
            found.help = say("Show this message and exit.")
        return found

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(ctx, [f" {word}" if _DASHED_HAND.match(word) else word for word in args])

    def get_short_help_str(self, limit: int = 45) -> str:
        return self._text.translated().partition("\n")[0]

    def format_help_text(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        self.help = self._text.translated()
        super().format_help_text(ctx, formatter)

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section(say("Examples")):
            for example in self._examples:
                formatter.write(f"  {example}\n")


class Group(Command, click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        needs_help = not (args or ctx.resilient_parsing or self.invoke_without_command)
        return click.Group.parse_args(self, ctx, ["--help"] if needs_help else args)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


def command(name: str, text: Message, *examples: str) -> Decorator:
    return click.command(name, cls=Command, text=text, examples=examples)
