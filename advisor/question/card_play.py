"""All that a player knows once the auction is over and the cards are being played."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from advisor.errors import InputError, wrong_value
from advisor.game.auction import Auction, Contract
from advisor.game.calls import Bid, Doubling
from advisor.game.cards import DECK, Card, Hand
from advisor.game.conditions import Combination, Condition, Declares
from advisor.game.declarations import BELOTE, KINDS, declarations
from advisor.game.play import Tricks, legal_cards
from advisor.game.rules import Rules, RulesLike
from advisor.game.seats import OTHERS, SEATS
from advisor.language import _, quoted
from advisor.notation import parse_auction, parse_call, parse_played
from advisor.notation.lines import COMMANDS
from advisor.notation.played import played_text
from advisor.notation.tokens import folded
from advisor.notation.words import YOU_WORDS
from advisor.numbers import whole_number
from advisor.question.record import check_record, known_hands, who
from advisor.question.situation import Situation

DECLARERS = {"you": 0, **OTHERS}


@dataclass(frozen=True)
class CardPlay:
    situation: Situation  # its auction is over, or has no calls if only the contract is known
    contract: Contract
    played: tuple[Card, ...] = ()
    silent: bool = False  # whether those who have played announced nothing but what `situation` says

    @classmethod
    def read(
        cls,
        hand: object,
        *,
        seat: object = None,
        auction: object = None,
        played: object = None,
        contract: object = None,
        declarer: object = None,
        coinche: bool = False,
        surcoinche: bool = False,
        silent: bool = False,
        rules: RulesLike = None,
        **rest: Any,
    ) -> Self:
        """Check what the user gave. Without a seat, it is that of the player on turn."""
        house, cards = Rules.load(rules), parse_played(played or "")
        if len(cards) > len(DECK):
            raise InputError(_("{text} has over {limit} cards.", text=quoted(played), limit=len(DECK)))
        doubling = Doubling.SURCOINCHED if surcoinche else Doubling(bool(coinche))
        heard = _finished(auction, house, stated=bool(contract or declarer or doubling))
        if not (heard.bid or (contract and declarer)):
            raise InputError(_("--contract and --declarer go together. Give both."))
        bid = heard.bid or _bid(contract, house)
        situation = Situation.read(hand, rules=house, contract=bid, **rest)
        on_turn = Tricks(bid.strain, 0, house, cards).turn
        place = on_turn if seat is None else whole_number("seat", seat, 1, SEATS) - 1
        final = heard.contract or Contract(bid, _declarer(declarer, place), doubling)
        return cls(replace(situation, seat=place, auction=heard), final, silent=bool(silent)).after(*cards)

    def after(self, *cards: Card) -> Self:
        """Raises `InputError` if the known cards show that these cannot have been played."""
        later = replace(self, played=(*self.played, *cards))
        check_record(self.situation, later.tricks)
        return later

    @cached_property
    def tricks(self) -> Tricks:
        return Tricks(self.contract.bid.strain, self.contract.side, self.situation.rules, self.played)

    @property
    def seat(self) -> int:
        return self.situation.seat

    @property
    def we_declare(self) -> bool:
        return self.contract.side == self.seat % 2

    @property
    def hand(self) -> list[Card]:
        """What is left of ours."""
        return [card for card in self.situation.hand if card not in self.played]

    @cached_property
    def choices(self) -> list[list[Card]]:
        """Our legal cards, with equals together. There are none unless it is our turn."""
        tricks = self.tricks
        legal = legal_cards(self.hand, tricks.trick.cards, tricks.trump, tricks.rules)
        return tricks.equals(legal) if tricks.turn == self.seat else []

    @property
    def options(self) -> dict[str, Any]:
        """What the API needs, beside the hand and the table, to be asked about this. The auction must be known."""
        situation, calls = self.situation, self.situation.auction.calls if self.situation.auction else ()
        described = {other: str(each) for other, each in situation.described().items()}
        heard = {"auction": " ".join(map(str, calls)), "played": played_text(self.played)}
        return {"seat": situation.seat + 1, "rules": situation.rules, **heard, **described}

    @property
    def known_bonus(self) -> int:
        """The points that the declarers are known to hold, from their cards and their announcements."""
        situation, trump, total = self.situation, self.contract.bid.strain, 0
        worths = dict(
            zip(
                KINDS,
                (*situation.rules.sequences, min(filter(None, situation.rules.carres.values()), default=0)),
                strict=True,
            )
        )
        for place, cards in list(enumerate(known_hands(situation, self.tricks)))[self.contract.side :: 2]:
            conditions = situation.conditions.get(situation.name_of(place), ())
            said = {each.combination.value for each in conditions if isinstance(each, Declares) and each.held}
            seen = declarations(cards, trump, situation.rules)
            total += max(
                sum(each.points for each in seen if each.kind != BELOTE), sum(worths.get(kind, 0) for kind in said)
            )
            total += situation.rules.belote * (BELOTE in {*said, *(each.kind for each in seen)})
        return total

    def check_turn(self) -> None:
        if self.tricks.over:
            raise InputError(_('All the cards have been played. Use "blot review" to grade them.'))
        if not self.choices:
            terms = {"trick": len(self.tricks.tricks) + 1, "who": who(self.situation, self.tricks.turn)}
            raise InputError(
                _(
                    "In trick {trick} it is the turn of {who}, not of seat {seat}. Give every card so far.",
                    seat=self.seat + 1,
                    **terms,
                )
            )

    def legal_card(self, text: object) -> Card:
        """Raises `InputError`, with the reason, unless it is one card that we may play now."""
        cards = parse_played(text)
        if len(cards) != 1:
            raise wrong_value("card", text, _("one card, such as JH"))
        if not any(cards[0] in equals for equals in self.choices):
            legal = " ".join(str(card) for equals in self.choices for card in equals)
            problem = _("{card} is not a card that you may play now.", card=quoted(text))
            raise InputError(_("{problem} {hint}", problem=problem, hint=_("You may play {cards}.", cards=legal)))
        return cards[0]

    def as_seen(self) -> Situation:
        """The situation, with all that the cards so far prove of the other hands."""
        hands, places = (
            known_hands(self.situation, self.tricks),
            {other: self.situation.seat_of(other) for other in OTHERS},
        )
        known = {other: hands[place] for other, place in places.items()}
        barred = {other: Hand.of(self.tricks.lacks[place] - set(hands[place])) for other, place in places.items()}
        return replace(self.situation, known=known, barred=barred)

    def as_known_after(self, count: int) -> Self:
        """After only so many cards. What was announced or shown counts from the time when that is done."""
        then, situation = replace(self, played=self.played[:count]), self.situation
        conditions = {
            other: heard
            for other, each in situation.conditions.items()
            if (heard := tuple(condition for condition in each if then._has_said(other, condition)))
        }
        return replace(
            then, situation=replace(situation, known=situation.known if count >= SEATS else {}, conditions=conditions)
        )

    def _has_said(self, other: str, condition: Condition) -> bool:
        if not isinstance(condition, Declares):
            return True
        cards = self.tricks.cards_of(self.situation.seat_of(other))
        if condition.combination is Combination.BELOTE:
            return any(card.suit is condition.suit and card.rank in "KQ" for card in cards)
        return bool(cards)

    def decisions(self) -> Iterator[tuple[Self, Card]]:
        """Each card of ours that was not forced, after what we knew when we chose it."""
        for number, (place, _trick, card) in enumerate(self.tricks.plays()):
            if place == self.seat and len((then := self.as_known_after(number)).choices) > 1:
                yield then, card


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


def _bid(text: object, rules: Rules) -> Bid:
    bid = parse_call(text, rules)
    if not isinstance(bid, Bid):
        raise InputError(_("{call} is no contract. Name a bid, such as 10H.", call=quoted(text)))
    return bid


def _declarer(text: object, seat: int) -> int:
    word = folded(str(text).strip())
    if (turns := DECLARERS.get("you" if word in YOU_WORDS.split() else COMMANDS.get(word, ""))) is None:
        raise wrong_value("declarer", text, _("you, partner, left or right"))
    return (seat + turns) % SEATS
