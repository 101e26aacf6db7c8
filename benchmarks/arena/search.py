"""A search player: try each legal card on sampled hidden hands, and let the kernels finish each deal.

It sees its own hand and the cards played, as the policy does. It is the yardstick for no-trump, and the
teacher that `blunders` holds the policy against.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from advisor.game.cards import DECK, Card, Strain
from advisor.game.scoring import CAPOT_BONUS, CARD_POINTS
from benchmarks.arena.players import PolicyPlayer
from benchmarks.arena.trial_deals import TrialDeal
from benchmarks.reference.play import Deal, legal_cards
from kernels.play.replay import CARDS, RECORD_ROWS, RESULT, replay
from kernels.simd.arrays import columns
from kernels.simd.cache import uncached_kernel

WORLDS = 512

_POINTS_BY_RESULT = np.array([-CAPOT_BONUS, *range(CARD_POINTS + 1), CARD_POINTS + CAPOT_BONUS])


@uncached_kernel
def _deal_worlds(cards: Any, allowed: Any, free: Any, dice: Any, ways: Any, worlds: Any) -> None:
    """Share `cards` among three players, uniformly over the ways that `allowed[card, player]` leaves.

    `ways[i, a, b]` counts the ways to place the cards from i on, with a - 1 and b - 1 free places in the
    first two hands.
    """
    ways[len(cards), 1, 1] = 1
    for i in range(len(cards) - 1, -1, -1):
        for a in range(1, free[0] + 2):
            for b in range(1, free[1] + 2):
                ways[i, a, b] = allowed[i, 0] * ways[i + 1, a - 1, b] + allowed[i, 1] * ways[i + 1, a, b - 1]
                ways[i, a, b] += allowed[i, 2] * ways[i + 1, a, b]
    for world in range(len(dice)):
        a, b = free[0] + 1, free[1] + 1
        way = int(dice[world] * ways[0, a, b])
        for i in range(len(cards)):
            first = allowed[i, 0] * ways[i + 1, a - 1, b]
            second = first + allowed[i, 1] * ways[i + 1, a, b - 1]
            player = (way >= first) + (way >= second)
            way -= (player == 1) * first + (player == 2) * second
            a, b = a - (player == 0), b - (player == 1)
            worlds[player, world] |= cards[i]


class SearchPlayer(PolicyPlayer):
    def __init__(self, trial: TrialDeal) -> None:
        super().__init__(trial)
        self._dice = np.random.default_rng(trial.seed)
        self._played_by: list[list[Card]] = [[], [], [], []]
        self._may_hold = [set(DECK) for _seat in range(4)]

    def observe(self, deal: Deal, card: Card) -> None:
        super().observe(deal, card)
        self._played_by[deal.turn].append(card)
        self._may_hold[deal.turn] = {
            other
            for other in self._may_hold[deal.turn]
            if card in legal_cards([card, other], deal.trick, deal.trump, deal.undertrump)
        }

    def sampled_hands(self, deal: Deal) -> NDArray[np.uint32]:
        """The four hands as they may have been dealt, a column for each world."""
        others = [seat for seat in range(4) if seat != deal.turn]
        seen = {*deal.hands[deal.turn], *self.plays}
        unseen = [card for card in DECK if card not in seen]
        hidden = np.zeros((3, WORLDS), np.uint32)
        _deal_worlds(
            np.array([self.layout.bits([card]) for card in unseen], np.uint32),
            np.array([[card in self._may_hold[seat] for seat in others] for card in unseen], np.int64).reshape(-1, 3),
            np.array([8 - len(self._played_by[seat]) for seat in others]),
            self._dice.random(WORLDS),
            np.zeros((len(unseen) + 1, 10, 10), np.int64),
            hidden,
        )
        hands = np.insert(hidden, deal.turn, self.layout.bits(deal.hands[deal.turn]), axis=0)
        return hands | np.array([[self.layout.bits(cards)] for cards in self._played_by], np.uint32)

    def values(self, deal: Deal) -> dict[Card, NDArray[np.int64]]:
        """What each legal card brings its side in each world, in points up to a constant."""
        legal = deal.legal()
        count = len(legal) * WORLDS
        records = columns(RECORD_ROWS, deals=count)
        bits = records.view(np.uint32)[:, :count]
        bits[:] = self.record()[:, :1].view(np.uint32)
        bits[:4] = np.tile(self.sampled_hands(deal), len(legal))
        bits[CARDS + len(self.plays)] = np.repeat([self.layout.bits([card]) for card in legal], WORLDS)
        replay(records, deal.trump is Strain.NT, 0, count)
        points = _POINTS_BY_RESULT[bits[RESULT]].reshape(len(legal), WORLDS)
        return dict(zip(legal, points if deal.turn % 2 == deal.declarers else -points, strict=True))

    def choose(self, deal: Deal) -> Card:
        legal: list[Card] = deal.legal()
        if len(legal) == 1:
            return legal[0]
        values = self.values(deal)
        return max(legal, key=lambda card: values[card].sum())
