"""The command that follows a game at the table."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from advisor import api
from advisor.answer.advice import Advice
from advisor.answer.cards import CardAdvice
from advisor.cli import options
from advisor.cli.interrupts import Stopped, ending, in_background, stoppable
from advisor.cli.notices import tell, tell_error
from advisor.cli.parsing import command, option
from advisor.cli.prompt import Prompt, open_prompt
from advisor.engine import Engine
from advisor.errors import InputError
from advisor.game.game import Game
from advisor.game.moves import MatchScore, Seated
from advisor.game.rules import Rules
from advisor.language import _, say
from advisor.live.keeper import Keeper, game_to_resume
from advisor.live.session import Question, Reply, Session
from advisor.logs.log import Log
from advisor.logs.rows import DEAL_COLUMNS
from advisor.question.reading import read_match_score, read_seat
from advisor.saved.games import Games

Result = TypeVar("Result")

_LATEST = "last"


def warm_up(rules: Rules) -> None:
    """Load, or compile, all that an answer needs while the first line is being typed."""
    question = partial(api.advise, "AT.AJ97.K.8", rules=rules, deals=2, explain=True)
    in_background(lambda: (question(auction=str(rules.bids[0])), question(partner="2 aces", match_score="0:0")))


def _drops_the_score(before: Game, after: Game) -> bool:
    is_new_deal = len(after.deals) > len(before.deals)
    return is_new_deal and before.score is not None and after.score is None


class _Conversation:
    def __init__(self, session: Session, keeper: Keeper, prompt: Prompt, engine: Engine, as_json: bool) -> None:
        self._session = session
        self._keeper = keeper
        self._prompt = prompt
        self._engine = engine
        self._as_json = as_json
        self._last: tuple[Question, Advice | CardAdvice] | None = None

    def follow(self) -> None:
        from advisor.render.live import session as render

        if self._session.game.deals:
            render.show_resumed(self._session.game, self._as_json)
            self._guarded(lambda: self._give(self._session.reply()))
        elif self._prompt.on_terminal:
            tell(say('Type your hand, then the calls and cards as they come. "help" lists the rest.'))
        while (text := self._prompt.read(render.label(self._session.game))) is not None:
            if self._guarded(partial(self._take, text)) is Reply.QUIT:
                return

    @staticmethod
    def _guarded(step: Callable[[], Result]) -> Result | None:
        try:
            return step()
        except InputError as error:
            tell_error(error)
        except Stopped:
            tell(say("Stopped. The deal is as you left it."))
        return None

    def _take(self, text: str) -> Reply:
        from advisor.render.live.session import show_changes

        before = self._session.game
        reply = self._session.take(text)
        with ending.put_off():
            self._guarded(lambda: self._keeper.keep(self._session.games))
        if self._prompt.on_terminal:
            show_changes(before, self._session.game, self._as_json)
        if _drops_the_score(before, self._session.game):
            tell(
                say(
                    'The last deal was not scored, so the match score is no longer used. Type it, as in "score 45:60", '
                    'or type "undo" and then that deal\'s result.'
                )
            )
        self._give(reply)
        return reply

    def _give(self, reply: Reply) -> None:
        """With --json, all but the answers goes to standard error."""
        from advisor.render.live import session as render
        from advisor.render.live.reckoning import show_final_score, show_score

        session = self._session
        game = self._session.game
        if reply is Reply.HELP:
            render.show_help(self._as_json)
        elif reply is Reply.CONTRACT and (self._prompt.on_terminal or not self._as_json):
            view = game.view()
            render.show_contract(
                self._ask(lambda engine: engine.prospects(view)) if view.contract else None, self._as_json
            )
            if not self._as_json and session.offer_card():
                render.show_answer_at_table(self._advice(), in_full=False)
        elif reply is Reply.SCORE:
            show_score(game, self._as_json)
        elif reply is Reply.MATCH:
            show_final_score(session.final_score, game.rules, self._as_json)
        elif reply in (Reply.ANSWER, Reply.WHY) and self._as_json:
            options.print_json(self._advice().to_dict(), one_line=True)
        elif reply in (Reply.ANSWER, Reply.WHY):
            render.show_answer_at_table(self._advice(), in_full=reply is Reply.WHY)

    def _ask(self, question: Callable[[Engine], Result]) -> Result:
        return stoppable(lambda progress: question(replace(self._engine, progress=progress)))

    def _advice(self) -> Advice | CardAdvice:
        question = self._session.question
        assert question
        if self._last is None or self._last[0] != question:
            self._last = question, self._ask(lambda engine: engine.answer(*question))
        return self._last[1]


def _start(keeper: Keeper) -> None:
    try:
        keeper.start()
    except InputError as error:
        tell(say("This game is not being saved. {problem}", problem=error.message))
    try:
        keeper.add_deals_left_out()
    except InputError as error:
        tell_error(error)


def _finish(keeper: Keeper, log: Log | None) -> bool:
    """Whether all went well. Deals that are neither in the log nor saved are printed, so that none is lost."""
    try:
        keeper.finish()
    except InputError as error:
        tell_error(error)
        if keeper.is_saved:
            tell(say("The deals are saved, and the next run with this log will add them."))
        elif log:
            tell(say("These are the deals that the log should hold:"))
            tell(log.as_text(keeper.rows()).rstrip())
        return False
    return True


@command(
    "live",
    _("Follow a deal at the table: type your hand once, then the calls and cards as they come."),
    "blot live",
    "blot live --seat 3 --log evening.csv",
    "blot live --resume",
)
@option("--seat", "1..4", _("Your place in the order of speaking in the first deal. Default: 1."))
@options.match_score
@option("--resume", "[ID]", _("Go on with the last unfinished game, or with that one."), flag_value=_LATEST)
@option("--no-save", None, _("Do not keep this game among the saved ones."))
@options.log(_('Add each deal to this CSV or .jsonl file, for "blot batch --by call".'))
@options.silence
@options.rules
@options.table
@options.bluffs
@options.question_sampling
@options.as_json
def live(
    seat: str | None,
    match_score: str | None,
    resume: str | None,
    no_save: bool,
    log_path: Path | None,
    silent: bool | None,
    rules: str | None,
    as_json: bool,
    **given: Any,
) -> int:
    engine = api.engine_for(given | {"explain": True})
    store = Games()
    resumed = None
    if resume is None:
        house = Rules.load(rules)
        start = Seated(0 if seat is None else read_seat(seat)), MatchScore(read_match_score(match_score, house))
        session = Session(Game(house, silent is not False).after(*start))
    else:
        resumed = game_to_resume(store, None if resume == _LATEST else resume)
        _check_same_game(resumed.game, rules, silent, seat or match_score)
        session = Session(resumed.game, resumed.steps)
    log = Log(log_path, DEAL_COLUMNS) if log_path else None
    keeper = Keeper(None if no_save else store, log, resumed)
    try:
        with open_prompt() as prompt:
            with ending.put_off():
                _start(keeper)
            if prompt.on_terminal:
                warm_up(session.game.rules)
            _Conversation(session, keeper, prompt, engine, as_json).follow()
    finally:
        with ending.put_off():
            is_logged = _finish(keeper, log)
    return int(not is_logged)


def _check_same_game(game: Game, rules: str | None, silent: bool | None, start: str | None) -> None:
    if (rules and Rules.load(rules) != game.rules) or silent not in (None, game.silent):
        raise InputError(_("A game goes on under the rules that it began with. Leave out --rules and --silent."))
    if start:
        raise InputError(
            _('A resumed game has its own seat and score. To correct them, type "seat 2" or "score 45:60".')
        )
