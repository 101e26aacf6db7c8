"""Refuses a record of play that the known cards show to be impossible, and names the cause."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from advisor.errors import InputError
from advisor.game.cards import DECK, HAND_SIZE, Card, Hand, Strain
from advisor.game.play import Tricks, beats, legal_cards, winner
from advisor.game.rules import Rules
from advisor.game.seats import SEATS, name_of
from advisor.game.spelling import named
from advisor.language import Message, _

_DUTIES = ("beat_trump_lead", "undertrump")
_WHOLE_DECK = Hand.of(DECK).bits


def who(seat: int, own_seat: int | None) -> Message:
    if own_seat is None:
        return _("seat {seat}", seat=seat + 1)
    names = {"you": _("you"), "partner": _("partner"), "left": _("left"), "right": _("right")}
    return _("seat {seat} ({name})", seat=seat + 1, name=names[name_of(seat, own_seat)])


def _laxer_rules(rules: Rules) -> Iterator[tuple[Rules, Message]]:
    """The rules without each trump duty that a house may lack, and a hint that names it."""
    for duty in (duty for duty in _DUTIES if getattr(rules, duty)):
        hint = _("A rules file with {setting} would allow it.", setting=f"{duty} = false")
        yield Rules.load(rules.to_dict() | {duty: False}), hint


def _duty(due: Card, trick: Sequence[Card], card: Card, trump: Strain) -> Message:
    if due.suit is trick[0].suit:
        if card.suit is due.suit:
            return _("that hand also held {due}, and had to beat the trumps in the trick.", due=named(due))
        return _("that hand also held {due}, and had to follow suit.", due=named(due))
    best = trick[winner(trick, trump)]
    if best.suit is trump and beats(due, best, trump):
        return _("that hand also held {due}, and had to overtrump.", due=named(due))
    return _("that hand also held {due}, and had to trump.", due=named(due))


def _revoke(held: Sequence[Card], trick: Sequence[Card], card: Card, tricks: Tricks) -> Message | None:
    if card in (legal := legal_cards(held, trick, tricks.trump, tricks.rules)):
        return None
    problem = _duty(legal[0], trick, card, tricks.trump)
    for rules, hint in _laxer_rules(tricks.rules):
        if card in legal_cards(held, trick, tricks.trump, rules):
            return _("{problem} {hint}", problem=problem, hint=hint)
    return problem


class Record(NamedTuple):
    """The cards that were played, beside those that are known to have been dealt to each seat."""

    given: Sequence[Hand]
    tricks: Tricks
    own_seat: int | None  # None for an onlooker

    def known_hands(self) -> list[Hand]:
        """By seat, the cards as dealt that were given or have been played."""
        return [given | played for given, played in zip(self.given, self.tricks.played_by, strict=True)]

    def is_possible(self) -> bool:
        """Whether some deal has all these cards where they were seen, and makes each of them legal."""
        known = [hand.bits for hand in self.known_hands()]
        rooms = [HAND_SIZE - bits.bit_count() for bits in known]
        unseen = _WHOLE_DECK & ~(known[0] | known[1] | known[2] | known[3])
        if min(rooms) < 0 or sum(rooms) != unseen.bit_count() or len(set(self.tricks.cards)) < len(self.tricks.cards):
            return False
        if any(known[seat] & self.tricks.lacks[seat].bits for seat in range(SEATS)):
            return False
        # Hall's theorem: the rest can be dealt if every group of hands has as many cards to draw on as it has room for.
        open_seats = [seat for seat in range(SEATS) if rooms[seat]]
        for size in range(1, len(open_seats) + 1):
            for group in combinations(open_seats, size):
                barred = _WHOLE_DECK
                for seat in group:
                    barred &= self.tricks.lacks[seat].bits
                if (unseen & ~barred).bit_count() < sum(rooms[seat] for seat in group):
                    return False
        return True

    def check(self) -> None:
        """Raises `InputError` for the first card in the wrong hand, or else the first revoke, or else the dead end."""
        if self.is_possible():
            return
        plays = list(enumerate(self.tricks.plays()))
        for number, (seat, _trick, card) in plays:
            if cause := self._misplaced(number, seat, card):
                raise self._fault(number, cause)
        hands = [list(hand) for hand in self.known_hands()]
        for number, (seat, trick, card) in plays:
            if cause := _revoke(hands[seat], trick, card, self.tricks):
                raise self._fault(number, cause)
            hands[seat].remove(card)
        raise self._dead_end()

    def _misplaced(self, number: int, seat: int, card: Card) -> Message | None:
        if (first := self.tricks.cards.index(card)) < number:
            return _("that card was played in trick {trick}.", trick=first // SEATS + 1)
        holder = next((holder for holder, hand in enumerate(self.given) if card in hand), None)
        if self.own_seat is not None and (holder == self.own_seat) != (seat == self.own_seat):
            problem = _("it is not in your hand.") if seat == self.own_seat else _("it is in your hand.")
            return _("{problem} {hint}", problem=problem, hint=_("Check the seat, and the order of the cards."))
        if holder is None or holder == seat:
            return None
        return _("it is said to be with {who}.", who=who(holder, self.own_seat))

    def _until(self, count: int, rules: Rules) -> "Record":
        return self._replace(tricks=Tricks.of(self.tricks.cards[:count], self.tricks.trump, rules))

    def _dead_end(self) -> InputError:
        rules = self.tricks.rules
        count = next(count for count in range(1, len(DECK) + 1) if not self._until(count, rules).is_possible())
        cause = _("the cards that are left could not then be in the hands that may still hold them.")
        for laxer, hint in _laxer_rules(rules):
            if self._until(count, laxer).is_possible():
                return self._fault(count - 1, _("{problem} {hint}", problem=cause, hint=hint))
        return self._fault(count - 1, cause)

    def _fault(self, number: int, cause: Message) -> InputError:
        """`number` counts the cards played before the one at fault."""
        seat, _trick, card = list(self.tricks.plays())[number]
        terms = {"trick": number // SEATS + 1, "who": who(seat, self.own_seat), "card": named(card)}
        return InputError(_("In trick {trick}, {who} cannot have played {card}: {cause}", cause=cause, **terms))
