"""One layout played out after two cards, in words, for any screen."""

from typing import NamedTuple

from advisor.answer.cards import CardAdvice
from advisor.answer.contrast import Sequel
from advisor.language import Phrase, _
from advisor.wording.cards.position import trick_text
from advisor.wording.spelling import CardText, HandText, PlayerName


class PlayedOut(NamedTuple):
    heading: Phrase
    tricks: list[Phrase]  # from the one in progress
    outcome: Phrase


class ProofText(NamedTuple):
    heading: Phrase
    hands: list[tuple[PlayerName, HandText]]
    lines: tuple[PlayedOut, PlayedOut]  # after the best card, and after the other


def _played_out(advice: CardAdvice, sequel: Sequel) -> PlayedOut:
    play = advice.play
    tricks: list[Phrase] = [
        _("Trick {number}: {cards}", number=number, cards=trick_text(play, trick))
        for number, trick in enumerate(sequel.tricks.tricks, 1)
    ]
    points = sequel.tricks.card_points(play.seat % 2)
    if sequel.made:
        outcome = _("Your side's card points come to {points}, and the contract is made.", points=points)
    else:
        outcome = _("Your side's card points come to {points}, and the contract fails.", points=points)
    return PlayedOut(_("After {card}:", card=CardText(sequel.card)), tricks[len(play.tricks.tricks) :], outcome)


def proof(advice: CardAdvice) -> ProofText | None:
    """Only an explained answer has one, and only if the cards differ."""
    if not (advice.contrast and advice.contrast.proof):
        return None
    hands, best, other = advice.contrast.proof
    return ProofText(
        _("One likely layout on which {card} and {other} part:", card=CardText(best.card), other=CardText(other.card)),
        [(PlayerName(player), HandText(hand)) for player, hand in hands.items()],
        (_played_out(advice, best), _played_out(advice, other)),
    )
