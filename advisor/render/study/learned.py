"""What was learned of a table, in a player's words."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from advisor.answer.learned import Learned
from advisor.game.habits import Habits
from advisor.game.table import STRANGER
from advisor.language import counted, say
from advisor.render.spelling import player_name
from advisor.render.terminal import show

# A habit is named if it is this many standard errors from a stranger's.
_CLEAR = 1.25

# Above this share of sound deals, habits say little.
_MOSTLY_SOUND = 0.75


def _phrases(habits: Habits) -> dict[str, tuple[str, str]]:
    """The words for less of each habit than a stranger has, and for more."""
    levels = f"{abs(habits.boldness - STRANGER.boldness):.1f}"
    return {
        "boldness": (
            say("bids about {levels} levels lower than most on the same cards", levels=levels),
            say("bids about {levels} levels higher than most on the same cards", levels=levels),
        ),
        "opening": (say("wants a good hand to open"), say("opens light")),
        "jump": (say("goes up a level at a time"), say("bids the whole hand at once")),
        "competition": (say("seldom outbids the opponents"), say("fights hard for the contract")),
        "support": (say("is slow to raise partner"), say("raises partner on little")),
        "insistence": (say("leaves partner's bid alone"), say("often takes partner out into another suit")),
        "persistence": (say("seldom bids twice"), say("keeps bidding")),
        "coinche": (say("hardly ever coinches"), say("coinches readily")),
        "no_trump": (say("avoids no-trump"), say("likes no-trump")),
        "restraint": (say("bids a big hand in full"), say("stops low even with a big hand")),
    }


def _description(learned: Learned, other: str) -> str:
    habits, errors = learned.players[other], learned.errors[other]
    if habits.sound > _MOSTLY_SOUND:
        return say("bids much as the advisor would")
    phrases = _phrases(habits)
    gaps = {name: (getattr(habits, name) - getattr(STRANGER, name)) / errors[name] for name in phrases}
    clear = sorted((name for name, gap in gaps.items() if abs(gap) >= _CLEAR), key=lambda name: -abs(gaps[name]))
    return "; ".join(phrases[name][gaps[name] > 0] for name in clear) or say("no habit stands out yet")


def _lines(learned: Learned) -> Iterator[RenderableType]:
    auctions = counted("{n} auction", "{n} auctions", learned.auctions)
    yield Text(say("Learned from {auctions}.", auctions=auctions), "bold")
    for other in learned.players:
        calls = counted("{n} call", "{n} calls", learned.calls[other]).translated()
        yield Text(f"{player_name(other)} ({calls}): {_description(learned, other)}.")


def show_learned(learned: Learned, stderr: bool) -> None:
    show(_lines(learned), stderr)
