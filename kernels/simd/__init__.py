"""Explicit vectors in Numba, the processes that compile them, and a cache. Nothing here knows the game."""
