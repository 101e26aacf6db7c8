"""What standard output can print, and stand-ins for the signs that it cannot."""

import sys

from advisor.language import Phrase

_STAND_INS = {"♠": "S", "♥": "H", "♦": "D", "♣": "C", "±": "+/-", "·": "|", "–": "-"}
_STAND_INS |= {"█": "#", "▓": "*", "▒": "+", "░": "."}


def can_print(text: str) -> bool:
    try:
        text.encode(sys.stdout.encoding or "utf-8")
    except UnicodeError:
        return False
    return True


def on_screen(text: Phrase | str) -> str:
    """The text in the current language, with a stand-in for each sign that standard output lacks."""
    words = text.translated() if isinstance(text, Phrase) else text
    return words.translate({ord(sign): plain for sign, plain in _STAND_INS.items() if not can_print(sign)})
