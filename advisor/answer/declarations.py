"""Declarations in an answer."""

from typing import TypedDict


class OwnDeclaration(TypedDict):
    kind: str
    cards: str
    points: int


class DeclarationChances(TypedDict):
    """The chance that a hand holds each kind, as in a suit contract. The other side's may still beat it."""

    terz: float
    fifty: float
    hundred: float
    carre: float
    belote: dict[str, float]  # by suit
