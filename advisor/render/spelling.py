"""Cards, calls and figures as people read them."""

import math
import re
from collections.abc import Iterable

from rich.text import Text

from advisor.game.calls import Call
from advisor.game.cards import SUITS, Card, Hand
from advisor.language import current_language, say
from advisor.render.terminal import sign

SYMBOLS = dict(zip("SHDC", "♠♥♦♣", strict=True))

_MOST_DECIMALS = 3


def strain_text(name: str) -> str:
    return say("NT") if name == "NT" else sign(SYMBOLS[name])


def call_text(canonical: str) -> str:
    words = {"pass": say("pass"), "coinche": say("coinche"), "surcoinche": say("surcoinche")}
    if canonical in words:
        return words[canonical]
    level, capot, strain = re.findall(r"(\d*)(capot-)?(\w+)", canonical)[0]
    if capot:
        return " ".join(filter(None, (level, say("capot"), strain_text(strain))))
    is_word = strain == "NT" and current_language() != "en"
    return f"{level}{' ' * is_word}{strain_text(strain)}"


def calls_text(calls: Iterable[Call]) -> str:
    return ", ".join(call_text(str(call)) for call in calls)


def rank_text(rank: str) -> str:
    return dict(zip("AKQJ", say("A K Q J").split(), strict=True)).get(rank, rank)


def card_text(card: Card) -> str:
    return rank_text(card.rank) + strain_text(card.suit.name)


def hand_text(hand: Hand) -> str:
    """Each suit is in the order of sequences, so that a run can be seen."""
    cards = sorted(hand, key=lambda card: -card.bit)
    holdings = {suit: [rank_text(card.rank) for card in cards if card.suit is suit] for suit in SUITS}
    return "  ".join(" ".join([strain_text(suit.name), *ranks]) for suit, ranks in holdings.items() if ranks)


def coloured(text: str, style: str = "") -> Text:
    """The text, with hearts and diamonds in red."""
    styled = Text(text, style)
    styled.highlight_regex("[♥♦]", "red")
    return styled


def decimals_for(error: float) -> int:
    """As many decimals as reach the error's first digit."""
    return 1 if error <= 0 else min(max(0, -math.floor(math.log10(error * 1.06))), _MOST_DECIMALS)


def signed(value: float, decimals: int = 0) -> str:
    return f"{value:+.{decimals}f}" if round(value, decimals) else f"{0:.{decimals}f}"


def with_error(value: float, error: float, decimals: int | None = None, plus: bool = True) -> str:
    decimals = decimals_for(error) if decimals is None else decimals
    figure = signed(value, decimals) if plus else f"{value:.{decimals}f}"
    least = 10.0**-decimals if error > 0 else 0  # an error is never rounded away
    return f"{figure} {sign('±')} {max(error, least):.{decimals}f}"


def percent(chance: float) -> str:
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 else f"{chance:.0%}"


def count_text(count: float) -> str:
    return f"{count:,.0f}".replace(",", "," if current_language() == "en" else " ")


def player_name(other: str) -> str:
    return {"you": say("You"), "partner": say("Partner"), "left": say("Left"), "right": say("Right")}[other]
