"""Answers laid out for a terminal or a picture. The sentences come from `advisor.wording`."""
