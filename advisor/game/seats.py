"""Who sits where.

A seat is a place in the order of speaking, from 0 for the player who speaks and leads first. A side is its seats'
parity. People count seats from 1, so one is added where a seat is shown and taken off where one is read.
"""

SEATS = 4

# The other players, by how many turns after us they speak.
OTHERS = {"partner": 2, "left": 1, "right": 3}
PLAYERS = {"you": 0, **OTHERS}

_NAMES = {turns: name for name, turns in PLAYERS.items()}


def seat_of(name: str, own_seat: int) -> int:
    """The seat of one of `PLAYERS`."""
    return (own_seat + PLAYERS[name]) % SEATS


def name_of(seat: int, own_seat: int) -> str:
    """Which of `PLAYERS` sits in a seat."""
    return _NAMES[(seat - own_seat) % SEATS]
