"""What a player has told us of the deal in progress. Each line gives a new `State`, and leaves the old as it was."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from advisor.api import check_conditions, check_play
from advisor.errors import InputError, wrong_value
from advisor.game.auction import Auction
from advisor.game.cards import DECK, Card, Hand
from advisor.game.conditions import Declares, Description
from advisor.game.declarations import Declaration
from advisor.game.rules import Rules
from advisor.game.seats import OTHERS, SEATS
from advisor.language import _, quoted
from advisor.live.reckoning import Reckoning, match_won, reckon
from advisor.notation import parse_description, parse_hand
from advisor.notation.lines import Line
from advisor.notation.played import played_text
from advisor.notation.shorthand import continued
from advisor.numbers import whole_number
from advisor.question.card_play import CardPlay
from advisor.question.situation import Situation, read_match_score, read_scores

_NEW_MATCH = (0, 0)
_MOST_SCORE = 999


@dataclass(frozen=True)
class State:
    auction: Auction
    seat: int = 1
    match_score: tuple[int, int] | None = None  # before this deal
    hand: Hand | None = None
    others: Mapping[str, Description] = field(default_factory=dict)
    others_when_bid: Mapping[str, Description] = field(default_factory=dict)  # as they were when the auction ended
    played: tuple[Card, ...] = ()
    unannounced: Mapping[str, tuple[Declares, ...]] = field(default_factory=dict)  # denials that the cards disproved
    announced: Mapping[Declaration, bool] = field(default_factory=dict)  # the answers to our questions
    typed_result: tuple[int, int] | None = None
    coming: Mapping[str, Any] = field(default_factory=dict)  # a seat or a score that was given for the next deal
    earlier: tuple["State", ...] = ()  # each deal before this one, as it was left

    @property
    def speaker(self) -> str | None:
        """Whose turn it is to call: "you" or one of `OTHERS`; or None outside an auction."""
        if self.hand is None or self.auction.over or self.typed_result:
            return None
        turns = (self.auction.seat + 1 - self.seat) % SEATS
        return next((other for other, after_us in OTHERS.items() if after_us == turns), "you")

    @property
    def described(self) -> dict[str, Any]:
        """The API's options `partner`, `left` and `right`."""
        return {other: str(description) for other, description in self.others.items()}

    @property
    def options(self) -> dict[str, Any]:
        """All that the API takes about the deal, but the hand and the cards played."""
        calls, rules = " ".join(map(str, self.auction.calls)), self.auction.rules
        return {"seat": self.seat, "auction": calls, "match_score": self.match_score, "rules": rules} | self.described

    def situation(self) -> Situation:
        """Raises `InputError` if a card is in two hands."""
        unheard = Situation.read(self.hand, seat=self.seat, rules=self.auction.rules, table="mixed", **self.described)
        return replace(unheard, auction=self.auction, match_score=self.match_score)

    @cached_property
    def _play(self) -> CardPlay:
        return CardPlay.read(self.hand, played=played_text(self.played), table="mixed", **self.options)

    @property
    def play(self) -> CardPlay | None:
        """The play so far, or None unless a card is to be played next."""
        return self._play if self.auction.contract and not self.result else None

    @cached_property
    def reckoning(self) -> Reckoning | None:
        """Once the last card has been played, unless a result was typed."""
        return (
            reckon(self._play, self.announced, self.unannounced)
            if len(self.played) == len(DECK) and not self.typed_result
            else None
        )

    @property
    def result(self) -> tuple[int, int] | None:
        return self.reckoning.scores if self.reckoning else self.typed_result

    @property
    def totals(self) -> tuple[int, int] | None:
        """The match score, with this deal if it has ended."""
        if self.match_score and self.result:
            return self.match_score[0] + self.result[0], self.match_score[1] + self.result[1]
        return self.match_score

    @property
    def match_won(self) -> bool | None:
        """None unless this deal has ended a match."""
        if not (self.totals and self.result):
            return None
        rules, contract, won_contract = self.auction.rules, self.auction.contract, None
        if contract:  # declarers who fail keep their belote at most
            declarers = (contract.declarer + 1 - self.seat) % 2
            won_contract = (10 * self.result[declarers] > rules.belote) != bool(declarers)
        return match_won(self.totals, rules, won_contract)

    def after(self, line: Line) -> Self:
        """Raises `InputError` for a line that cannot be used."""
        if self.play and line.cards:
            return self._playing(line)
        if self.reckoning and self.reckoning.doubt and line.answer is not None:
            return replace(self, announced={**self.announced, self.reckoning.doubt.declaration: line.answer})
        if line.kind == "hand":
            return self._dealt(parse_hand(line.rest))
        if line.kind == "seat":
            return self._with(seat=whole_number("seat", line.rest, 1, SEATS))
        if line.kind == "score":
            return self._scored(line)
        if self.hand is None:
            raise InputError(_('Type your eight cards first, as in AT.AJ97.K.8, or "help".'))
        if line.kind in OTHERS:
            return self._knowing(line)
        if line.kind == "result":
            return self._ended(line.rest)
        if self.play:
            raise InputError(_('The auction is over. Type the cards as they are played, your next hand, or "undo".'))
        if self.speaker is None:
            raise InputError(_('The deal is over. Type your next hand, or "undo".'))
        return replace(self, auction=continued(self.auction, line.rest), others_when_bid=self.others)

    def _with(self, **settings: Any) -> Self:
        """Once the auction is over they are for the next deal, and the log keeps what this one was bid with."""
        is_over = self.auction.over or self.typed_result
        return replace(self, coming={**self.coming, **settings}) if is_over else replace(self, **settings)

    def _scored(self, line: Line) -> Self:
        rules = self.auction.rules
        if line.clears:
            score = None
        elif final_score(line, rules):
            score = _NEW_MATCH
        else:
            score = read_match_score(line.rest, rules)
        later = self._with(match_score=score)
        return later._going_on() if self.played else later

    def _going_on(self) -> Self:
        """A score that was typed since the auction ended proves to be the one before this deal."""
        if self.result or "match_score" not in self.coming:
            return self
        coming = dict(self.coming)
        return replace(self, match_score=coming.pop("match_score"), coming=coming)

    def _playing(self, line: Line) -> Self:
        if len(line.cards) > SEATS:
            raise InputError(
                _("{text} is too long. Type up to 4 cards as played, or 8 as a hand.", text=quoted(line.rest))
            )
        return replace(self._going_on(), played=(*self.played, *line.cards))._checked()

    def _checked(self) -> Self:
        """If the cards show a declaration that was denied, it was held and not announced."""
        try:
            check_play(self._play)
        except InputError:
            for laxer in map(self._without_denials, self.others):
                with suppress(InputError):
                    check_play(laxer._play)
                    return laxer
            raise
        return self

    def _without_denials(self, other: str) -> Self:
        cards, conditions = self.others[other]
        denials = tuple(each for each in conditions if isinstance(each, Declares) and not each.held)
        rest = Description(cards, tuple(each for each in conditions if each not in denials))
        others = {name: each for name, each in {**self.others, other: rest}.items() if each != Description()}
        return replace(
            self, others=others, unannounced={**self.unannounced, other: self.unannounced.get(other, ()) + denials}
        )

    def _ended(self, text: str) -> Self:
        if min(result := read_scores("result", text)) < 0 or max(result) > _MOST_SCORE:
            raise wrong_value("result", text, _("your score and theirs, such as 88:95"))
        if self.auction.over and not self.auction.bid and any(result):
            raise InputError(_("All passed, so nobody scores. Type your next hand."))
        # It is added to the match score, in place of any total that was typed for an earlier result.
        ended = replace(self._going_on(), typed_result=result)
        return replace(ended, coming={name: each for name, each in self.coming.items() if name != "match_score"})

    def _dealt(self, hand: Hand) -> Self:
        if self.hand is None:
            return replace(self, hand=hand)
        # Seat 1 deals next, and so becomes seat 4.
        seat, left_as = (self.seat - 2) % SEATS + 1, replace(self, earlier=())
        score = self.totals if self.match_won is None else _NEW_MATCH
        fresh = type(self)(Auction(self.auction.rules), seat, score, hand, earlier=(*self.earlier, left_as))
        return replace(fresh, **self.coming)

    def _knowing(self, line: Line) -> Self:
        if line.clears:
            return replace(self, others={other: each for other, each in self.others.items() if other != line.kind})
        more = parse_description(line.rest, self.auction.bid if self.auction.over else None)
        if more == Description():
            raise wrong_value(line.kind, line.rest, _('1 to 8 cards, or conditions such as "2 aces"'))
        later = replace(self, others={**self.others, line.kind: self.others.get(line.kind, Description()).joined(more)})
        check_conditions(later.situation())
        return later._checked() if later.played else later


def final_score(line: Line, rules: Rules) -> tuple[int, int] | None:
    """The score that a line gives, if a match is over at that."""
    if line.kind != "score" or line.clears:
        return None
    totals = read_scores("match-score", line.rest)
    return totals if min(totals) >= 0 and match_won(totals, rules) is not None else None
