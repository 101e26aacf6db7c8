"""The options that several commands share."""

import json
import sys
from pathlib import Path

import click

from advisor.cli.completion import offering
from advisor.cli.parsing import Decorator, option, stacked
from advisor.errors import InputError
from advisor.game.seats import PLAYERS
from advisor.game.settings import PRESETS
from advisor.game.table import TABLES
from advisor.language import Message, _
from advisor.question.sampling import DEFAULT_DEALS, DEFAULT_ERROR, QUICK_ERROR

rules = option(
    "--rules",
    "NAME|FILE",
    _("A preset or a rules file. Default: BLOT_RULES, or else club."),
    shell_complete=offering(PRESETS, files=True),
)
table = option(
    "--table",
    "NAME|FILE",
    _("How the others bid: mixed, quiet, bold or a table file. Default: BLOT_TABLE, or else mixed."),
    shell_complete=offering(TABLES, files=True),
)
as_json = option("--json", None, _("Print JSON, for programs."), "as_json")
details = option("--details", None, _("Show all the reasons and tables."))
every_level = option("--all", None, _("As --details, with every level and every call that was tried."), "every_level")
plot = option(
    "--plot", "FILE", _("Draw the answer to a PNG, SVG or PDF file."), type=click.Path(path_type=Path, readable=False)
)
match_score = option("--match-score", "US:THEM", _("The score of the match: go by the chance of winning it."))
bluffs = option("--bluffs", None, _("Let a trap or a bluff be the best call, and grade other calls against it."))
where = option("--where", "CARDS", _('Deal only hands like this: cards or conditions, such as "JH, 4+ hearts".'))
sheet = option("--sheet", "NAME|N", _("The sheet to read. Default: the first visible one with a header."))
columns = option(
    "--columns", "TEXT", _('What is where, by letter or by heading, as in "hand=B, auction=C:F, call=My bid".')
)
scheduler = option("--scheduler", "ADDRESS", _("Run on this Dask cluster."))

others = stacked(
    option("--partner", "CARDS", _('What your partner holds: cards or conditions, such as "JH, 2+ aces".')),
    option("--left", "CARDS", _("Likewise for the opponent who speaks after you.")),
    option("--right", "CARDS", _("Likewise for the opponent who speaks before you.")),
)
situation = stacked(
    option("--seat", "1..4", _("Your place in the order of speaking. Default: 1, or what --auction implies.")),
    option("--auction", "CALLS", _('The calls so far, from seat 1, such as "8S pass 9S".')),
    match_score,
    option("--no-auction", None, _("Leave the auction out, and price contracts on uniform deals.")),
    others,
    rules,
    table,
    bluffs,
)

silence = option(
    "--silent/--no-silent",
    None,
    _("One who has played a card announced only what you give. Use --no-silent if you did not hear."),
    default=None,
)
silence_in_files = option("--silent/--no-silent", None, _("In every row, the others announced only what it gives."))
saved_games = option("--games", None, _("Read the saved games too."))

card_play = stacked(
    option("--played", "CARDS", _('Every card so far, in order from the first lead, such as "AC 8C".')),
    option("--contract", "BID", _("The contract, in place of an auction that you do not remember.")),
    option(
        "--declarer",
        "|".join(PLAYERS),
        _("Who bid that contract."),
        shell_complete=offering(tuple(PLAYERS)),
    ),
    option("--coinche", None, _("That contract was coinched.")),
    option("--surcoinche", None, _("That contract was surcoinched.")),
    silence,
)

seed = option("--seed", "N", _("The same seed gives the same answer. Default: 0."))
threads = option("--threads", "N", _("Default: every core available."))


def log(text: Message) -> Decorator:
    return option("--log", "FILE", text, "log_path", type=click.Path(path_type=Path, readable=False))


def sampling(defaults: Message, seed: Decorator = seed) -> Decorator:
    return stacked(
        option("--deals", "N", _("Play exactly N deals. Default: {defaults}.", defaults=defaults)),
        option("--error", "E", _("Stop once the five best rows have a standard error of at most E.")),
        seed,
        threads,
    )


question_sampling = stacked(
    sampling(_("up to {deals}, to an error of {error}", deals=DEFAULT_DEALS, error=DEFAULT_ERROR)),
    option("--quick", None, _("Stop as early as a batch does, at an error of {error}.", error=QUICK_ERROR)),
)


def require_sources(files: tuple[str, ...], games: bool) -> None:
    if not (files or games):
        raise InputError(_("Name a file, or give --games to read the saved games."))


def print_json(document: object, one_line: bool = False) -> None:
    """The same bytes on every system, whatever its encoding and line ends."""
    sys.stdout.flush()
    text = json.dumps(document, indent=None if one_line else 2, ensure_ascii=False) + "\n"
    sys.stdout.buffer.write(text.encode("utf-8", "backslashreplace"))  # which is how JSON spells half an emoji
    sys.stdout.buffer.flush()
