"""Tricks that a player left to the opponents, and the cards with which they would surely have taken them.

Few players duck a rich trick when last to play, and hardly any duck one that they can see to decide the contract.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from advisor.game.cards import DECK, Card, Hand
from advisor.game.play import Tricks, beats, legal_cards, points, winner
from advisor.game.scoring import CARD_POINTS, Bonuses, Taken, score
from advisor.game.seats import SEATS
from advisor.question.card_play import CardPlay
from kernels.simd.arrays import Floats, Words

# Factors for the weight of a deal in which a player ducked such a trick. They come on top of `OFF_POLICY`.
FATAL = 0.02
RICH = 0.2

_RICH_TRICK = 10


class Duck(NamedTuple):
    before: Tricks
    card: Card
    winners: tuple[Card, ...]  # each would have been legal in its place, and would have taken the trick

    @property
    def is_rich(self) -> bool:
        trick = self.before.trick.cards
        return len(trick) == SEATS - 1 and sum(points(card, self.before.trump) for card in trick) >= _RICH_TRICK


def ducks_in(tricks: Tricks) -> Iterator[Duck]:
    trump = tricks.trump
    before = Tricks(tricks.trump, tricks.rules)
    for card in tricks.cards:
        trick = before.trick.cards
        if trick and before.trick.winning_seat(trump) % 2 != before.turn % 2:
            best = trick[winner(trick, trump)]
            out = [other for other in DECK if other not in before.cards]
            winners = tuple(
                other
                for other in out
                if beats(other, best, trump)
                and other in legal_cards([card, other], trick, trump, tricks.rules)
                and (len(trick) == SEATS - 1 or not any(beats(higher, other, trump) for higher in out))
            )
            if winners and not beats(card, best, trump):
                yield Duck(before, card, winners)
        before = before.after(card)


class Ducks:
    """Those of the other three players."""

    def __init__(self, play: CardPlay) -> None:
        self._play = play
        self._ducks = [duck for duck in ducks_in(play.tricks) if duck.before.turn != play.seat]
        self._deciding = cache(self._deciding_cards)

    def __bool__(self) -> bool:
        return bool(self._ducks)

    def _is_settled(self, side: int, tricks: Tricks, gain: int | None, bonus: int) -> bool:
        """Whether a side has won the contract by the count, with a further trick of `gain` points if that is given."""
        bid, _declarer, doubling = self._play.contract
        declares = side == self._play.contract.side
        own = tricks.card_points(side) + (gain or 0)
        has_a_trick = gain is not None or bool(tricks.tricks_won(side))
        worst: Taken = (own if declares else CARD_POINTS - own) if has_a_trick else "none" if declares else "all"
        return score(bid, doubling, worst, Bonuses(bonus), Bonuses(), tricks.rules).made == declares

    def _deciding_cards(self, duck: Duck, bonus: int) -> Hand:
        """The winners that would have won the contract, or have kept it from being lost, with that very trick."""
        before = duck.before
        side = duck.before.turn % 2
        if any(self._is_settled(each, before, None, bonus) for each in (0, 1)):
            return Hand()

        def trick_with(card: Card) -> int:
            return sum(points(each, before.trump) for each in (*before.trick.cards, card))

        if len(before.trick.cards) == SEATS - 1 and self._is_settled(1 - side, before, trick_with(duck.card), bonus):
            return Hand.of(duck.winners)
        return Hand.of(card for card in duck.winners if self._is_settled(side, before, trick_with(card), bonus))

    def likelihoods(self, hands: Words, bonus_tens: Words) -> Floats:
        """For each deal, from its hands by seat and the declarers' bonuses."""
        weights = np.ones(len(bonus_tens))
        bonuses, kinds = np.unique(bonus_tens, return_inverse=True)
        for duck in self._ducks:
            hand = hands[duck.before.turn].view(np.uint32)
            deciding = np.array([self._deciding(duck, 10 * tens).bits for tens in bonuses.tolist()], np.uint32)
            could_take = hand & np.uint32(Hand.of(duck.winners).bits)
            weights *= np.where(hand & deciding[kinds], FATAL, np.where(could_take, RICH if duck.is_rich else 1, 1))
        return weights
