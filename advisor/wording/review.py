"""What a review says of a player's calls and cards."""

from advisor.answer.advice import Advice
from advisor.answer.cards import CardAdvice
from advisor.game.auction import Auction
from advisor.language import Phrase, _, counted
from advisor.wording.cards.position import trick_text
from advisor.wording.spelling import call_text, calls_text, card_text


def call_heading(advice: Advice, auction: Auction) -> Phrase:
    assert advice.question
    heard = auction.calls[: len(advice.auction)]
    call = call_text(advice.question.call)
    if not heard:
        return _("Turn 1: you said {call}.", call=call)
    return _("Turn {turn}: after {calls} you said {call}.", turn=len(heard) + 1, calls=calls_text(heard), call=call)


def trick_number(advice: CardAdvice) -> int:
    return len(advice.play.tricks.tricks) + 1


def card_heading(advice: CardAdvice) -> Phrase:
    assert advice.question
    terms = {"number": trick_number(advice), "card": card_text(advice.question.card)}
    trick = advice.play.tricks.trick
    if not trick.cards:
        return _("Trick {number}: you led {card}.", **terms)
    return _("Trick {number}: after {cards} you played {card}.", cards=trick_text(advice.play, trick), **terms)


def calls_summary(faults: int) -> Phrase:
    if not faults:
        return _("No call of yours lost anything that matters.")
    return counted("{n} of your calls could be bettered.", "{n} of your calls could be bettered.", faults)


def cards_summary(graded: int, faults: int) -> Phrase:
    if not graded:
        return _("You had no choice of card, so none is graded.")
    if not faults:
        return _("No card of yours lost anything that matters.")
    return counted("{n} of your cards could be bettered.", "{n} of your cards could be bettered.", faults)
