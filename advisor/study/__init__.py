"""What makes a player better: a report of their leaks, drills, and a crib sheet."""
