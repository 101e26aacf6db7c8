"""Reads the cards of a deal in the order of play."""

import re
from contextlib import suppress

from advisor.errors import InputError
from advisor.game.cards import Card
from advisor.game.seats import SEATS
from advisor.language import _, counted, quoted
from advisor.notation.hands import cards_in_order
from advisor.notation.tokens import as_text

_BETWEEN_TRICKS = re.compile(r"[;/|\n\r]")

# Tricks are numbered only if the first is, since "8." may also be a rank.
_NUMBERED, _NUMBER = re.compile(r"\s*1[.:)]"), re.compile(r"(?<!\w)[1-8][.:)]")


def marked_groups(text: str) -> list[list[Card]]:
    """The cards between the marks that part tricks."""
    parts = _BETWEEN_TRICKS.split(_NUMBER.sub("|", text) if _NUMBERED.match(text) else text)
    with suppress(InputError):  # commas may part tricks, or cards, or the ranks of a suit
        by_commas = list(filter(None, map(cards_in_order, text.split(","))))
        if len(parts) == 1 and len(by_commas) > 1 and len(by_commas[0]) == SEATS and max(map(len, by_commas[1:])) > 1:
            return by_commas
    return list(filter(None, map(cards_in_order, parts)))


def parse_played(given: object) -> tuple[Card, ...]:
    """Cards in any notation, with or without marks between tricks. Whether they could be played is not checked."""
    text = as_text(given)
    groups, cards = marked_groups(text), list[Card]()
    for group in groups:
        if len(cards) % SEATS and max(map(len, groups)) > 1:
            terms = {"trick": len(cards) // SEATS + 1, "text": quoted(text)}
            problem = counted(
                "Trick {trick} has {n} card in {text}.",
                "Trick {trick} has {n} cards in {text}.",
                len(cards) % SEATS,
                **terms,
            )
            raise InputError(_("{problem} {hint}", problem=problem, hint=_("A trick has 4.")))
        cards += group
    return tuple(cards)


def played_text(cards: tuple[Card, ...] | list[Card]) -> str:
    """The canonical spelling."""
    return " ".join(map(str, cards))
