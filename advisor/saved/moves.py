"""Moves as they are stored: a JSON list of a kind and its values, in canonical spelling, with seats from 0."""

import json

from advisor.game.auction import Contract
from advisor.game.calls import Bid, Doubling, Word
from advisor.game.cards import Card, Hand, Strain
from advisor.game.declarations import Declaration
from advisor.game.moves import Announced, Dealt, Forgotten, Learned, MatchScore, Move, Result, Scores, Seated
from advisor.game.rules import Rules
from advisor.notation import parse_call, parse_description
from advisor.question.reading import read_bid


def _values(move: Move) -> list[object]:
    match move:
        case Bid() | Word():
            return ["call", str(move)]
        case Card():
            return ["card", str(move)]
        case Dealt(hands):
            return ["dealt", *map(str, hands)]
        case Seated(seat):
            return ["seated", seat]
        case MatchScore(scores):
            return ["match score", *(scores or ())]
        case Contract(bid, declarer, doubling):
            return ["contract", str(bid), declarer, int(doubling)]
        case Learned(seat, description):
            return ["learned", seat, str(description)]
        case Forgotten(seat):
            return ["forgotten", seat]
        case Announced(Declaration(kind, cards, points), was):
            return ["announced", kind, str(cards), points, was]
        case Result(scores):
            return ["result", *scores]


def move_text(move: Move) -> str:
    return json.dumps(_values(move))


def _card(text: str) -> Card:
    return Card(text[:-1], Strain[text[-1]])


def _cards(text: str) -> Hand:
    return Hand.of(map(_card, text.split()))


def read_move(text: str, rules: Rules) -> Move:
    """Raises `ValueError` or `LookupError` for text that is no move."""
    match json.loads(text):
        case ["call", str(call)]:
            return parse_call(call, rules)
        case ["card", str(card)]:
            return _card(card)
        case ["dealt", *hands]:
            return Dealt(tuple(_cards(str(hand)) for hand in hands))
        case ["seated", 0 | 1 | 2 | 3 as seat]:
            return Seated(seat)
        case ["match score"]:
            return MatchScore(None)
        case ["match score", int(ours), int(theirs)]:
            return MatchScore(Scores(ours, theirs))
        case ["contract", str(bid), 0 | 1 | 2 | 3 as declarer, int(doubling)]:
            return Contract(read_bid(bid, rules), declarer, Doubling(doubling))
        case ["learned", int(seat), str(description)]:
            return Learned(seat, parse_description(description))
        case ["forgotten", int(seat)]:
            return Forgotten(seat)
        case ["announced", str(kind), str(cards), int(points), bool(was)]:
            return Announced(Declaration(kind, _cards(cards), points), was)
        case ["result", int(ours), int(theirs)]:
            return Result(Scores(ours, theirs))
    raise ValueError(text)
