"""A search player: try each legal card on sampled hidden hands, and let the kernels finish each deal.

It sees its own hand and the cards played, as the policy does, and takes every layout that fits them to be as likely
as any other. It plays for card points, or for the score of a contract that it is told.
"""

from functools import cache
from random import Random
from typing import Any, NamedTuple

import numpy as np

from advisor.analysis.model_cards import CardBits, card_bits, stand_in_hands
from advisor.game.calls import Bid, Doubling
from advisor.game.cards import SUITS, Card
from advisor.game.deal import View
from advisor.game.moves import Action
from advisor.game.rules import Rules
from advisor.game.scoring import CAPOT_BONUS, CARD_POINTS, EVERY_TAKEN, Bonuses, score
from advisor.game.seats import SEATS
from benchmarks.arena.board import needs_every_trick
from benchmarks.arena.cards.moments import moment_of, play_of
from benchmarks.reference.open_deal import OpenDeal
from kernels.play.onward import TRICK, finish_deal, new_moments
from kernels.simd.arrays import Floats, Words, words
from kernels.simd.compiled import uncached_kernel

WORLDS = 512

# A capot hangs on the card in few of the layouts, so it takes more of them to tell the cards apart.
_WORLDS_FOR_CAPOT = 4096

_POINTS_BY_RESULT = np.array([-CAPOT_BONUS, *range(CARD_POINTS + 1), CARD_POINTS + CAPOT_BONUS], float)

# What a card point counts for beside a point of score: enough to break ties.
_TIE_BREAK = 0.01


class Contract(NamedTuple):
    """With the bonuses that count, which the first trick makes known."""

    bid: Bid
    declarers: Bonuses
    defenders: Bonuses


@cache
def _nets_by_result(contract: Contract, rules: Rules) -> Floats:
    scores = [score(contract.bid, Doubling.PLAIN, taken, *contract[1:], rules) for taken in EVERY_TAKEN]
    nets: Floats = np.array([each.declarers - each.defenders for each in scores]) + _TIE_BREAK * _POINTS_BY_RESULT
    return nets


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
        a = free[0] + 1
        b = free[1] + 1
        way = int(dice[world] * ways[0, a, b])
        for i in range(len(cards)):
            first = allowed[i, 0] * ways[i + 1, a - 1, b]
            second = first + allowed[i, 1] * ways[i + 1, a, b - 1]
            player = (way >= first) + (way >= second)
            way -= (player == 1) * first + (player == 2) * second
            a = a - (player == 0)
            b = b - (player == 1)
            worlds[player, world] |= cards[i]


def open_deal_like(view: View) -> OpenDeal:
    """One that looks the same from this seat. Its hidden hands are only stand-ins."""
    assert view.contract
    assert view.tricks
    deal = OpenDeal(stand_in_hands(view), view.tricks.trump, view.contract.side, view.rules)
    deal.seen = view.tricks
    deal.lacks = [set(cards) for cards in view.tricks.lacks]
    return deal


class SearchPlayer:
    """For one deal: its dice run on from card to card."""

    def __init__(self, seed: int, contract: Contract | None = None) -> None:
        self.every_trick = bool(contract and needs_every_trick(contract.bid, contract.declarers))
        self._contract = contract
        self._suits = tuple(Random(seed).sample(SUITS, len(SUITS)))
        self._dice = np.random.default_rng(seed)

    def layout(self, deal: OpenDeal) -> CardBits:
        return card_bits(deal.trump, self._suits)

    def worlds(self, deal: OpenDeal, count: int = WORLDS) -> Words:
        """Moments that the player on turn cannot tell from the real one, with a column for each."""
        layout = self.layout(deal)
        moment = moment_of(layout, deal)
        others = [seat for seat in range(SEATS) if seat != deal.turn]
        unseen = sorted(card for seat in others for card in deal.hands[seat])  # in an order that tells nothing
        hidden = np.zeros((3, count), np.int32)
        _deal_worlds(
            words(layout.bits([card]) for card in unseen),
            np.array([[card not in deal.lacks[seat] for seat in others] for card in unseen], np.int64).reshape(-1, 3),
            np.array([len(deal.hands[seat]) for seat in others]),
            self._dice.random(count),
            np.zeros((len(unseen) + 1, 10, 10), np.int64),
            hidden,
        )
        worlds = moment[:, None].repeat(count, axis=1)
        worlds[[(seat - deal.trick.leader) % SEATS for seat in others]] = hidden
        return worlds

    def values(self, deal: OpenDeal) -> dict[Card, Floats]:
        """What each legal card brings its side in each world, up to a constant."""
        legal = deal.legal()
        place = len(deal.trick.cards)
        worlds = _WORLDS_FOR_CAPOT if self.every_trick and not deal.tricks_won(1 - deal.declarers) else WORLDS
        count = len(legal) * worlds
        cards = words(self.layout(deal).bits([card]) for card in legal).repeat(worlds)
        moments = new_moments(count)
        moments[:, :count] = np.tile(self.worlds(deal, worlds), len(legal))
        moments[TRICK + place, :count] = cards
        moments[place, :count] ^= cards
        worth = _nets_by_result(self._contract, deal.rules) if self._contract else _POINTS_BY_RESULT
        found = worth[finish_deal(moments, play_of(deal, self.every_trick), count)].reshape(len(legal), worlds)
        return dict(zip(legal, found if deal.turn % 2 == deal.declarers else -found, strict=True))

    def choose(self, view: View) -> Action:
        if len(view.legal) == 1:
            return view.legal[0]
        values = self.values(open_deal_like(view))
        return max(values, key=lambda card: values[card].sum())
