"""The calls of a player who follows a guide to the letter, for many hands at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from advisor.analysis.guide.shapes import Numbers, Shapes, shapes_of
from advisor.answer.guide import (
    BONUSES,
    COUNT_TABLE,
    HIGHEST_COINCHE,
    MOST_TENS,
    MOST_TRUMPS,
    CoincheLine,
    Guide,
    SuitLine,
    calls_by_count,
)
from advisor.game.calls import CAPOT_LEVEL
from advisor.game.cards import SUITS, Strain
from advisor.game.holdings import HONOURS
from advisor.game.rules import Rules
from kernels.auction.calls import CAPOT, PASS, level_of, strain_of
from kernels.simd.arrays import Words

# The sizes of the tables: by honours, trumps and side aces; and by aces, tens and the jack.
SUIT_TABLE = (len(HONOURS), MOST_TRUMPS + 1, len(SUITS))
NO_TRUMP_TABLE = (len(SUITS) + 1, MOST_TENS + 1, 2)

# A level that stands for capot, whatever is added to it.
_ALL_TRICKS = 10_000

# A level from which to coinche that no bid reaches.
NEVER = 1000

# The kinds of margin for bidding one's own suit again: alone, and once partner has raised it.
REBIDS = ("rebid", "raised")


class View(NamedTuple):
    """What players know on their turn. The bids are words, and `PASS` where there is none."""

    hands: Words
    partners: Words
    standing: Words


class Aim(NamedTuple):
    """What players would like to bid. It is a pass where the level is too low to be legal."""

    level: Numbers
    strain: Numbers


def steps(call: str, for_a_pass: int = 0) -> int:
    """A line's call as a number."""
    if call in ("pass", "suit"):
        return for_a_pass
    return _ALL_TRICKS if call.startswith("capot") else int(call.removesuffix("NT"))


def suit_cells(shapes: Shapes) -> Numbers:
    return np.ravel_multi_index((shapes.honours, np.minimum(shapes.trumps, MOST_TRUMPS), shapes.side_aces), SUIT_TABLE)


def count_cells(cells: Numbers) -> Numbers:
    """For cells of the table by honours and trumps, those of the table by count."""
    honours, trumps, side_aces = np.unravel_index(cells, SUIT_TABLE)
    return np.ravel_multi_index((honours + trumps, side_aces), COUNT_TABLE)


def no_trump_cells(shapes: Shapes) -> Numbers:
    has_jack = shapes.honours >= HONOURS.index("J")
    return np.ravel_multi_index((shapes.aces, np.minimum(shapes.tens, MOST_TENS), has_jack), NO_TRUMP_TABLE)


def _filled(lines: Sequence[SuitLine | CoincheLine], for_a_pass: int) -> Numbers:
    """The page's calls, for each cell of the table by honours and trumps."""
    by_count = np.array([steps(call, for_a_pass) for row in calls_by_count(lines) for call in row])
    return by_count[count_cells(np.arange(np.prod(SUIT_TABLE)))]


def spoken(aim: Aim, view: View, rules: Rules, stretch: Numbers | int = 0) -> Words:
    """Legal calls, over a plain bid or none. A player goes `stretch` levels past their aim if they must."""
    lowest = np.maximum(level_of(view.standing) + 1, rules.min_bid)
    highest = rules.max_bid if rules.jumps else np.minimum(lowest, rules.max_bid)
    is_capot = aim.level > _ALL_TRICKS // 2
    capot_level = np.maximum(lowest, CAPOT_LEVEL)
    level = np.where(is_capot, capot_level | CAPOT, np.clip(aim.level, lowest, highest))
    can_bid = np.where(is_capot, capot_level <= rules.max_capot, lowest <= np.minimum(aim.level + stretch, highest))
    return np.where(can_bid, level | aim.strain.astype(np.int32) << 8, PASS).astype(np.int32)


def is_coinched(view: View, from_level: Numbers | int) -> NDArray[np.bool_]:
    level = level_of(view.standing)
    return np.asarray((from_level <= level) & (level <= HIGHEST_COINCHE) & (strain_of(view.standing) != Strain.NT))


class Follower:
    """The guide may be unfinished: a table that it lacks says to pass, or adds nothing."""

    def __init__(self, guide: Guide) -> None:
        self._rules = guide.rules
        self._openings = _filled(guide.openings, guide.rules.min_bid - 1)
        self._raises = _filled(guide.raises, 0)
        self._no_trump = np.zeros(NO_TRUMP_TABLE, int)
        for line in sorted(guide.no_trump, key=lambda line: line.tens):
            self._no_trump[line.aces, line.tens :, int(line.jack)] = steps(line.call)
        self._adds = {kind: np.zeros(len(BONUSES), int) for kind in ("opening", "raise")}
        for bonus in guide.bonuses:
            self._adds[bonus.kind][BONUSES.index(bonus.bonus)] = steps(bonus.call)
        self._coinches = _filled(guide.coinches, NEVER)
        self._stretches = {contest.kind: steps(contest.call) for contest in guide.contests}

    def opening(self, view: View) -> Aim:
        shapes = shapes_of(view.hands, self._rules)
        adds = self._adds["opening"]
        in_suit = self._openings[suit_cells(shapes)] + shapes.bonuses @ adds
        no_trump = self._no_trump.ravel()[no_trump_cells(shapes)]
        without_belote = no_trump + shapes.bonuses[:, :-1] @ adds[:-1]
        return Aim(np.where(no_trump, without_belote, in_suit), np.where(no_trump, int(Strain.NT), shapes.suit))

    def raising(self, view: View) -> Aim:
        shapes = shapes_of(view.hands, self._rules, strain_of(view.partners))
        levels = self._raises[suit_cells(shapes)] + shapes.bonuses @ self._adds["raise"]
        return Aim(level_of(view.partners) + levels, shapes.suit)

    def _is_short_of_partners_suit(self, view: View) -> NDArray[np.bool_]:
        shapes = shapes_of(view.hands, self._rules, strain_of(view.partners))
        return np.asarray((shapes.trumps < 2) & (shapes.honours < HONOURS.index("J")))

    def is_raised(self, view: View) -> NDArray[np.bool_]:
        return np.asarray((view.partners != PASS) & (strain_of(view.partners) == self.opening(view).strain))

    def coinches(self, view: View) -> NDArray[np.bool_]:
        """Whether the follower coinches with each hand, when the standing bid is the opponents'."""
        shapes = shapes_of(view.hands, self._rules, strain_of(view.standing) % len(SUITS))
        return shapes.has_king_or_queen & is_coinched(view, self._coinches[suit_cells(shapes)])

    def calls(self, kind: str, view: View, stretch: Numbers | int | None = None) -> Words:
        """`opening`, `overcall` or `rebid`; or after partner's suit, `switch` while it stands and else `compete`."""
        if stretch is None:
            stretch = self._stretches.get(kind, 0)
            if kind == "rebid":
                stretch = np.where(self.is_raised(view), self._stretches.get("raised", 0), stretch)
        if kind in ("opening", "overcall", "rebid"):
            return spoken(self.opening(view), view, self._rules, stretch)
        is_short = self._is_short_of_partners_suit(view)
        if kind == "switch":
            own = self.opening(view)
            support = spoken(self.raising(view), view, self._rules)
            otherwise = np.where(own.strain == strain_of(view.partners), PASS, spoken(own, view, self._rules, stretch))
            return np.where((support == PASS) | (is_short & (otherwise != PASS)), otherwise, support)
        support = spoken(self.raising(view), view, self._rules, stretch)
        return np.where((support == PASS) | is_short, self.calls("overcall", view), support)
