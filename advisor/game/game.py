"""A match, or the deals of one sitting."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from advisor.errors import InputError
from advisor.game.cards import Card
from advisor.game.deal import EVERY_SEAT, Deal, View
from advisor.game.moves import Action, DealMove, Dealt, MatchScore, Move, Result, Scores, Seated
from advisor.game.rules import Rules
from advisor.game.seats import SEATS
from advisor.language import _

NEW_MATCH = Scores(0, 0)


def match_won(totals: Scores, rules: Rules, won_contract: bool | None = None) -> bool | None:
    """Whether we have won the match, or None if it goes on. `won_contract` is of the last deal, if that is known."""
    if min(totals) >= rules.target and rules.both_reach_target == "contract" and won_contract is not None:
        return won_contract
    if max(totals) < rules.target or totals.ours == totals.theirs:
        return None
    return totals.ours > totals.theirs


@dataclass(frozen=True)
class Game:
    """A list of moves, and the deals that they make. Undo, resuming and review all take a prefix of that list.

    One player keeps the game: scores have their side first, and where hands are hidden theirs is the known one.

        game = Game(rules).after(MatchScore(NEW_MATCH), Dealt(hands))
        while (seat := game.on_turn) is not None:
            game = game.after(players[seat].choose(game.view(seat)))
    """

    rules: Rules
    silent: bool = True  # whether every announcement is entered, so that one who has none on record made none
    moves: tuple[Move, ...] = ()
    deals: tuple[Deal, ...] = ()
    told_seat: Seated | None = None  # these two wait for the next deal
    told_score: MatchScore | None = None

    @classmethod
    def of(cls, moves: Iterable[Move], rules: Rules, silent: bool = True) -> Self:
        return cls(rules, silent).after(*moves)

    def at(self, count: int) -> Self:
        """The game as it was after so many moves."""
        return self if count >= len(self.moves) else self.of(self.moves[:count], self.rules, self.silent)

    @property
    def deal(self) -> Deal | None:
        """The latest."""
        return self.deals[-1] if self.deals else None

    @property
    def on_turn(self) -> int | None:
        """The seat that is to call or to play, or None between deals."""
        return self.deal.on_turn if self.deal else None

    @property
    def legal(self) -> tuple[Action, ...]:
        return self.deal.legal if self.deal else ()

    def view(self, seat: int | None = None, at: int | None = None) -> View:
        """What a seat knew after so many moves; by default the keeper, now. A deal must have begun."""
        game = self if at is None else self.at(at)
        # A score that is told during the play is the next deal's, unless a card follows. Advice on a card assumes one.
        return (game._scored() if game.deals[-1].played else game).deals[-1].view(seat)

    @property
    def next_seat(self) -> int:
        """The keeper's in the next deal. Whoever spoke first deals next, and so speaks last."""
        if self.told_seat:
            return self.told_seat.seat
        return (self.deal.seat - 1) % SEATS if self.deal else 0

    @property
    def next_score(self) -> Scores | None:
        """What the next deal would start from. After a deal without a result, the score is not known."""
        if self.told_score:
            return self.told_score.scores
        return self.deal.totals if self.deal else None

    @property
    def score(self) -> Scores | None:
        """Of the match, as it stands."""
        return self.deal.match_score if self.deal and not (self.deal.over or self.told_score) else self.next_score

    @property
    def won(self) -> bool | None:
        """Whether the keeper's side has won the match, or None if it goes on."""
        if (totals := self.next_score) is None:
            return None
        made = self.deal.made if self.deal and totals == self.deal.totals else None
        return match_won(totals, self.rules, None if made is None else made == self.deals[-1].we_declare)

    def after(self, *moves: Move) -> Self:
        """Raises `InputError`, with the reason, for a move that cannot be made."""
        game = self
        for move in moves:
            game = game._changed(move)
        return replace(game, moves=(*self.moves, *moves))

    def _changed(self, move: Move) -> Self:
        deal = self.deal
        match move:
            case Dealt():
                return self._dealt(move)
            case Seated(seat):
                is_for_this = deal and deal.is_bidding
                return self._with(deal.reseated(seat)) if deal and is_for_this else replace(self, told_seat=move)
            case MatchScore():
                told = replace(self, told_score=move)
                return told._scored() if deal and deal.is_bidding else told
            case _:
                return self._in_the_deal(move)

    def _with(self, deal: Deal) -> Self:
        return replace(self, deals=(*self.deals[:-1], deal))

    def _dealt(self, move: Dealt) -> Self:
        if self.won is not None:
            raise InputError(_("The match is over."))
        deal = Deal.of(move.hands, self.next_seat, self.rules)
        deal = replace(deal, match_score=self.next_score, silent=EVERY_SEAT if self.silent else frozenset())
        return replace(self, deals=(*self.deals, deal), told_seat=None, told_score=None)

    def _scored(self) -> Self:
        """The deal goes on, so a score that was told is the one before it, unless the match is over at that."""
        if self.told_score is None or self.deals[-1].over or self.won is not None:
            return self
        return replace(self._with(replace(self.deals[-1], match_score=self.told_score.scores)), told_score=None)

    def _in_the_deal(self, move: DealMove) -> Self:
        if not self.deals:
            raise InputError(_("No cards have been dealt."))
        if not isinstance(move, Card | Result):
            return self._with(self.deals[-1].after(move))
        game = self._scored()
        # A new result replaces any total that was told for an earlier one.
        return replace(game._with(game.deals[-1].after(move)), told_score=None)
