"""Reads hands and calls as people type them, in English, Armenian and Russian. What is ambiguous is refused."""

from advisor.notation.auctions import parse_auction, parse_call
from advisor.notation.hands import parse_cards, parse_hand

__all__ = ["parse_auction", "parse_call", "parse_cards", "parse_hand"]
