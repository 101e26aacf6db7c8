"""The simulated players: how each judges a call, and how they bid an auction to its end."""
