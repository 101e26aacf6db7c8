"""Reads hands, calls and conditions as people type them, in three languages. What is ambiguous is refused."""

from advisor.notation.auctions import parse_auction
from advisor.notation.calls import parse_call
from advisor.notation.descriptions import parse_description
from advisor.notation.hands import parse_cards, parse_hand
from advisor.notation.played import parse_played, played_text

__all__ = [
    "parse_auction",
    "parse_call",
    "parse_cards",
    "parse_description",
    "parse_hand",
    "parse_played",
    "played_text",
]
