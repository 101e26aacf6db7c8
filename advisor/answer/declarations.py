"""Declarations in an answer."""

from typing import TypedDict


class OwnDeclaration(TypedDict):
    kind: str
    cards: str
    points: int


class DeclarationChances(TypedDict):
    """That a hand holds at least one of each, as in a suit contract. The other side's may still beat it."""

    terz: float
    fifty: float
    hundred: float
    carre: float
    belote: dict[str, float]  # by suit
