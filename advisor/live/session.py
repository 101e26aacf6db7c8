"""Takes lines one at a time, and says what each is to be answered with."""

import difflib
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from advisor.errors import InputError
from advisor.game.auction import SEATS
from advisor.game.calls import Call
from advisor.language import _, quoted
from advisor.live.table import Table
from advisor.notation import parse_hand
from advisor.notation.lines import COMMANDS, Line, read_line
from advisor.notation.shorthand import continued


class Reply(Enum):
    NOTHING = auto()
    HELP = auto()
    QUIT = auto()
    ANSWER = auto()  # to `Session.question`, in short
    WHY = auto()  # and in full
    RESULT = auto()  # the auction is over


class Question(NamedTuple):
    table: Table
    asked: Call | None = None


class _State(NamedTuple):
    table: Table
    question: Question | None  # the last one of this deal


class Session:
    def __init__(self, table: Table) -> None:
        self._states = [_State(table, None)]

    @property
    def table(self) -> Table:
        return self._states[-1].table

    @property
    def question(self) -> Question | None:
        return self._states[-1].question

    def take(self, text: str) -> Reply:
        """Raises `InputError` for a line that cannot be used, and then nothing has changed."""
        line = read_line(text)
        if line.kind in ("undo", "why", "quit") and line.rest:
            raise InputError(
                _("{text} is no command. Type {word} alone.", text=quoted(text.strip()), word=text.split()[0])
            )
        before = self.table
        match line.kind:
            case "nothing" | "help" | "quit":
                return Reply[line.kind.upper()]
            case "why":
                if self.question is None:
                    raise InputError(_("There is no answer to explain yet. One comes when it is your turn."))
                return Reply.WHY
            case "ask":
                return self._ask(line.rest)
            case "undo":
                if len(self._states) == 1:
                    raise InputError(_("There is nothing to undo."))
                self._states.pop()
            case _:
                self._states.append(_State(self._changed(line), None if line.kind == "hand" else self.question))
        if self.table.speaker == "you":
            self._states[-1] = _State(self.table, Question(self.table))
            return Reply.ANSWER
        is_news = replace(self.table, coming=before.coming) != before
        return Reply.RESULT if self.table.auction.over and is_news else Reply.NOTHING

    def _changed(self, line: Line) -> Table:
        try:
            return self.table.after(line)
        except InputError:
            if line.kind == "calls":
                self._blame_another_kind(line.rest)
            raise

    def _blame_another_kind(self, text: str) -> None:
        """What was taken for calls may be a mistyped command, or a mistyped hand where one is due."""
        word = text.split()[0]
        if nearest := difflib.get_close_matches(word[:40].casefold(), COMMANDS, n=1, cutoff=0.74):
            hint = _("Did you mean {word}?", word=quoted(nearest[0]))
            raise InputError(_("{problem} {hint}", problem=_("{word} is no call.", word=quoted(word)), hint=hint))
        if self.table.speaker is None and (len(text.split()) > SEATS or text.count(".") > 1):
            parse_hand(text)

    def _ask(self, text: str) -> Reply:
        if self.table.speaker != "you":
            raise InputError(_("You can ask about a call only when it is your turn."))
        asked, *more = continued(self.table.auction, text).calls[len(self.table.auction.calls) :]
        if more:
            raise InputError(_('Ask about one call at a time, as in "? 11H".'))
        self._states[-1] = _State(self.table, Question(self.table, asked))
        return Reply.ANSWER
