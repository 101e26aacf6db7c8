"""What players call their columns, in English, Russian and Armenian."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from advisor.errors import InputError
from advisor.game.cards import HAND_SIZE, SUITS, Strain
from advisor.language import _, quoted
from advisor.notation import words
from advisor.notation.tokens import folded

# A column with one of these very names is always taken for it. Under any other word, its cells must fit.
COLUMNS = ("hand", "seat", "auction", "match_score", "call", "partner", "left", "right")
_ALSO_HAND = ("рука", "ձեռք")

_WORDS = {
    "hand": "hand, hands, card, cards, holding, рука, руки, карта, карты, карты на руках, на руках, расклад, "
    "ձեռք, ձեռքը, քարտ, քարտեր, քարտերը, խաղաքարտեր, թուղթ, թղթեր",
    "seat": "seat, position, pos, place, место, позиция, очередь, տեղ, տեղը, դիրք, դիրքը, հերթ, հերթը",
    "auction": "auction, bidding, bids, calls, bazar, bazaar, торговля, торг, торги, базар, аукцион, заявки, ставки, "
    "բազար, բազարը, աճուրդ, աճուրդը, սակարկություն, սակարկում, առևտուր, հայտեր, հայտերը",
    "match_score": "match score, matchscore, score, scores, game score, match, us them, us, them, "
    "счет, счет матча, счет партии, счет игры, очки, мы они, мы, они, "
    "հաշիվ, հաշիվը, խաղի հաշիվ, խաղի հաշիվը, միավորներ, մենք նրանք, մենք, նրանք",
    "call": "call, bid, заявка, ставка, заказ, հայտ, հայտը, խոսք, առաջարկ",
    "partner": "partner, partners cards, partner cards, partners hand, партнер, напарник, у партнера, карты партнера, "
    "խաղընկեր, խաղընկերը, զուգընկեր, գործընկեր, ընկեր",
    "left": "left, lho, left opponent, слева, левый, соперник слева, ձախ, ձախից, ձախը",
    "right": "right, rho, right opponent, справа, правый, соперник справа, աջ, աջից, աջը",
    "player": "player, name, who, игрок, имя, кто, խաղացող, խաղացողը, անուն, անունը",
    "time": "time, date, start, end, время, дата, начало, конец, ժամ, ժամը, ժամանակ, ամսաթիվ",
}
_ROLES = {folded(word): role for role, known in _WORDS.items() for word in known.split(", ")}
_SUITS = {"т": Strain.C, "к": Strain.C} | {
    word: suit
    for spellings in (words.SUIT_LETTERS, words.SUIT_WORDS, words.LATIN_ARMENIAN_SUITS)
    for suit, known in spellings.items()
    for word in known.split()
}

_MINE = re.compile(r"^(my|our|your|мо[йяие]|наша?|ваша?|իմ|մեր|ձեր) ")
_NUMBER = re.compile(r"\d+(st|nd|rd|th|-?[йяе]\b|-?ին\b|-?րդ\b)?")
_UNNAMED = re.compile(r"(column|unnamed|столбец) ?\d+")


class Heading(NamedTuple):
    role: str | None = None  # a key of `_WORDS`
    numbered: bool = False  # as "call 2" or "3"
    unnamed: bool = False
    suit: Strain | None = None


@lru_cache(maxsize=1024)
def meaning(heading: str) -> Heading:
    whole = " ".join(re.sub(r"[_:.?*#№]|-(?![йяеիր])", " ", re.sub("['’]", "", folded(heading[:100]))).split())
    if not whole or _UNNAMED.fullmatch(whole):
        return Heading(unnamed=True)
    # A remark in brackets, or the same word in another language, may follow.
    plain, numbers = _NUMBER.subn("", re.sub(r"\s*(\(.*\D.*\)|/.*)$|[()]", "", whole))
    plain = _MINE.sub("", " ".join(plain.split()))
    first, _space, last = plain.rpartition(" ")
    suit = _SUITS.get(last) if not numbers and (not first or _ROLES.get(first) == "hand") else None
    return Heading(_ROLES.get(plain), bool(numbers), suit=suit)


def suit_places(headings: Sequence[str]) -> list[int]:
    """Where the columns for the four suits are, from spades to clubs, if all are there."""
    suits = [meaning(heading).suit for heading in headings]
    return [suits.index(suit) for suit in SUITS] if set(suits) >= set(SUITS) else []


def header_rank(cells: Sequence[str]) -> int:
    """How surely a row is a header: 0 if it names no hand, and else more for each word that we know."""
    headings = [meaning(cell) for cell in cells]
    has_our_name = "hand" in map(column_name, cells)
    counts_cards = {str(number + 1) for number in range(HAND_SIZE)} <= {re.sub(r"^\D*", "", cell) for cell in cells}
    if not (has_our_name or counts_cards or suit_places(cells) or any(each.role == "hand" for each in headings)):
        return 0
    return 1 + has_our_name + sum(bool(each.role) or each.suit is not None for each in headings)


def column_name(heading: str) -> str:
    """One of `COLUMNS`, however it is spelled, or else the heading as it is."""
    plain = re.sub(r"[\s_-]+", "_", heading.strip().strip("\ufeff\u200b").casefold())
    return plain if plain in COLUMNS else "hand" if plain in _ALSO_HAND else heading.strip()


def column_names(headings: Iterable[str]) -> list[str]:
    names: dict[str, None] = {}
    last = ""
    for place, heading in enumerate(headings, 1):
        name = column_name(heading) or f"column {place}"
        goes_on, last = name == last and name in ("auction", "call"), name
        if name in names and name in COLUMNS and not goes_on:
            raise InputError(_("There are two columns named {name}. Rename one of them.", name=quoted(name)))
        while name in names:
            name += f" ({place})"
        names[name] = None
    return list(names)
