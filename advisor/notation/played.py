"""Reads the cards of a deal in the order of play."""

import re
from contextlib import suppress
from itertools import accumulate

from advisor.errors import InputError
from advisor.game.cards import Card
from advisor.game.seats import OTHERS, SEATS
from advisor.language import _, counted, quoted
from advisor.notation import words
from advisor.notation.hands import cards_in_order
from advisor.notation.tokens import as_text

_BETWEEN_TRICKS = re.compile(r"[;/|\n\r]")

# Tricks are numbered only if the first is, since "8." may also be a rank.
_NUMBERED = re.compile(r"\s*1[.:)]")
_NUMBER = re.compile(r"(?<!\w)[1-8][.:)]")


# As we print a trick: "Trick 1: Partner A♣, Right 8♣".
_LABEL = re.compile(rf"\b(?:{'|'.join(words.TRICK_WORDS.split())})\s*[1-8]\s*[.:։․]?", re.IGNORECASE)
_NAMES = " ".join([words.YOU_WORDS, *(words.LINE_WORDS[other] for other in OTHERS)]).replace("е", "[её]")
_PLAYER = re.compile(rf"\b(?:{'|'.join(_NAMES.split())})\b", re.IGNORECASE)


def marked_groups(text: str, under_way: int = 0) -> list[list[Card]]:
    """The cards between the marks that part tricks. `under_way` counts the cards that the first trick has already."""
    if _LABEL.match(text.lstrip()):
        text = _LABEL.sub("|", _PLAYER.sub("", text))
    parts = _BETWEEN_TRICKS.split(_NUMBER.sub("|", text) if _NUMBERED.match(text) else text)
    with suppress(InputError):  # commas may part tricks, or cards, or the ranks of a suit
        first, *rest = list(filter(None, map(cards_in_order, text.split(",")))) or [[]]
        if len(parts) == 1 and under_way + len(first) == SEATS and max(map(len, rest), default=0) > 1:
            return [first, *rest]
    return list(filter(None, map(cards_in_order, parts)))


def is_in_tricks(text: str, under_way: int = 0) -> bool:
    """Whether the text numbers its tricks, or parts its cards just where tricks end."""
    if _LABEL.match(text.lstrip()) or _NUMBERED.match(text):
        return True
    try:
        groups = marked_groups(text, under_way)
    except InputError:
        return False
    ends = list(accumulate(map(len, groups), initial=under_way))[1:-1]
    are_two_suits = [len({card.suit for card in group}) for group in groups] == [1, 1] and not is_card_by_card(text)
    return bool(ends) and all(end % SEATS == 0 for end in ends) and not are_two_suits


def is_card_by_card(text: str) -> bool:
    """Whether each word is a card with its suit, where a hand may name a suit once for several."""
    try:
        return all(len(cards_in_order(word)) == 1 for word in re.findall(r"[^\s,;/|]+", text))
    except InputError:
        return False


def parse_played(given: object, under_way: int = 0) -> tuple[Card, ...]:
    """Cards in any notation, with or without marks between tricks. Whether they could be played is not checked."""
    text = as_text(given)
    groups = marked_groups(text, under_way)
    cards = list[Card]()
    for group in groups:
        if cards and (count := (under_way + len(cards)) % SEATS) and max(map(len, groups)) > 1:
            terms = {"trick": (under_way + len(cards)) // SEATS + 1, "text": quoted(text)}
            problem = counted(
                "Trick {trick} has {n} card in {text}.", "Trick {trick} has {n} cards in {text}.", count, **terms
            )
            raise InputError(_("{problem} {hint}", problem=problem, hint=_("A trick has 4.")))
        cards += group
    return tuple(cards)


def played_text(cards: tuple[Card, ...] | list[Card]) -> str:
    """The canonical spelling."""
    return " ".join(map(str, cards))
