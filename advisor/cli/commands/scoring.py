"""The commands about rules and scores, which simulate nothing."""

from typing import Any

import click

from advisor.cli import options
from advisor.cli.notices import tell
from advisor.cli.parsing import command, option
from advisor.game.rules import Rules
from advisor.game.scoring import CARD_POINTS
from advisor.game.settings import PRESET_NOTES
from advisor.language import _, say
from advisor.numbers import whole_number
from advisor.question.finished_deal import SIDES, score_deal


@command(
    "score",
    _("Score a finished deal."),
    "blot score 10H --points 116 --belote declarers",
    "blot score capot-NT --tricks all --coinched",
)
@click.argument("contract", nargs=-1, required=True)
@option("--points", "0..162", _("The declarers' card points with the last trick, when each side took a trick."))
@option("--tricks", "all|none", _("The declarers took every trick, or none."))
@option("--declarers-declarations", "N", _("The points of the declarers' counted declarations."), default="0")
@option("--defenders-declarations", "N", _("The points of the defenders' counted declarations."), default="0")
@option("--belote", "|".join(SIDES), _("The side with the king and queen of trumps."))
@option("--coinched", None, _("The contract was coinched."))
@option("--surcoinched", None, _("The contract was surcoinched."))
@options.rules
@options.as_json
def score(contract: tuple[str, ...], as_json: bool, **deal: Any) -> None:
    result = score_deal(" ".join(contract), **deal)
    if deal["points"] is not None:
        tricks = {0: "none", CARD_POINTS: "all"}.get(whole_number("points", deal["points"], 0, CARD_POINTS))
        if tricks:
            tell(say("Scored as if each side took a trick. For a capot, use --tricks {tricks}.", tricks=tricks))
    if as_json:
        options.print_json(result.to_dict())
    elif result.made:
        click.echo(say("Made: declarers {declarers}, defenders {defenders}.", **result.to_dict()))
    else:
        click.echo(say("Failed: declarers {declarers}, defenders {defenders}.", **result.to_dict()))


@command(
    "rules",
    _("List the presets, or print one set of rules as a file to edit."),
    "blot rules",
    "blot rules traditional > ours.toml",
)
@click.argument("source", metavar="[NAME|FILE]", required=False)
def rules(source: str | None) -> None:
    if source is not None:
        click.echo(Rules.load(source).to_toml(), nl=False)
        return
    for name, note in PRESET_NOTES.items():
        click.echo(f"{name:<17}{note.translated()}")
    tell(say('"blot rules NAME" prints a preset as a file to edit and give to --rules.'))
