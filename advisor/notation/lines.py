"""Tells what kind of line was typed at a prompt."""

import contextlib
import re
from typing import NamedTuple

from advisor.errors import InputError
from advisor.game.cards import HAND_SIZE
from advisor.notation import words
from advisor.notation.calls import VOCABULARY
from advisor.notation.hands import names_an_honour, parse_cards
from advisor.notation.tokens import Vocabulary, as_text, folded

COMMANDS = Vocabulary[str]([words.LINE_WORDS]).meanings

_FIRST_WORD = re.compile(r"([^\W\d_]+)\s*[:։]?\s*(.*)", re.DOTALL)


class Line(NamedTuple):
    """A typed line. `kind` is a key of `words.LINE_WORDS`, or "ask", "hand", "calls" or "nothing", about `rest`."""

    kind: str
    rest: str = ""

    @property
    def clears(self) -> bool:
        return folded(self.rest) in words.CLEARING_WORDS.split()

    @property
    def answer(self) -> bool | None:
        """True for a yes and False for a no, or None if the line is neither."""
        word = folded(self.rest).rstrip(".!:")
        return True if word in words.YES_WORDS.split() else False if word in words.NO_WORDS.split() else None


def read_line(given: str) -> Line:
    # Armenian puts its question mark inside the word, and a comment starts with #.
    text = as_text(given).partition("#")[0].replace("՞", "").replace("\ufeff", "").strip()
    if not text:
        return Line("nothing")
    if text[0] == "?":
        return Line("ask", text[1:].strip()) if text[1:] else Line("help")
    if (found := _FIRST_WORD.fullmatch(text)) and (command := COMMANDS.get(folded(found[1]))):
        return Line(command, found[2].rstrip("?! "))
    return Line("hand" if _is_meant_as_a_hand(text) else "calls", text)


def _is_meant_as_a_hand(text: str) -> bool:
    """No auction has eight bids that are also cards, and no call names an honour."""
    with contextlib.suppress(InputError):
        if len(parse_cards(text)) >= HAND_SIZE - 1:
            return True
    runs = re.findall(r"[^\s.,;:/|]+", folded(text))
    return sum(names_an_honour(run) and not VOCABULARY.cut(run.strip("0123456789")) for run in runs) > 1
