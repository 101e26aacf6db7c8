"""Takes lines one at a time, and says what each is to be answered with."""

import difflib
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from advisor.errors import InputError
from advisor.game.calls import Call
from advisor.game.cards import Card
from advisor.game.seats import SEATS
from advisor.language import _, quoted
from advisor.live.state import State, final_score
from advisor.notation import parse_hand, parse_played
from advisor.notation.lines import COMMANDS, Line, read_line
from advisor.notation.shorthand import continued


class Reply(Enum):
    NOTHING = auto()
    HELP = auto()
    QUIT = auto()
    ANSWER = auto()  # to `Session.question`, in short
    WHY = auto()  # and in full
    CONTRACT = auto()  # the auction is over
    SCORE = auto()  # the deal is over
    MATCH = auto()  # the score that was typed ends a match: `Session.final_score`


class Question(NamedTuple):
    """About a call while the auction goes on, and after that about a card."""

    state: State
    asked: Call | Card | None = None


class _Step(NamedTuple):
    state: State
    question: Question | None  # the last one of this deal


class Session:
    def __init__(self, state: State) -> None:
        self._steps = [_Step(state, None)]
        self.final_score: tuple[int, int] | None = None

    @property
    def state(self) -> State:
        return self._steps[-1].state

    @property
    def question(self) -> Question | None:
        return self._steps[-1].question

    def take(self, text: str) -> Reply:
        """Raises `InputError` for a line that cannot be used, and then nothing has changed."""
        line, before = read_line(text), self.state
        if line.kind in ("undo", "why", "quit", "lead") and line.rest:
            raise InputError(
                _("{text} is no command. Type {word} alone.", text=quoted(text.strip()), word=text.split()[0])
            )
        match line.kind:
            case "nothing" | "help" | "quit":
                return Reply[line.kind.upper()]
            case "why":
                if self.question is None:
                    raise InputError(_("There is no answer to explain yet. One comes when it is your turn."))
                return Reply.WHY
            case "ask":
                return self._answer(self._asked(line.rest))
            case "lead":
                if not (before.play and before.play.choices):
                    raise InputError(_("It is not your turn to play a card."))
                return self._answer()
            case "undo":
                if len(self._steps) == 1:
                    raise InputError(_("There is nothing to undo."))
                self._steps.pop()
            case _:
                after = self._changed(line)
                self._steps.append(_Step(after, self.question if after.earlier is before.earlier else None))
        self.final_score = final_score(line, before.auction.rules)
        return Reply.MATCH if self.final_score else self._reply_to_change(before)

    def _reply_to_change(self, before: State) -> Reply:
        now = self.state
        if now.speaker == "you" or (now.played and now.play and len(now.play.choices) > 1):
            return self._answer()
        if replace(now, coming=before.coming) == before:
            return Reply.NOTHING
        return Reply.SCORE if now.result else Reply.CONTRACT if now.auction.over and not now.played else Reply.NOTHING

    def offer_lead(self) -> bool:
        """Make the opening lead the question, if it is ours."""
        play = self.state.play
        return bool(play and play.choices and self._answer())

    def _answer(self, asked: Call | Card | None = None) -> Reply:
        self._steps[-1] = _Step(self.state, Question(self.state, asked))
        return Reply.ANSWER

    def _changed(self, line: Line) -> State:
        try:
            return self.state.after(line)
        except InputError:
            if line.kind == "calls" and not (self.state.play and line.cards):
                self._blame_another_kind(line.rest)
            raise

    def _blame_another_kind(self, text: str) -> None:
        """What was taken for calls may be a mistyped command, or a mistyped hand or card where one is due."""
        word = text.split()[0]
        if nearest := difflib.get_close_matches(word[:40].casefold(), COMMANDS, n=1, cutoff=0.74):
            hint = _("Did you mean {word}?", word=quoted(nearest[0]))
            raise InputError(_("{problem} {hint}", problem=_("{word} is no call.", word=quoted(word)), hint=hint))
        if self.state.speaker is None and (len(text.split()) > SEATS or text.count(".") > 1):
            parse_hand(text)
        if self.state.played and self.state.play:
            parse_played(text)

    def _asked(self, text: str) -> Call | Card:
        state = self.state
        if state.play and state.play.choices:
            return state.play.legal_card(text)
        if state.speaker != "you":
            raise InputError(_("You can ask about a call or a card only when it is your turn."))
        asked, *more = continued(state.auction, text).calls[len(state.auction.calls) :]
        if more:
            raise InputError(_('Ask about one call at a time, as in "? 11H".'))
        return asked
