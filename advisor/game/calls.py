"""What can be said in an auction, and its canonical spelling."""

from dataclasses import dataclass
from enum import Enum, IntEnum
from typing import TypeAlias

from advisor.game.cards import Strain

CAPOT_LEVEL = 25


@dataclass(frozen=True)
class Bid:
    level: int
    strain: Strain
    capot: bool = False

    def __str__(self) -> str:
        if not self.capot:
            return f"{self.level}{self.strain.name}"
        return f"{'' if self.level == CAPOT_LEVEL else self.level}capot-{self.strain.name}"


class Word(Enum):
    """The calls that are not bids."""

    PASS = "pass"
    COINCHE = "coinche"
    SURCOINCHE = "surcoinche"

    def __str__(self) -> str:
        return self.value


Call: TypeAlias = Bid | Word


class Doubling(IntEnum):
    PLAIN = 0
    COINCHED = 1
    SURCOINCHED = 2
