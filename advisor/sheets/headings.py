"""What players call their columns, in English, Russian and Armenian."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from advisor.game.cards import HAND_SIZE, SUITS, Strain
from advisor.notation import words
from advisor.notation.tokens import folded

# A column with one of these very names is always taken for it. Under any other word, its cells must fit.
COLUMNS = ("hand", "seat", "auction", "match_score", "call", "partner", "left", "right")
OWN_NAMES = (*COLUMNS, "player", "played")
REVERSED_SCORE = "reversed_score"  # a match score with theirs first
CARD_TURN = "card_turn"  # in a row that stands for one card of those played, its number
LOG_COLUMNS = ("house_rules", "blot_source")  # a log's own, read under these very names alone
OUR_PLAYED = ("played", "blot_played")  # a log has the second where the first was taken
_ALSO_HAND = ("рука", "ձեռք")

# These name the player only where no column has a plainer word.
_VAGUE = "name, who, имя, кто, անուն, անունը"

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
    "player": "player, player name, players name, name of player, name of the player, игрок, имя игрока, фио игрока, "
    "խաղացող, խաղացողը, խաղացողի անուն, խաղացողի անունը, " + _VAGUE,
    "played": "played, blot played, play, cards played, tricks, розыгрыш, ходы, сыграно, сыгранные карты, взятки, "
    "խաղ, խաղարկում, քայլեր, խաղացված քարտեր",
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
_REPEAT = re.compile(r" \(\d+\)$")

_SIDE = re.compile(
    r"\b(?:(?P<us>us|we|ours?|me|my|mine|you|yours?|мы|вы|я|[нв]аш[аие]?|мо[йияе]|свои|մենք|մեր\w{0,4}|դուք|ձերը?|իմը?|ես)"
    r"|them|they|theirs?|opp|opps|opponents?|они|их|чужие|(?:соперник|противник)\w*|նրանց?\w*|իրենք|հակառակորդ\w*|մրցակ\w+)\b"
)
# Such as "(NS:EW)" or "(winner first)".
_SOME_ORDER = re.compile(
    r"\(.*[^\W\d]\s*(?:[-:/]| vs?\.? )\s*[^\W\d]|first|second|last|revers|перв|втор|сначал|обратн|առաջին|երկրորդ|սկզբ"
)
_THE_MATCH = re.compile("match|game|матч|парти|игры|խաղի")


class Heading(NamedTuple):
    role: str | None = None  # a key of `_WORDS`
    numbered: bool = False  # as "call 2" or "3"
    unnamed: bool = False
    suit: Strain | None = None
    word: str = ""  # the role, or else the heading without its number
    series: str = ""  # what numbered columns that go together have in common
    vague: bool = False

    def is_word_for(self, *roles: str) -> bool:
        return self.role in roles and not self.numbered


def _sides(heading: str) -> list[str]:
    return [side.lastgroup or "them" for side in _SIDE.finditer(folded(heading[:100]).replace("_", " "))]


def names_both_sides(heading: str) -> bool:
    """Whether a heading names the two sides and nothing else, as "them/us" does."""
    return len(set(_sides(heading))) == 2 and not re.search(
        r"\w", re.sub(r"_|\bvs?\b", "", _SIDE.sub("", folded(heading)))
    )


def first_side(heading: str) -> str | None:
    """Whose score comes first under this heading: "us", "them", or None if it hints at an order that we cannot tell."""
    sides = _sides(heading)
    if len(set(sides)) == 2:
        # In "our score (them:us)" the first word is no part of the order.
        return sides[-2] if sides[-2] != sides[-1] else None
    return None if "them" in sides or _SOME_ORDER.search(folded(heading[:100])) else "us"


def names_the_match(heading: str) -> bool:
    return bool(_THE_MATCH.search(folded(heading[:100])))


def unrepeated(name: str) -> str:
    """A column's name without the number that tells it from an earlier one of that name."""
    return _REPEAT.sub("", name)


