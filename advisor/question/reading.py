"""Turns what a user typed about one deal into a `Deal`. Each part is checked, and then the parts together."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from advisor.errors import InputError, wrong_value
from advisor.game.auction import Auction, Contract
from advisor.game.calls import Bid, Doubling, Word
from advisor.game.cards import DECK, HAND_SIZE, Card
from advisor.game.conditions import Declares
from advisor.game.deal import EVERY_SEAT, Deal, View
from advisor.game.facts import Claim, Fact, cards_before_it_is_public, description_of
from advisor.game.moves import Scores
from advisor.game.play import Tricks
from advisor.game.record import who
from advisor.game.rules import Rules
from advisor.game.seats import OTHERS, PLAYERS, SEATS, seat_of
from advisor.game.spelling import named, named_in_quotes
from advisor.language import _, quoted
from advisor.notation import parse_auction, parse_call, parse_hand, parse_played
from advisor.notation.facts import parse_facts
from advisor.notation.lines import COMMANDS
from advisor.notation.tokens import folded
from advisor.notation.words import YOU_WORDS
from advisor.numbers import whole_number

_SCORES = re.compile(r"\s*(-?\d{1,9})\s*[-:։–—/,\s]\s*(-?\d{1,9})\s*")


def read_seat(given: object) -> int:
    return whole_number("seat", given, 1, SEATS) - 1


def read_scores(name: str, text: str) -> Scores:
    found = _SCORES.fullmatch(text) if len(text) < 100 else None
    if not found:
        raise wrong_value(name, text, _("your score and theirs, such as 88:95"))
    return Scores(int(found[1]), int(found[2]))


def read_match_score(given: object, rules: Rules) -> Scores | None:
    if given is None:
        return None
    text = ":".join(map(str, given)) if isinstance(given, tuple | list) else str(given)
    scores = read_scores("match-score", text)
    if min(scores) < 0 or (max(scores) >= rules.target and scores.ours != scores.theirs):
        raise InputError(
            _(
                "A match to {target} is not being played at {score}. Scores run from 0 to {last}; for a longer "
                "match use --rules traditional, to 301, or a rules file with a higher target.",
                target=rules.target,
                score=quoted(text),
                last=rules.target - 1,
            )
        )
    return scores


def read_bid(text: object, rules: Rules) -> Bid:
    bid = parse_call(text, rules)
    if not isinstance(bid, Bid):
        raise InputError(_("{call} is no contract. Name a bid, such as 10H.", call=quoted(text)))
    return bid


def read_card(text: object, view: View) -> Card:
    """Raises `InputError`, with the reason, unless it is one card that may be played now."""
    cards = parse_played(text)
    if len(cards) != 1:
        raise wrong_value("card", text, _("one card, such as JH"))
    if cards[0] not in view.legal:
        problem = _("{card} is not a card that you may play now.", card=quoted(text))
        hint = _("You may play {cards}.", cards=named(*view.legal))
        raise InputError(_("{problem} {hint}", problem=problem, hint=hint))
    return cards[0]


def check_no_auction(auction: object, match_score: object) -> None:
    for name, value in (("--auction", auction), ("--match-score", match_score)):
        if value is not None:
            raise InputError(_("--no-auction cannot go with {option}. Leave one of them out.", option=name))


def usual_turn(deal: Deal, seat: int, claim: Claim) -> int:
    """When a fact without a date is taken to have been learned.

    Once cards have been played, a card or a declaration became known in the play. All else was known from the start.
    """
    if not (deal.tricks and deal.played and isinstance(claim, Card | Declares)):
        return 0
    cards = cards_before_it_is_public(seat, claim, deal.tricks)
    return deal.turn if cards is None else len(deal.auction.calls) + cards


class Told(NamedTuple):
    """The options that say what a player knows, as they were given."""

    hand: object
    rules: Rules
    seat: object = None
    auction: object = None
    no_auction: bool = False
    match_score: object = None
    partner: object = None
    left: object = None
    right: object = None
    played: object = None
    contract: object = None
    declarer: object = None
    coinche: bool = False
    surcoinche: bool = False
    silent: bool | None = None  # None is the default, which is silence

    @classmethod
    def of(cls, hand: object, options: Mapping[str, Any]) -> "Told":
        given = {name: options[name] for name in cls._fields if name in options}
        given["rules"] = Rules.load(options.get("rules"))
        given["hand"] = hand
        return cls(**given)

    def turn_to_call(self) -> View:
        """The position of a player who is to call."""
        hand = parse_hand(self.hand)
        seat = None if self.seat is None else read_seat(self.seat)
        if self.no_auction:
            check_no_auction(self.auction, self.match_score)
        auction = _auction_so_far(self.auction, seat, self.rules)
        return self._completed(replace(Deal.of((hand,), auction.seat, self.rules), auction=auction)).view()

    def turn_to_play(self) -> View:
        """The position of a player who is to play a card. Without a seat, it is that of the player on turn."""
        deal = self.whole_play(seat=None)
        assert deal.tricks
        if deal.over:
            raise InputError(_('All the cards have been played. Use "blot review" to grade them.'))
        if deal.on_turn != deal.seat:
            raise InputError(
                _(
                    "In trick {trick} it is the turn of {who}, not of seat {seat}. Give every card so far.",
                    trick=len(deal.tricks.tricks) + 1,
                    who=who(deal.tricks.turn, deal.seat),
                    seat=deal.seat + 1,
                )
            )
        return deal.view()

    def calls_so_far(self) -> Deal:
        """A deal at any point of its auction, whoever is on turn."""
        seat = 0 if self.seat is None else read_seat(self.seat)
        calls = parse_auction(self.auction or "", self.rules).calls
        return self._completed(Deal.of((parse_hand(self.hand),), seat, self.rules).after(*calls))

    def whole_auction(self) -> Deal:
        """A deal whose calls are to be graded. The cards are not read, so a slip in them does no harm."""
        if self.auction is None:
            raise InputError(_('There is no auction to review. Give it from seat 1, as in --auction "8S 9H pass".'))
        if self.no_auction:
            check_no_auction(self.auction, None)
        deal = self.calls_so_far()
        if deal.turn <= deal.seat and not self.played:
            terms = {"seat": deal.seat + 1, "auction": quoted(self.auction)}
            raise InputError(_("Seat {seat} made no call in {auction}. Check --seat.", **terms))
        return deal

    def whole_play(self, seat: int | None = 0) -> Deal:
        """A deal with its contract and cards. `seat` is the default, and None means the seat on turn."""
        if self.no_auction:
            raise InputError(_("A card needs a contract. Give --contract and --declarer in place of --no-auction."))
        auction, bid, doubling, tricks = self.contract_and_cards()
        if self.seat is not None:
            seat = read_seat(self.seat)
        deal = Deal.of((parse_hand(self.hand),), tricks.turn if seat is None else seat, self.rules)
        stated = None if auction.bid else Contract(bid, _declarer(self.declarer, deal.seat), doubling)
        return self._completed(replace(deal, auction=auction, stated=stated, tricks=tricks))

    def contract_and_cards(self) -> tuple[Auction, Bid, Doubling, Tricks]:
        """The auction is empty if the contract was stated. The cards are not yet checked against any hand."""
        cards = parse_played(self.played or "")
        if len(cards) > len(DECK):
            raise InputError(_("{text} has over {limit} cards.", text=quoted(self.played), limit=len(DECK)))
        doubling = Doubling.SURCOINCHED if self.surcoinche else Doubling(bool(self.coinche))
        auction = _finished(self.auction, self.rules, stated=bool(self.contract or self.declarer or doubling))
        if not (auction.bid or (self.contract and self.declarer)):
            raise InputError(_("--contract and --declarer go together. Give both."))
        bid = auction.bid or read_bid(self.contract, self.rules)
        return auction, bid, doubling, Tricks.of(cards, bid.strain, self.rules)

    def _completed(self, deal: Deal) -> Deal:
        return replace(
            deal,
            match_score=read_match_score(self.match_score, self.rules),
            silent=frozenset() if self.silent is False else EVERY_SEAT,
            learned=tuple(fact for other in OTHERS for fact in self._facts(other, deal)),
        ).checked()

    def _facts(self, other: str, deal: Deal) -> Iterator[Fact]:
        if (text := getattr(self, other)) is None:
            return
        seat = seat_of(other, deal.seat)
        facts = parse_facts(text, deal.contract.bid if deal.contract else None)
        if not facts or len(description_of(fact.claim for fact in facts).cards) > HAND_SIZE:
            raise wrong_value(other, text, _('1 to 8 cards, or conditions such as "2 aces"'))
        for claim, turn in facts:
            if turn is None:
                # Where the cards are not read, it is enough that what the play revealed comes after every call.
                is_of_the_play = self.played and not deal.played and isinstance(claim, Card | Declares)
                turn = deal.turn if is_of_the_play else usual_turn(deal, seat, claim)
            yield Fact(seat, claim, turn)


def _auction_so_far(text: object, seat: int | None, rules: Rules) -> Auction:
    if text is None:
        return Auction.of([Word.PASS] * (seat or 0), rules)
    auction = parse_auction(text, rules)
    if auction.over:
        place = {"auction": quoted(text), "number": len(auction.calls), "call": named_in_quotes(auction.calls[-1])}
        raise InputError(
            _('The auction {auction} is over after call {number}, {call}. Use "blot review" to grade it.', **place)
        )
    if seat is not None and seat != auction.seat:
        raise InputError(
            _(
                "After {auction} it is the turn of seat {turn}, not seat {seat}. Give every call, passes too.",
                auction=quoted(text),
                turn=auction.seat + 1,
                seat=seat + 1,
            )
        )
    return auction


def _finished(text: object, rules: Rules, stated: bool) -> Auction:
    """`stated` says whether the contract is given in place of the auction."""
    auction = parse_auction(text or "", rules)
    if stated == bool(auction.calls):
        raise InputError(_('Give either the whole --auction, or --contract and --declarer, as in "--contract 10H".'))
    if not (stated or auction.over):
        raise InputError(_("The auction {auction} is not over. Give every call, passes too.", auction=quoted(text)))
    if not (stated or auction.bid):
        raise InputError(_("All passed, so no card is played."))
    return auction


def _declarer(text: object, seat: int) -> int:
    word = folded(str(text).strip())
    name = "you" if word in YOU_WORDS.split() else COMMANDS.get(word, "")
    if name not in PLAYERS:
        raise wrong_value("declarer", text, _("you, partner, left or right"))
    return seat_of(name, seat)
