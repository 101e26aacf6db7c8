"""What to expect of the contract that an auction ended in."""

from typing import NamedTuple

from advisor.answer.explanation import KeyBonus, KeyCards
from advisor.answer.rows import Caveat
from advisor.game.calls import Bid, Doubling


class Prospects(NamedTuple):
    """What a contract promises: the declarers' `make_chance`, and expected scores with any coinche counted."""

    bid: Bid
    ours: bool
    doubling: Doubling
    make_chance: float
    us: float
    them: float
    net: float
    win_chance: float | None  # of the match, if its score is known
    key: KeyBonus | KeyCards | None
    warnings: tuple[Caveat, ...]