def own_name(name: str) -> str | None:
    return plain if (plain := unrepeated(name).casefold()) in OWN_NAMES else None


@lru_cache(maxsize=1 << 15)  # the widest workbook has 16,384 columns
def meaning(heading: str) -> Heading:
    whole = " ".join(re.sub(r"[_:.?*#№]|-(?![йяеիր])", " ", re.sub("['’]", "", folded(heading[:100]))).split())
    if not whole or _UNNAMED.fullmatch(unrepeated(whole)):
        return Heading(unnamed=True)
    # A remark in brackets, or the same word in another language, may follow.
    plain, numbers = _NUMBER.subn("", re.sub(r"\s*(\(.*\D.*\)|/.*)$|[()]", "", whole))
    plain = _MINE.sub("", " ".join(plain.split()))
    first, _space, last = plain.rpartition(" ")
    suit = _SUITS.get(last) if not numbers and (not first or _ROLES.get(first) == "hand") else None
    role = _ROLES.get(plain)
    if role is None and len(set(_sides(heading))) == 2:
        rest = " ".join(re.findall(r"\w+", re.sub(r"\bvs?\b", "", _SIDE.sub("", plain))))
        role = "match_score" if not rest or _ROLES.get(rest) == "match_score" else None
    # Bare numbers go together, and so do names that a header of two rows has numbered.
    is_bare = role == "auction" and not _REPEAT.search(heading) if role else not re.search(r"\d", unrepeated(heading))
    series = "" if numbers and is_bare else role or plain
    if not plain and re.search(r"\d{3}|\d\D+\d", unrepeated(whole)):
        series = whole  # a year or a date
    return Heading(role, bool(numbers), False, suit, role or plain, series, plain in _VAGUE.split(", "))


def suit_places(headings: Sequence[str]) -> list[int]:
    """Where the columns for the four suits are, from spades to clubs, if all are there."""
    suits = [meaning(heading).suit for heading in headings]
    return [suits.index(suit) for suit in SUITS] if set(suits) >= set(SUITS) else []


def header_rank(cells: Sequence[str], needs_hand: bool = True) -> int:
    """How surely a row is a header: 0 if it names nothing that is needed, and else more for each word that we know."""
    headings = [meaning(cell) for cell in cells]
    has_our_name = "hand" in map(column_name, cells)
    counts_cards = {str(number + 1) for number in range(HAND_SIZE)} <= {re.sub(r"^\D*", "", cell) for cell in cells}
    needed = ("hand",) if needs_hand else ("hand", "auction", "call", "seat")
    if not (has_our_name or counts_cards or suit_places(cells) or any(each.role in needed for each in headings)):
        return 0
    return 1 + has_our_name + sum(bool(each.role) or each.suit is not None for each in headings)


def column_name(heading: str) -> str:
    """One of `COLUMNS`, however it is spelled, or else the heading as it is."""
    plain = re.sub(r"[\s_-]+", "_", heading.strip().strip("\ufeff\u200b").casefold())
    return plain if plain in COLUMNS else "hand" if plain in _ALSO_HAND else heading.strip()


def column_names(headings: Iterable[str]) -> list[str]:
    names: dict[str, None] = {}
    for place, heading in enumerate(headings, 1):
        name = column_name(heading) or f"column {place}"
        while name in names:
            name += f" ({place})"
        names[name] = None
    return list(names)


# The columns of our own output that follow `problem`.
GRADED = ("kind", "grade")
FEATURES = (
    *("spades_length", "hearts_length", "diamonds_length", "clubs_length"),
    *("best_suit", "best_suit_length", "best_suit_honours"),
    *("jacks", "nines", "aces", "tens"),
    *("terzes", "fifties", "hundreds", "carres", "belotes", "declarations"),
)
LATER_COLUMNS = (*GRADED, *FEATURES)
