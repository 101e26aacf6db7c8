"""One deal, from its first call to its score."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import Self, TypeAlias

from advisor.errors import InputError
from advisor.game.auction import Auction, Contract
from advisor.game.calls import Bid, Word
from advisor.game.cards import DECK, HAND_SIZE, Card, Hand
from advisor.game.conditions import Description
from advisor.game.facts import (
    Fact,
    announcement_of,
    cards_before_it_is_public,
    claims_in,
    description_of,
    names_a_declaration,
    public_claims,
)
from advisor.game.moves import Action, Announced, DealMove, Forgotten, Learned, Result, Scores
from advisor.game.play import Tricks, legal_cards
from advisor.game.reckoning import Reckoning, reckon
from advisor.game.record import Record
from advisor.game.rules import Rules
from advisor.game.scoring import POT
from advisor.game.seats import SEATS, name_of
from advisor.game.spelling import named_in_quotes
from advisor.language import Message, _

EVERY_SEAT = frozenset(range(SEATS))


@dataclass(frozen=True)
class Deal:
    """All that its keeper has on record of a deal. The other three hands may be known or not.

    A *turn* counts the calls and cards before it.
    """

    seat: int  # the keeper's
    hands: tuple[Hand, ...]  # by seat, as dealt; empty where hidden
    auction: Auction
    match_score: Scores | None = None  # before this deal
    silent: frozenset[int] = EVERY_SEAT  # the seats of which every announcement is on record
    stated: Contract | None = None  # in place of an auction that was not followed
    tricks: Tricks | None = None  # once there is a contract
    learned: tuple[Fact, ...] = ()
    answers: tuple[Announced, ...] = ()
    told_result: Scores | None = None

    @classmethod
    def of(cls, hands: tuple[Hand, ...], seat: int, rules: Rules) -> Self:
        """Before the first call, with the keeper's hand alone or with all four by seat."""
        if len(hands) not in (1, SEATS) or len({card for hand in hands for card in hand}) != HAND_SIZE * len(hands):
            raise InputError(_("A deal has four hands of 8 cards, and no card twice."))
        return cls(seat, hands if len(hands) == SEATS else _only(hands[0], seat), Auction(rules))

    @property
    def rules(self) -> Rules:
        return self.auction.rules

    @property
    def hand(self) -> Hand:
        """The keeper's, as dealt."""
        return self.hands[self.seat]

    @property
    def is_open(self) -> bool:
        return all(self.hands)

    @property
    def contract(self) -> Contract | None:
        return self.stated or self.auction.contract

    @property
    def played(self) -> tuple[Card, ...]:
        return self.tricks.cards if self.tricks else ()

    @property
    def actions(self) -> tuple[Action, ...]:
        return (*self.auction.calls, *self.played)

    @property
    def turn(self) -> int:
        return len(self.auction.calls) + len(self.played)

    @property
    def is_passed_out(self) -> bool:
        return self.auction.over and self.auction.bid is None

    @property
    def over(self) -> bool:
        return self.is_passed_out or self.told_result is not None or len(self.played) == len(DECK)

    @property
    def is_bidding(self) -> bool:
        return not (self.over or self.contract)

    @property
    def on_turn(self) -> int | None:
        """The seat that is to call or to play."""
        if self.over:
            return None
        return self.tricks.turn if self.tricks else self.auction.seat

    @cached_property
    def legal(self) -> tuple[Action, ...]:
        """What the seat on turn may do. For a hidden hand, that is every card which it may yet prove to hold."""
        if self.over:
            return ()
        if not (tricks := self.tricks):
            return (*self.auction.legal_words(), *self.auction.legal_bids())
        if hand := self.hands[tricks.turn]:
            left = list(hand - tricks.played_by[tricks.turn])
            return tuple(legal_cards(left, tricks.trick.cards, tricks.trump, self.rules))
        unseen = (card for card in DECK if card not in self.hand and card not in tricks.cards)
        return tuple(card for card in unseen if self._record(tricks.after(card)).is_possible())

    @property
    def has_choice(self) -> bool:
        """Whether the seat on turn has more than a pass, or more than one card and its equals."""
        if self.tricks:
            return len(self.tricks.equals([card for card in self.legal if isinstance(card, Card)])) > 1
        return not self.over and self.auction.has_choice

    def after(self, *moves: DealMove) -> Self:
        """Raises `InputError`, with the reason, for a move that cannot be made."""
        deal = self
        for move in moves:
            deal = deal._after(move)
        return deal

    def _after(self, move: DealMove) -> Self:
        match move:
            case Bid() | Word():
                self._require(self.is_bidding or self.auction.over, _("The auction is over."))
                return replace(self, auction=self.auction.after(move))._ready_to_play()
            case Contract():
                self._require(self.is_bidding and not self.auction.calls, _("The auction has begun."))
                self._require(move.bid in self.rules.bids, _("These rules have no such contract."))
                return replace(self, stated=move)._ready_to_play()
            case Card():
                self._require(not self.over, _("The deal is over."))
                if self.tricks is None:
                    raise InputError(_("The auction is not over."))
                return replace(self, tricks=self.tricks.after(move)).checked()
            case Learned(seat, description):
                self._require(not self.hands[seat], _("That hand is known already."))
                more = (Fact(seat, claim, self.turn) for claim in claims_in(description))
                return replace(self, learned=(*self.learned, *more)).checked()
            case Forgotten(seat):
                return replace(self, learned=tuple(fact for fact in self.learned if fact.seat != seat))
            case Announced(declaration):
                asked = self.reckoning.unconfirmed if self.reckoning else None
                self._require(bool(asked and asked.declaration == declaration), _("Nothing is left to confirm."))
                return replace(self, answers=(*self.answers, move))
            case Result(scores):
                nobody_scores = _("All passed, so nobody scores. Type your next hand.")
                self._require(not (self.is_passed_out and any(scores)), nobody_scores)
                return replace(self, told_result=scores)

    @staticmethod
    def _require(condition: bool, otherwise: Message) -> None:
        if not condition:
            raise InputError(otherwise)

    def _ready_to_play(self) -> Self:
        return replace(self, tricks=Tricks(self.contract.bid.strain, self.rules)) if self.contract else self

    def _given(self) -> list[Hand]:
        given = list(self.hands)
        for seat, claim, _turn in self.learned:
            if isinstance(claim, Card):
                given[seat] |= Hand(claim.bit)
        return given

    def _record(self, tricks: Tricks) -> Record:
        return Record(self._given(), tricks, self.seat)

    def checked(self) -> Self:
        """Raises `InputError` if a card is in two hands, or if the cards cannot have been played."""
        given = self._given()
        holders = [(self._holder(seat), given[seat]) for seat in sorted(EVERY_SEAT, key=lambda seat: seat != self.seat)]
        for (first, cards), (second, others) in combinations(holders, 2):
            if shared := cards & others:
                terms = {"cards": named_in_quotes(*shared), "a": first, "b": second}
                raise InputError(_("{cards} cannot be in both {a} and {b}. Take it out of one.", **terms))
        self._require(max(map(len, given)) <= HAND_SIZE, _("A deal has four hands of 8 cards, and no card twice."))
        if self.tricks:
            Record(given, self.tricks, self.seat).check()
        return self

    def _holder(self, seat: int) -> Message | str:
        return _("your hand") if seat == self.seat else f"--{name_of(seat, self.seat)}"

    def reseated(self, seat: int) -> Self:
        """With the keeper in another seat, and the other players around them as before."""
        self._require(not self.is_open, _("That hand is known already."))
        learned = (fact._replace(seat=(fact.seat + seat - self.seat) % SEATS) for fact in self.learned)
        return replace(self, seat=seat, hands=_only(self.hand, seat), learned=tuple(learned))

    @cached_property
    def facts(self) -> tuple[Fact, ...]:
        """What was learned, and each announcement that open hands or the answers at the end show to have been made."""
        if not (tricks := self.tricks):
            return self.learned
        public = list(public_claims(self.hands, tricks.trump, self.rules)) if self.is_open else []
        for held in (answer.declaration for answer in self.answers if answer.was):
            holder = next(seat for seat, cards in enumerate(tricks.played_by) if cards & held.cards)
            public.append((holder, announcement_of(held, tricks.trump)))
        dated = ((seat, claim, cards_before_it_is_public(seat, claim, tricks)) for seat, claim in public)
        calls = len(self.auction.calls)
        return (*self.learned, *(Fact(seat, claim, calls + cards) for seat, claim, cards in dated if cards is not None))

    def described(self, seat: int) -> Description:
        """All the facts about one hand."""
        return description_of(fact.claim for fact in self.facts if fact.seat == seat)

    @cached_property
    def without_declarations(self) -> frozenset[int]:
        """The seats that announce no sequence or carré with their first card, as far as the record goes."""
        if not (tricks := self.tricks):
            return self.silent
        return frozenset(
            seat for seat in self.silent if not names_a_declaration(self.described(seat), tricks.trump, self.rules)
        )

    def view(self, seat: int | None = None, turn: int | None = None) -> "View":
        """What a seat knew at a turn; by default the keeper, now. Its hand must be known."""
        seat = self.seat if seat is None else seat
        turn = self.turn if turn is None else min(turn, self.turn)
        calls = self.auction.calls
        auction = self.auction if turn >= len(calls) else Auction.of(calls[:turn], self.rules)
        tricks = self.tricks if turn >= len(calls) else None
        if tricks and turn < self.turn:
            tricks = Tricks.of(tricks.cards[: turn - len(calls)], tricks.trump, self.rules)
        score = self.match_score
        if score and seat % 2 != self.seat % 2:
            score = Scores(score.theirs, score.ours)
        # One who announces at a later turn has not been heard yet, and the view must not give that away.
        has_played = {player for player in EVERY_SEAT if tricks and tricks.played_by[player]}
        silent = self.silent - (has_played - self.without_declarations)
        learned = tuple(fact for fact in self.facts if fact.turn <= turn and fact.seat != seat)
        return Deal(seat, _only(self.hands[seat], seat), auction, score, silent, self.stated, tricks, learned)

    def decisions(self, seat: int | None = None) -> Iterator[tuple["View", Action]]:
        """Each call of a seat, and each of its cards that was not forced, after what it knew when it chose."""
        seat = self.seat if seat is None else seat
        calls = self.auction.calls
        for turn in range(seat, len(calls), SEATS):
            yield self.view(seat, turn), calls[turn]
        for turn, (player, _trick, card) in enumerate(self.tricks.plays() if self.tricks else (), len(calls)):
            if player == seat and (view := self.view(seat, turn)).has_choice:
                yield view, card

    @cached_property
    def reckoning(self) -> Reckoning | None:
        """Once the last card has been played, unless a result was told."""
        if self.told_result or not (self.contract and self.tricks and self.tricks.over):
            return None
        learned = [description_of(fact.claim for fact in self.learned if fact.seat == seat) for seat in range(SEATS)]
        known = [Description(hand) if hand else facts for hand, facts in zip(self.hands, learned, strict=True)]
        return reckon(self.contract, self.tricks, known, {each.declaration: each.was for each in self.answers})

    @property
    def we_declare(self) -> bool:
        return self.contract is not None and self.contract.side == self.seat % 2

    @property
    def result(self) -> Scores | None:
        if self.reckoning:
            declarers = self.reckoning.score.declarers
            defenders = self.reckoning.score.defenders
            return Scores(declarers, defenders) if self.we_declare else Scores(defenders, declarers)
        return Scores(0, 0) if self.is_passed_out else self.told_result

    @property
    def made(self) -> bool | None:
        """Whether the contract made. Of a told result, it failed if the scores are such as a failure gives."""
        if self.reckoning:
            return self.reckoning.score.made
        if not (self.contract and self.told_result):
            return None
        declarers, defenders = self.told_result if self.we_declare else reversed(self.told_result)
        kept = self.rules.belote // 10 if self.rules.belote_stays else 0
        least_lost = self.rules.stake(self.contract.bid, self.contract.doubling) + POT
        return bool(declarers) and not (declarers == kept and defenders >= least_lost)

    @property
    def totals(self) -> Scores | None:
        """The score of the match after this deal, or None unless both its parts are known."""
        if not (self.match_score and (result := self.result)):
            return None
        return Scores(self.match_score.ours + result.ours, self.match_score.theirs + result.theirs)


# A deal that holds only what its keeper knew at one turn.
View: TypeAlias = Deal


def _only(hand: Hand, seat: int) -> tuple[Hand, ...]:
    return tuple(hand if each == seat else Hand() for each in range(SEATS))
