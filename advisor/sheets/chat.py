"""Finds the hand in a line that was pasted from a chat or a list."""

import re
from functools import lru_cache

from advisor.sheets.cells import count_cards, is_hand

_CLOCK = r"\d{1,2}:\d\d(?::\d\d)?(?:\s?[AP]M)?"
_DATE = r"\d{1,4}[./-]\d\d?(?:[./-]\d{1,4})?"
_WHEN = rf"(?:{_DATE},?\s+(?:at |в )?)?{_CLOCK}(?:,?\s+{_DATE})?"
_STAMP = re.compile(rf"[\u200e\u200f]?(?:\[{_WHEN}\]|{_WHEN}(?:\s+[-–—])?)\s+", re.IGNORECASE)
_NAME = re.compile(r"([^:։՝]{1,40})[:։՝]\s+")
_BULLET = re.compile(r"(?:[№#]?\d{1,6}[.)]|[•>])\s+|\d{1,6}\)")
_WRAPPING = "`~?! \t\r\n"

# Telegram and Discord put the sender on a line of its own.
_SENDER = re.compile(rf"[^:\[]{{1,60}}(?:, \[{_WHEN}\]:?| — (?:\w+ )?(?:at |в )?{_WHEN})|```\w*", re.IGNORECASE)


def is_chat_heading(line: str) -> bool:
    return bool(_SENDER.fullmatch(line)) and not is_hand(hand_in(line.partition(",")[0]))


def _after(mark: re.Pattern[str], text: str) -> str:
    found = mark.match(text)
    return text[found.end() :] if found else text


@lru_cache(maxsize=256)
def _ends_in_a_suit(start: str) -> bool:
    """In "♠: A 10" or "♠ A 10, ♥: J 9", what is before the colon is no name."""
    return any(count_cards(start + rank) for rank in "78")


def hand_in(line: str) -> str:
    """The line without its time, sender, number and backticks. A line with none of them stays as it is."""
    text = _after(_STAMP, line.strip(_WRAPPING))
    name = _NAME.match(text)
    if name and not _ends_in_a_suit(name[0]):
        said = text[name.end() :].strip(_WRAPPING)
        text = said if count_cards(said) or not is_hand(text) else text
    rest = _after(_BULLET, text).strip(_WRAPPING)
    # In "7. AJ97. K. AT" the number is a card.
    return text if rest == text or (not count_cards(rest) and is_hand(text)) else rest
