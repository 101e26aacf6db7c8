"""What played deals are worth: scores, their sums, and the match."""
