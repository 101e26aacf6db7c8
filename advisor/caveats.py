"""What limits an answer."""

from advisor.figures import Caveat
from advisor.language import counted
from advisor.situation import Situation

_FEW_DEALS = 1000


def caveats(situation: Situation) -> tuple[Caveat, ...]:
    found = []
    if situation.possible_deals < _FEW_DEALS:
        text = counted(
            "The known cards leave {n} possible deal, so this is one line of play and no estimate.",
            "The known cards leave only {n} possible deals, so this is a few lines of play and no estimate.",
            situation.possible_deals,
        )
        found.append(Caveat("few-unseen-cards", text))
    return tuple(found)
