"""Shell completion."""

from collections.abc import Callable, Iterable

import click
from click.shell_completion import CompletionItem, get_completion_class

from advisor.cli.parsing import command
from advisor.language import _


def offering(words: Iterable[str] = (), files: bool = False) -> Callable[..., list[CompletionItem]]:
    def complete(_context: click.Context, _parameter: click.Parameter, typed: str) -> list[CompletionItem]:
        found = [CompletionItem(word) for word in words if word.startswith(typed)]
        return found or [CompletionItem(typed, type="file")] * files

    return complete


@command(
    "completion",
    _("Print the script that lets a shell complete commands and options."),
    'eval "$(blot completion bash)"',
    "blot completion fish > ~/.config/fish/completions/blot.fish",
)
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(context: click.Context, shell: str) -> None:
    script = get_completion_class(shell)
    assert script
    click.echo(script(context.find_root().command, {}, "blot", "_BLOT_COMPLETE").source())
