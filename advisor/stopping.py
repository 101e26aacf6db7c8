"""Stops any question promptly, whatever step it is in.

    with stop:  # any other thread may call stop.set()
        advise(hand)  # raises Stopped

The stop is in force on the pools of `advisor.parallel` too. A loop that can be long calls `check_stop` in each turn.
"""

from kernels.stopping import Stop, Stopped, check_stop, waiting_for

__all__ = ["Stop", "Stopped", "check_stop", "waiting_for"]
