"""The command that follows a deal at the table."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from advisor import api
from advisor.answer.advice import Advice
from advisor.answer.cards import CardAdvice
from advisor.cli import options
from advisor.cli.interrupts import Stopped, in_background, stoppable
from advisor.cli.notices import tell, tell_error
from advisor.cli.parsing import command, option
from advisor.cli.prompt import Prompt, open_prompt
from advisor.cli.saving import save, save_at_last
from advisor.errors import InputError
from advisor.game.auction import Auction
from advisor.game.rules import Rules
from advisor.game.seats import SEATS
from advisor.game.table import Table
from advisor.language import _, say
from advisor.live.deal_rows import DEAL_COLUMNS, PLAY_COLUMNS, DealRows
from advisor.live.log import Log
from advisor.live.session import Question, Reply, Session
from advisor.live.state import State
from advisor.notation.played import played_text
from advisor.numbers import whole_number
from advisor.question.sampling import Sampling
from advisor.question.situation import read_match_score


def warm_up(rules: Rules) -> None:
    """Load, or compile, all that an answer needs while the first line is being typed."""
    question = partial(api.advise, "AT.AJ97.K.8", rules=rules, deals=2, explain=True)
    in_background(lambda: (question(auction=str(rules.bids[0])), question(partner="2 aces", match_score="0:0")))


def _drops_a_deal(before: State, after: State) -> bool:
    """A new hand has come in the middle of the play, while a match is being kept."""
    return bool(before.played and before.match_score and not before.result and len(after.earlier) > len(before.earlier))


class _Conversation:
    def __init__(self, session: Session, prompt: Prompt, as_json: bool, given: dict[str, Any]) -> None:
        self._session, self._prompt, self._as_json, self._given = session, prompt, as_json, given
        self._last: tuple[Question, Advice | CardAdvice] | None = None

    def follow(self, after_each_line: Callable[[], object]) -> None:
        from advisor.render.live import session as render

        if self._prompt.on_terminal:
            tell(say('Type your hand, then the calls and cards as they come. "help" lists the rest.'))
        while (text := self._prompt.read(render.label(before := self._session.state))) is not None:
            try:
                if (reply := self._session.take(text)) is Reply.QUIT:
                    return
                after_each_line()
                if self._prompt.on_terminal:
                    render.show_changes(before, self._session.state, self._as_json)
                if _drops_a_deal(before, self._session.state):
                    tell(say('The last deal was not scored. To add it to the match, type "undo" and then its result.'))
                self._give(reply)
            except InputError as error:
                tell_error(error)
            except Stopped:
                tell(say("Stopped. The deal is as you left it."))

    def _give(self, reply: Reply) -> None:
        """With --json, all but the answers goes to standard error."""
        from advisor.render.live import session as render
        from advisor.render.live.reckoning import show_final_score, show_score

        session, state = self._session, self._session.state
        if reply is Reply.HELP:
            render.show_help(self._as_json)
        elif reply is Reply.CONTRACT and (self._prompt.on_terminal or not self._as_json):
            ask = partial(api.prospects, state.hand, **state.options, **self._given)
            render.show_contract(stoppable(ask) if state.auction.bid else None, self._as_json)
            if not self._as_json and session.offer_lead():
                render.show_answer_at_table(self._advice(), in_full=False)
        elif reply is Reply.SCORE:
            show_score(state, self._as_json)
        elif reply is Reply.MATCH and session.final_score:
            show_final_score(session.final_score, state.auction.rules, self._as_json)
        elif reply in (Reply.ANSWER, Reply.WHY) and self._as_json:
            options.print_json(self._advice().to_dict(), one_line=True)
        elif reply in (Reply.ANSWER, Reply.WHY):
            render.show_answer_at_table(self._advice(), in_full=reply is Reply.WHY)

    def _advice(self) -> Advice | CardAdvice:
        question = self._session.question
        assert question
        if self._last is None or self._last[0] != question:
            state, asked = question
            ask: Callable[..., Advice | CardAdvice] = api.advise if asked is None else partial(api.ask, asked)
            if state.auction.over:
                ask = partial(api.play, played=played_text(state.played), card=None if asked is None else str(asked))
            given = {**state.options, **self._given, "explain": not self._as_json}
            self._last = question, stoppable(partial(ask, state.hand, **given))
        return self._last[1]


@command(
    "live",
    _("Follow a deal at the table: type your hand once, then the calls and cards as they come."),
    "blot live",
    "blot live --seat 3 --log evening.csv",
)
@option("--seat", "1..4", _("Your place in the order of speaking in the first deal. Default: 1."), default="1")
@options.match_score
@options.log(_('Add each deal to this CSV or .jsonl file, for "blot batch --by call".'))
@options.rules
@options.table
@options.bluffs
@options.question_sampling
@options.as_json
def live(
    seat: str,
    match_score: str | None,
    log_path: Path | None,
    rules: str | None,
    table: str | None,
    bluffs: bool,
    as_json: bool,
    **sampling: Any,
) -> int:
    Sampling.read(**sampling)
    house, players = Rules.load(rules), Table.load(table)
    session = Session(State(Auction(house), whole_number("seat", seat, 1, SEATS), read_match_score(match_score, house)))
    log = Log(log_path, DEAL_COLUMNS, PLAY_COLUMNS) if log_path else None
    rows = DealRows()
    with open_prompt() as prompt:
        if prompt.on_terminal:
            warm_up(house)
        _Conversation(session, prompt, as_json, sampling | {"table": players, "bluffs": bluffs}).follow(
            lambda: save(log, rows.of(session.state))
        )
    return 0 if save_at_last(log, rows.of(session.state)) else 1
