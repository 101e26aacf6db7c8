"""Hands a deal in progress to the kernels, and reads their cards back."""

from collections.abc import Iterable, Sequence

from advisor.analysis.encoding import game_of
from advisor.game.cards import DECK, Card, Hand, Strain
from advisor.game.seats import SEATS
from benchmarks.reference.open_deal import OpenDeal
from kernels.play.layout import Layout
from kernels.play.onward import Play, new_moments
from kernels.play.position import Position
from kernels.simd.arrays import Words, words


class CardBits:
    """One deal's map between cards and their bits in play."""

    def __init__(self, trump: Strain, suits: Sequence[Strain]) -> None:
        layout = Layout(trump, suits)
        self.suit_order = [Strain(suit) for suit in layout.suit_order]  # ties between suits go to the first
        self._layout, self._bits = layout, {card: layout.in_play(card.bit) for card in DECK}

    def bits(self, cards: Iterable[Card]) -> int:
        return sum(map(self._bits.__getitem__, cards))

    def cards(self, bits: int) -> list[Card]:
        return list(Hand(self._layout.as_dealt(int(bits))))

    def card(self, bit: int) -> Card:
        (card,) = self.cards(bit)
        return card

    def moment(self, deal: OpenDeal) -> Words:
        """A column for `kernels.play.onward`."""
        seats = [(deal.trick.leader + place) % SEATS for place in range(SEATS)]
        leads = [{cards[0].suit for leader, cards in deal.tricks if leader == seat} for seat in seats]
        position = Position(
            hands=tuple(self.bits(deal.hands[seat]) for seat in seats),
            lacks=tuple(self.bits(deal.lacks[seat]) for seat in seats),
            led=tuple(sum(0xFF << 8 * self.suit_order.index(suit) for suit in suits) for suits in leads),
            leader_declares=-(deal.trick.leader % 2 == deal.declarers),
            won=sum(self.bits(trick.cards) for trick in deal.tricks_won(deal.declarers)),
        )
        return words([*position.flat(), *(self.bits(deal.trick.cards[place : place + 1]) for place in range(SEATS))])


def side_by_side(moments: Sequence[Words]) -> Words:
    array = new_moments(len(moments))
    array.T[: len(moments)] = moments
    return array


def play_of(deal: OpenDeal, every_trick: bool = False) -> Play:
    return Play(deal.trump is Strain.NT, every_trick, game_of(deal.rules).duties)
