"""The command that sets positions and grades the answers."""

import secrets
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from advisor import api
from advisor.answer.advice import Advice
from advisor.answer.cards import CardAdvice
from advisor.batch.plan import row_sampling
from advisor.cli import options
from advisor.cli.commands import batch
from advisor.cli.completion import offering
from advisor.cli.interrupts import Stopped, stoppable
from advisor.cli.notices import tell, tell_error
from advisor.cli.parsing import command, option
from advisor.cli.prompt import Prompt, open_prompt
from advisor.engine import Engine
from advisor.errors import InputError
from advisor.game.deal import View
from advisor.game.moves import Action
from advisor.game.rules import Rules
from advisor.game.table import Table
from advisor.language import _, quoted, say
from advisor.logs.log import Log
from advisor.logs.rows import CALL_DRILL_COLUMNS, CARD_DRILL_COLUMNS, round_row
from advisor.logs.text import Row
from advisor.notation.lines import read_line
from advisor.notation.shorthand import continued
from advisor.numbers import whole_number
from advisor.question.reading import read_card
from advisor.study.decisions import Commands, decision_of
from advisor.study.drill import DRILL_KINDS, Drill
from advisor.study.leaks import Report

_MOST_ROUNDS = 100_000


class _Examiner:
    def __init__(self, prompt: Prompt, engine: Engine, as_json: bool) -> None:
        self._prompt = prompt
        self._engine = engine
        self._as_json = as_json
        self._last: Advice | CardAdvice | None = None

    def graded(self, view: View) -> tuple[Action, Advice | CardAdvice] | None:
        """The player's choice and the answer about it, or None if they leave."""
        while (text := self._prompt.read(say("You") + "> ")) is not None:
            try:
                line = read_line(text)
                if line.kind == "quit":
                    break
                if line.kind == "calls":
                    chosen = _chosen(line.rest, view)
                    self._last = self._answer(view, chosen)
                    return chosen, self._last
                self._help(line.kind, text, view.is_bidding)
            except InputError as error:
                tell_error(error)
            except Stopped:
                tell(say("Stopped. The deal is as you left it."))
        return None

    def _answer(self, view: View, chosen: Action) -> Advice | CardAdvice:
        return stoppable(lambda progress: replace(self._engine, progress=progress).answer(view, chosen))

    def _help(self, kind: str, text: str, wants_call: bool) -> None:
        from advisor.render.study.drill import show_in_full

        if kind == "why" and self._last:
            show_in_full(self._last, self._as_json)
        elif kind in ("help", "why") and wants_call:
            tell(say('Type your call, such as 10H, +2 or pass. "why" shows the last answer in full, and "quit" ends.'))
        elif kind != "nothing" and not wants_call:
            tell(say('Type one card, such as JH. "why" shows the last answer in full, and "quit" ends.'))
        elif kind != "nothing":
            raise InputError(_('{text} is no call. Type "help" to see what you can do.', text=quoted(text.strip())))


def _chosen(text: str, view: View) -> Action:
    if view.contract:
        return read_card(text, view)
    call, *more = continued(view.auction, text).calls[len(view.auction.calls) :]
    if more:
        raise InputError(_("{text} is more than one call. Type only your own.", text=quoted(text)))
    return call


def _left_out(log: Log | None, rows: list[Row]) -> list[Row]:
    """Add rows to the log, and give back those that it could not take."""
    try:
        if log and rows:
            log.add(rows)
    except InputError as error:
        tell_error(error)
        return rows
    return []


@command(
    "drill",
    _("Practise: make calls or play cards in dealt positions, and have each one graded."),
    "blot drill",
    'blot drill --rounds 20 --where "2+ aces" --log me.csv',
    "blot drill --kind raise",
    "blot drill --kind lead",
)
@option("--rounds", "N", _("How many positions to set. Default: 10."), default="10")
@option(
    "--kind",
    "KIND",
    _("Only this kind: {kinds}. Default: any call.", kinds=", ".join(DRILL_KINDS)),
    shell_complete=offering(DRILL_KINDS),
)
@options.where
@options.log(_('Add each round to this CSV or .jsonl file, for "blot report".'))
@option("--player", "NAME", _("Your name in the log and the report."), default="")
@options.rules
@options.table
@options.bluffs
@options.sampling(
    batch.ROW_DEFAULTS, option("--seed", "N", _("The same seed gives the same deals. Default: new deals each time."))
)
@options.as_json
def drill(
    rounds: str,
    kind: str | None,
    where: str | None,
    log_path: Path | None,
    player: str,
    as_json: bool,
    **given: Unpack[api.Options],
) -> int:
    count = whole_number("rounds", rounds, 1, _MOST_ROUNDS)
    house = Rules.load(given["rules"])
    sampling = row_sampling(given)
    table = Table.load(given["table"])
    positions = Drill(house, secrets.randbits(64) if given["seed"] is None else sampling.seed, kind, where, table)
    log = Log(log_path, CARD_DRILL_COLUMNS if positions.is_of_cards else CALL_DRILL_COLUMNS) if log_path else None

    from advisor.render.study.drill import show_grade, show_position
    from advisor.render.study.report import show_report

    report = Report(house, sampling.seed, table)
    commands = Commands(given, sampling)
    waiting: list[Row] = []
    status = 0
    with open_prompt() as prompt:
        examiner = _Examiner(prompt, Engine(sampling, table, given["bluffs"], explain=True), as_json)
        for number in range(1, count + 1):
            try:
                deal = stoppable(lambda progress: positions.next_turn()).deal
            except Stopped:
                break
            except InputError as error:
                if number == 1:
                    raise
                tell_error(error)
                status = 1
                break
            show_position(number, count, view := deal.view(), as_json)
            if (graded := examiner.graded(view)) is None:
                break
            chosen, advice = graded
            waiting = _left_out(log, [*waiting, round_row(view, chosen, player)])
            report.add(player, [decision_of(advice, None, number, commands)])
            show_grade(advice, deal.hands, as_json)
    if as_json:
        options.print_json(report.to_dict())
    else:
        show_report(report)
    if log and _left_out(log, waiting):
        tell(say("These are the deals that the log should hold:"))
        tell(log.as_text(waiting).rstrip())
        return 1
    return status
