"""Explicit vectors in Numba, and a cache of their machine code. Nothing here knows the game."""
