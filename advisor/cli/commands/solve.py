"""The command that solves a deal with all four hands open."""

from typing import Any

import click

from advisor import api
from advisor.cli import options
from advisor.cli.parsing import command, option
from advisor.game.cards import HAND_SIZE
from advisor.game.seats import SEATS
from advisor.language import _

_HANDS = "AT.AJ97.K.8 K8.Q8.AT7.K 97.KT.Q98.A"


def _hands(words: tuple[str, ...]) -> tuple[str, ...]:
    """A hand is one argument, unless every card is."""
    if len(words) <= SEATS or len(words) % HAND_SIZE:
        return words
    return tuple(" ".join(words[first : first + HAND_SIZE]) for first in range(0, len(words), HAND_SIZE))


@command(
    "solve",
    _("Solve a deal with all four hands open. Give them from seat 1; the fourth may be left out."),
    f"blot solve {_HANDS}",
    f"blot solve {_HANDS} --contract 12H --declarer 3",
    f'blot solve {_HANDS} --auction "12H pass pass pass" --played "KD AD"',
)
@click.argument("hands", nargs=-1)
@option("--auction", "CALLS", _('The whole auction, from seat 1, such as "10H pass pass pass".'))
@option("--played", "CARDS", _('Every card so far, in order from the first lead, such as "AC 8C".'))
@option("--contract", "BID", _("The contract, in place of an auction that you do not remember."))
@option("--declarer", "1..4", _("Who bid that contract."))
@option("--coinche", None, _("That contract was coinched."))
@option("--surcoinche", None, _("That contract was surcoinched."))
@options.rules
@options.as_json
def solve(hands: tuple[str, ...], as_json: bool, **given: Any) -> None:
    solution = api.solve(*_hands(hands), **given)
    if as_json:
        options.print_json(solution.to_dict())
        return
    from advisor.render.solved import solution_parts
    from advisor.render.terminal import show

    show(solution_parts(solution))
