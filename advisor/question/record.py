"""Refuses a record of play that the known cards show to be impossible, and names the cause."""

from collections.abc import Iterator, Sequence

from advisor.errors import InputError
from advisor.game.cards import Card, Hand, Strain
from advisor.game.play import Tricks, beats, legal_cards, winner
from advisor.game.rules import Rules
from advisor.game.seats import OTHERS, SEATS
from advisor.language import Message, _
from advisor.question.situation import Situation

_DUTIES = ("beat_trump_lead", "undertrump")


def who(situation: Situation, place: int) -> Message:
    names = {"you": _("you"), "partner": _("partner"), "left": _("left"), "right": _("right")}
    return _("seat {seat} ({name})", seat=place + 1, name=names[situation.name_of(place)])


def fault_at(situation: Situation, number: int, place: int, card: Card, cause: Message) -> InputError:
    """`number` counts the cards played before this one."""
    terms = {"trick": number // SEATS + 1, "who": who(situation, place), "card": card}
    return InputError(_("In trick {trick}, {who} cannot have played {card}: {cause}", cause=cause, **terms))


def laxer_rules(rules: Rules) -> Iterator[tuple[Rules, Message]]:
    """The rules without each trump duty that a house may lack, and a hint that names it."""
    for duty in (duty for duty in _DUTIES if getattr(rules, duty)):
        hint = _("A rules file with {setting} would allow it.", setting=f"{duty} = false")
        yield Rules.load(rules.to_dict() | {duty: False}), hint


def _misplaced(situation: Situation, earlier: Sequence[Card], place: int, card: Card) -> Message | None:
    if card in earlier:
        return _("that card was played in trick {trick}.", trick=earlier.index(card) // SEATS + 1)
    player, hint = situation.name_of(place), _("Check the seat, and the order of the cards.")
    if (card in situation.hand) != (player == "you"):
        problem = _("it is not in your hand.") if player == "you" else _("it is in your hand.")
        return _("{problem} {hint}", problem=problem, hint=hint)
    for holder in (other for other in OTHERS if other != player and card in situation.known.get(other, ())):
        return _("it is said to be with {who}.", who=who(situation, situation.seat_of(holder)))
    return None


def _duty(due: Card, trick: Sequence[Card], card: Card, trump: Strain) -> Message:
    if due.suit is trick[0].suit:
        if card.suit is due.suit:
            return _("that hand also held {due}, and had to beat the trumps in the trick.", due=due)
        return _("that hand also held {due}, and had to follow suit.", due=due)
    best = trick[winner(trick, trump)]
    if best.suit is trump and beats(due, best, trump):
        return _("that hand also held {due}, and had to overtrump.", due=due)
    return _("that hand also held {due}, and had to trump.", due=due)


def _revoke(held: Sequence[Card], trick: Sequence[Card], card: Card, tricks: Tricks) -> Message | None:
    if card in (legal := legal_cards(held, trick, tricks.trump, tricks.rules)):
        return None
    problem = _duty(legal[0], trick, card, tricks.trump)
    for rules, hint in laxer_rules(tricks.rules):
        if card in legal_cards(held, trick, tricks.trump, rules):
            return _("{problem} {hint}", problem=problem, hint=hint)
    return problem


def known_hands(situation: Situation, tricks: Tricks) -> list[Hand]:
    """By place, the cards as dealt that we hold, have been told of, or have seen played."""
    given = {"you": situation.hand, **situation.known}
    return [Hand.of([*given.get(situation.name_of(at), ()), *tricks.cards_of(at)]) for at in range(SEATS)]


def check_record(situation: Situation, tricks: Tricks) -> None:
    """Raises `InputError` for the first card that is in the wrong hand, or failing that for the first revoke."""
    plays, cards = list(enumerate(tricks.plays())), tricks.cards
    for number, (place, _trick, card) in plays:
        if cause := _misplaced(situation, cards[:number], place, card):
            raise fault_at(situation, number, place, card, cause)
    hands = [list(hand) for hand in known_hands(situation, tricks)]
    for number, (place, trick, card) in plays:
        if cause := _revoke(hands[place], trick, card, tricks):
            raise fault_at(situation, number, place, card, cause)
        hands[place].remove(card)
