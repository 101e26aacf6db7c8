"""The command that sets positions and grades the answers."""

import secrets
from collections.abc import Callable
from functools import partial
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
from advisor.cli.saving import save, save_at_last
from advisor.errors import InputError
from advisor.game.rules import Rules
from advisor.game.seats import OTHERS
from advisor.game.table import Table
from advisor.language import _, quoted, say
from advisor.live.log import LaterColumns, Log, Row
from advisor.notation.lines import read_line
from advisor.notation.shorthand import continued
from advisor.numbers import whole_number
from advisor.question.card_play import CardPlay
from advisor.question.sampling import Sampling
from advisor.question.turns import CardTurn, Turn
from advisor.sheets.cells import is_holding, is_play
from advisor.sheets.headings import CARD_TURN
from advisor.study.decisions import CardDecision, Decision, shared_options
from advisor.study.drill import DRILL_KINDS, Drill
from advisor.study.leaks import Report

_COLUMNS = ("player", "hand", "seat", "auction", "call")
_CARD_COLUMNS: LaterColumns = {"played": is_play, CARD_TURN: str.isdigit, **dict.fromkeys(OTHERS, is_holding)}
_MOST_ROUNDS = 100_000


class _Examiner:
    def __init__(self, prompt: Prompt, sampling: Sampling, table: Table, bluffs: bool, as_json: bool) -> None:
        self._prompt, self._as_json = prompt, as_json
        self._given = {**sampling.options(), "threads": sampling.threads, "table": table, "bluffs": bluffs}
        self._last: Advice | CardAdvice | None = None

    def graded(self, turn: Turn | CardTurn) -> Advice | CardAdvice | None:
        """The answer about the player's choice, or None if they leave."""
        while (text := self._prompt.read(say("You") + "> ")) is not None:
            try:
                line = read_line(text)
                if line.kind == "quit":
                    break
                if line.kind == "calls":
                    ask = _on_call(turn, line.rest) if isinstance(turn, Turn) else _on_card(turn.play, line.rest)
                    self._last = stoppable(partial(ask, **self._given))
                    return self._last
                self._help(line.kind, text, isinstance(turn, Turn))
            except InputError as error:
                tell_error(error)
            except Stopped:
                tell(say("Stopped. The deal is as you left it."))
        return None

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


def _on_call(turn: Turn, text: str) -> Callable[..., Advice | CardAdvice]:
    auction = turn.auction
    call, *more = continued(auction, text).calls[len(auction.calls) :]
    if more:
        raise InputError(_("{text} is more than one call. Type only your own.", text=quoted(text)))
    return partial(api.ask, call, turn.hand, auction=list(map(str, auction.calls)), rules=auction.rules, explain=True)


def _on_card(play: CardPlay, text: str) -> Callable[..., Advice | CardAdvice]:
    return partial(api.play, play.situation.hand, card=text, **play.options)


def _row(advice: Advice | CardAdvice, player: str) -> Row:
    row = {"player": player, "hand": advice.hand, "seat": str(advice.seat), "auction": " ".join(advice.auction)}
    assert advice.question
    if isinstance(advice, Advice):
        return row | {"call": advice.question.call}
    row |= {other: str(each) for other, each in advice.situation.described().items()}
    return row | {"played": " ".join([*advice.played, advice.question.card]), CARD_TURN: str(len(advice.played) + 1)}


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
    count, house = whole_number("rounds", rounds, 1, _MOST_ROUNDS), Rules.load(given["rules"])
    sampling, table = row_sampling(given), Table.load(given["table"])
    positions = Drill(house, secrets.randbits(64) if given["seed"] is None else sampling.seed, kind, where, table)
    log = Log(log_path, _COLUMNS, _CARD_COLUMNS) if log_path else None

    from advisor.render.study.drill import show_grade, show_position
    from advisor.render.study.report import show_report

    report, status = Report(house, sampling.seed, table), 0
    rows: list[Row] = []
    with open_prompt() as prompt:
        examiner = _Examiner(prompt, sampling, table, given["bluffs"], as_json)
        for number in range(1, count + 1):
            try:
                turn = stoppable(lambda progress: positions.next_turn())
            except Stopped:
                break
            except InputError as error:
                if not rows:
                    raise
                tell_error(error)
                status = 1
                break
            show_position(number, count, turn, as_json)
            if (advice := examiner.graded(turn)) is None:
                break
            rows.append(_row(advice, player))
            save(log, rows)
            if isinstance(advice, Advice):
                report.add(player, [Decision.of(advice, None, number, shared_options(given, sampling))])
            else:
                plain = shared_options({**given, "bluffs": False}, sampling)
                report.add(player, [CardDecision.of(advice, None, number, plain)])
            show_grade(advice, turn.hands, as_json)
    if as_json:
        options.print_json(report.to_dict())
    else:
        show_report(report)
    return status if save_at_last(log, rows) else 1
