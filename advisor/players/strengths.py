"""The computer players that a person can sit down with."""

from functools import partial

from advisor.players.advised import Advised
from advisor.players.bidders import ByHabit, Network
from advisor.players.maxims import Maxims
from advisor.players.player import Computer, PlayerMaker

# Weakest first.
STRENGTHS: dict[str, PlayerMaker] = {
    "beginner": partial(Computer, ByHabit, Maxims),
    "club": partial(Computer, Network, Maxims),
    "expert": partial(Computer, Advised, Advised),
}
