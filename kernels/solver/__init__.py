"""Perfect play: exact values with all hands open, and endings in which one player does not peek."""
