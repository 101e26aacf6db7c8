"""Another version of the advisor as a player, in an interpreter of its own."""

import json
import os
import subprocess
import tempfile
from dataclasses import dataclass
from functools import cache

import click

from advisor.game.deal import View
from advisor.game.facts import NO_DECLARATIONS
from advisor.game.moves import Action
from advisor.game.seats import OTHERS, name_of, seat_of
from advisor.players.advised import action_named, forced_action

RELEASE_VARIABLE = "BLOT_RELEASE_PYTHON"

_SERVE = """
import json, sys, advisor
for line in sys.stdin:
    question = json.loads(line)
    print((advisor.play if "played" in question else advisor.advise)(**question).best, flush=True)
"""


@cache
def _server() -> subprocess.Popen[str]:
    if not (python := os.environ.get(RELEASE_VARIABLE)):
        raise click.ClickException(f"Set {RELEASE_VARIABLE} to the interpreter of an environment with that release.")
    # Isolated, and away from the checkout, so that it imports its own `advisor`.
    command = [python, "-I", "-c", _SERVE]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, cwd=tempfile.gettempdir())


def _said_of(view: View, seat: int) -> str | None:
    """Silence is spelled out, since a release may not take it for granted."""
    is_silent = view.tricks and view.tricks.played_by[seat] and seat in view.without_declarations
    return ", ".join(filter(None, [str(view.described(seat)), str(NO_DECLARATIONS) if is_silent else ""])) or None


def question_about(view: View) -> dict[str, object]:
    """The view, as the documented options of `advise` or `play`."""
    question: dict[str, object] = {
        "hand": str(view.hand),
        "seat": view.seat + 1,
        "rules": view.rules.to_dict(),
        "match_score": view.match_score,
        **{other: _said_of(view, seat_of(other, view.seat)) for other in OTHERS},
    }
    if stated := view.stated:
        question["contract"] = str(stated.bid)
        question["declarer"] = name_of(stated.declarer, view.seat)
        if stated.doubling:
            question[stated.doubling.name.lower().removesuffix("d")] = True
    else:
        question["auction"] = " ".join(map(str, view.auction.calls))
    if view.contract:
        question["played"] = " ".join(map(str, view.played))
    return question


@dataclass(frozen=True)
class Release:
    """Both bids and plays."""

    seed: int
    deals: int  # for each decision

    def choose(self, view: View) -> Action:
        if not view.has_choice:
            return forced_action(view)
        server = _server()
        assert server.stdin
        assert server.stdout
        question = question_about(view) | {"deals": self.deals, "seed": self.seed, "threads": 1}
        print(json.dumps(question), file=server.stdin, flush=True)
        if not (answer := server.stdout.readline().strip()):
            raise click.ClickException(f"The release gave no answer to {question}")
        return action_named(answer, view)
