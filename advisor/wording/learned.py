"""What was learned of a table, in a player's words."""

from collections.abc import Iterator

from advisor.answer.learned import Learned
from advisor.game.habits import Habits
from advisor.game.table import STRANGER
from advisor.language import Phrase, _, counted, joined
from advisor.wording.spelling import PlayerName, labelled, with_remark

# A habit is named if it is this many standard errors from a stranger's.
_CLEAR = 1.25

# Above this share of sound deals, habits say little.
_MOSTLY_SOUND = 0.75


def _phrases(habits: Habits) -> dict[str, tuple[Phrase, Phrase]]:
    """The words for less of each habit than a stranger has, and for more."""
    levels = f"{abs(habits.boldness - STRANGER.boldness):.1f}"
    return {
        "boldness": (
            _("bids about {levels} levels lower than most on the same cards", levels=levels),
            _("bids about {levels} levels higher than most on the same cards", levels=levels),
        ),
        "opening": (_("wants a good hand to open"), _("opens light")),
        "jump": (_("goes up a level at a time"), _("bids the whole hand at once")),
        "competition": (_("seldom outbids the opponents"), _("fights hard for the contract")),
        "support": (_("is slow to raise partner"), _("raises partner on little")),
        "insistence": (_("leaves partner's bid alone"), _("often takes partner out into another suit")),
        "persistence": (_("seldom bids twice"), _("keeps bidding")),
        "coinche": (_("hardly ever coinches"), _("coinches readily")),
        "no_trump": (_("avoids no-trump"), _("likes no-trump")),
        "restraint": (_("bids a big hand in full"), _("stops low even with a big hand")),
    }


def _description(learned: Learned, other: str) -> Phrase:
    habits = learned.players[other]
    errors = learned.errors[other]
    if habits.sound > _MOSTLY_SOUND:
        return _("bids much as the advisor would")
    phrases = _phrases(habits)
    gaps = {name: (getattr(habits, name) - getattr(STRANGER, name)) / errors[name] for name in phrases}
    clear = sorted((name for name, gap in gaps.items() if abs(gap) >= _CLEAR), key=lambda name: -abs(gaps[name]))
    if not clear:
        return _("no habit stands out yet")
    return joined("; ", (phrases[name][gaps[name] > 0] for name in clear))


def learned_from(learned: Learned) -> Phrase:
    return _("Learned from {auctions}.", auctions=counted("{n} auction", "{n} auctions", learned.auctions))


def player_lines(learned: Learned) -> Iterator[Phrase]:
    for other in learned.players:
        name = with_remark(PlayerName(other), counted("{n} call", "{n} calls", learned.calls[other]))
        yield _("{sentence}.", sentence=labelled(name, _description(learned, other)))
