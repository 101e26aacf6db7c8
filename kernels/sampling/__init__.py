"""Importance sampling: draws hidden hands that fit what a player has heard and seen, with their weights."""
