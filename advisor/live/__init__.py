"""Follows a game at the table: the moves that each typed line makes, and where they are kept."""
