"""What a cell holds, and what it held before a spreadsheet changed it."""

import re
from contextlib import suppress
from functools import lru_cache

from advisor.errors import InputError
from advisor.game.cards import HAND_SIZE
from advisor.game.rules import Rules
from advisor.game.seats import SEATS
from advisor.language import _, quoted
from advisor.notation import parse_cards
from advisor.notation.auctions import parse_calls
from advisor.notation.facts import parse_facts
from advisor.notation.played import marked_groups
from advisor.notation.tokens import folded
from advisor.numbers import whole_number
from advisor.sheets.rows import Typed

_NOTHING = re.compile(r"-*|нет|չկա|none|n/a")
_SCIENTIFIC = re.compile(r"\s*(\d)([.,]0*)?e\+?0+\s*", re.IGNORECASE)
_SCORE = re.compile(r"\s*\d{1,4}\s*[-:։–—/]\s*\d{1,4}\s*")
_CARD = re.compile(r"\b(?:10|[7-9TJQKA])[SHDC♠♥♦♣](?!\w)", re.IGNORECASE)
_TIME = re.compile(r"\s*(\d{1,4}):(\d\d)(:00)?\s*([AP]M)?\s*", re.IGNORECASE)
_ONCE_A_TIME = re.compile(r"\s*(\d+[.,]\d{3,}|\d+:\d\d:\d\d.*|\d+[-./]\d+[-./]\d+.*)\s*")


def is_blank(cell: object) -> bool:
    """Empty, or marked as empty."""
    text = "" if cell is None else str(cell).strip()
    return len(text) < 5 and bool(_NOTHING.fullmatch(folded(text)))


@lru_cache(maxsize=1024)
def count_cards(text: str) -> int:
    """How many cards a cell holds, or 0 if it is not cards."""
    try:
        return len(parse_cards(text))
    except InputError:
        return 0


def is_play(text: str) -> bool:
    """Cards, whether or not they could have been played."""
    try:
        return any(marked_groups(text))
    except InputError:
        return False


def has_cards(text: str) -> bool:
    """Several cards, with or without a note beside them."""
    return len(_CARD.findall(text)) > 1


def is_hand(text: str) -> bool:
    return count_cards(text) == HAND_SIZE


def is_holding(text: str) -> bool:
    """What is known of another's hand, and not their name, though Ани also spells the ace of hearts."""
    word = text.strip()
    is_name = len(word) > 2 and word.isalpha() and word.istitle() and bool(count_cards(word))
    with suppress(InputError):
        return bool(parse_facts(word)) and not is_name
    return False


@lru_cache(maxsize=1024)
def count_calls(text: str) -> int:
    """How many calls a cell holds, or 0. Between them these two presets know the bids of any table."""
    for preset in ("club", "traditional"):
        with suppress(InputError):
            return len(parse_calls(text, Rules.load(preset)))
    return 0


def is_card_and_bid(text: str) -> bool:
    """A lone 8, 9 or 10 of a suit."""
    return count_cards(text) == 1 and count_calls(text) == 1


def seat_in(cell: object) -> int:
    found = _SCIENTIFIC.fullmatch(str(cell))
    return whole_number("seat", found[1] if found else cell, 1, SEATS)


def is_seat(text: str) -> bool:
    try:
        return bool(seat_in(text))
    except InputError:
        return False


def is_score(text: str) -> bool:
    return bool(_SCORE.fullmatch(text) or _TIME.fullmatch(text))


def is_like_a_deals_score(text: str) -> bool:
    """A deal gives at least 16 and a bid of 8, and mostly to one side."""
    points = [int(number) for number in re.findall(r"\d+", text)[:2]] if is_score(text) else [0]
    return sum(points) >= 24 and min(points) < 10


def may_have_been_a_score(text: str) -> bool:
    """A date or a fraction of a day."""
    return len(text) <= 40 and bool(_ONCE_A_TIME.fullmatch(text)) and not is_score(text)


def match_score_in(cell: object, target: int) -> object:
    """A spreadsheet takes 12:30 for a time of day, and saves it as 12:30:00 or 12:30 PM. It makes 01:15 of 0:75."""
    if not isinstance(cell, str):
        return cell
    if may_have_been_a_score(cell):
        raise InputError(
            _(
                "A spreadsheet has turned the match score into a time or date, {cell}. Retype it in a text cell.",
                cell=quoted(cell),
            )
        )
    if not (time := _TIME.fullmatch(cell)):
        return cell
    hours = int(time[1]) % 12 + 12 * (time[4].upper() == "PM") if time[4] else int(time[1])
    minutes = int(time[2])
    was_a_time = isinstance(cell, Typed) or time[3] or time[4] or time[1].startswith("0")
    if was_a_time and hours and 60 * hours + minutes < target:
        raise InputError(
            _(
                "A spreadsheet has turned the match score into a time, which could be {a} or {b}. "
                "Retype it in a text cell.",
                a=f"{hours}:{minutes}",
                b=f"0:{60 * hours + minutes}",
            )
        )
    return hours, minutes
