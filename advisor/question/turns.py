"""A position that is set for practice, with the hands that the player does not see."""

from collections.abc import Mapping
from typing import NamedTuple

from advisor.game.auction import Auction
from advisor.game.calls import Call
from advisor.game.cards import Hand
from advisor.question.card_play import CardPlay


class Turn(NamedTuple):
    hands: tuple[Hand, ...]  # by seat
    auction: Auction
    losses: Mapping[Call, float]  # in points, as the network judges each call at a glance

    @property
    def hand(self) -> Hand:
        return self.hands[self.auction.seat]


class CardTurn(NamedTuple):
    hands: tuple[Hand, ...]  # by seat, as dealt
    play: CardPlay
