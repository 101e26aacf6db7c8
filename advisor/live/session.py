"""Takes lines one at a time, and says what each is to be answered with."""

from collections.abc import Sequence
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from advisor.engine import check_facts
from advisor.errors import InputError
from advisor.game.calls import Bid, Word
from advisor.game.cards import Card
from advisor.game.deal import View
from advisor.game.game import NEW_MATCH, Game, match_won
from advisor.game.moves import Action, Dealt, Learned, MatchScore, Move, Result, Scores, Seated
from advisor.language import _, quoted
from advisor.live.lines import moves_in
from advisor.notation.lines import read_line
from advisor.notation.shorthand import continued
from advisor.question.reading import read_card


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

    view: View
    asked: Action | None = None


class _Step(NamedTuple):
    games: tuple[Game, ...]  # a match each; the last is being played
    question: Question | None = None  # the last one of this deal


class Session:
    def __init__(self, game: Game, steps: Sequence[int] = ()) -> None:
        """Each of `steps` counts the moves after an earlier line, which `undo` can go back to."""
        then = game.at(steps[0]) if steps else game
        self._steps = [_Step((then,))]
        self.final_score = NEW_MATCH
        for start, end in pairwise(steps):
            then = then.after(*game.moves[start:end])
            self._steps.append(_Step((then,)))

    @property
    def games(self) -> tuple[Game, ...]:
        return self._steps[-1].games

    @property
    def game(self) -> Game:
        return self.games[-1]

    @property
    def question(self) -> Question | None:
        return self._steps[-1].question

    @property
    def is_our_turn(self) -> bool:
        return self.game.deal is not None and self.game.on_turn == self.game.deal.seat

    def take(self, text: str) -> Reply:
        """Raises `InputError` for a line that cannot be used, and then nothing has changed."""
        line = read_line(text)
        before = self.game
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
                if not self.offer_card():
                    raise InputError(_("It is not your turn to play a card."))
                return Reply.ANSWER
            case "undo":
                if len(self._steps) == 1:
                    raise InputError(_("There is nothing to undo."))
                self._steps.pop()
            case _:
                moves = moves_in(line, before)
                self._steps.append(self._after(moves))
                match moves:
                    case [MatchScore(Scores() as told)] if match_won(told, before.rules) is not None:
                        self.final_score = told
                        return Reply.MATCH
        is_unchanged = before.deals == self.game.deals and not (self.is_our_turn and before.view() != self.game.view())
        if is_unchanged and not (self.is_our_turn and before.deals[-1].is_bidding):
            return Reply.NOTHING
        return self.reply()

    def _after(self, moves: Sequence[Move]) -> _Step:
        *earlier, game = self.games
        is_new_deal = isinstance(moves[0], Dealt)
        if is_new_deal and game.won is not None:
            earlier.append(game)
            game = Game(game.rules, game.silent).after(Seated(game.next_seat), MatchScore(NEW_MATCH))
        elif game.won is not None and game.on_turn is not None and isinstance(moves[0], Bid | Word | Card | Result):
            game = game.after(MatchScore(NEW_MATCH))  # the match ended before this deal, which begins the next
        game = game.after(*moves)
        if isinstance(moves[0], Learned | Card):
            check_facts(game.view())
        return _Step((*earlier, game), None if is_new_deal else self.question)

    def reply(self) -> Reply:
        """What the position calls for. The opening lead comes with the contract."""
        if (deal := self.game.deal) is None:
            return Reply.NOTHING
        if self.is_our_turn and (deal.is_bidding or (deal.played and deal.has_choice)):
            return self._answer()
        if deal.reckoning or deal.told_result:
            return Reply.SCORE
        return Reply.NOTHING if deal.is_bidding or deal.played else Reply.CONTRACT

    def offer_card(self) -> bool:
        """Make our card the question, if one is due."""
        return bool(self.is_our_turn and self.game.deals[-1].contract and self._answer())

    def _answer(self, asked: Action | None = None) -> Reply:
        self._steps[-1] = _Step(self.games, Question(self.game.view(), asked))
        return Reply.ANSWER

    def _asked(self, text: str) -> Action:
        if not self.is_our_turn:
            raise InputError(_("You can ask about a call or a card only when it is your turn."))
        if (view := self.game.view()).contract:
            return read_card(text, view)
        asked, *more = continued(view.auction, text).calls[len(view.auction.calls) :]
        if more:
            raise InputError(_('Ask about one call at a time, as in "? 11H".'))
        return asked
