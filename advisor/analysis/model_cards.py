"""The card that the maxims choose, from what one seat knows."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice

from advisor.analysis.encoding import game_of
from advisor.game.cards import DECK, HAND_SIZE, Card, Hand, Strain
from advisor.game.deal import View
from advisor.game.play import Tricks
from advisor.game.seats import SEATS
from kernels.play.layout import Layout
from kernels.play.onward import Play, finish_trick, new_moments
from kernels.play.position import Position
from kernels.simd.arrays import Words, words


class CardBits:
    """One deal's map between cards and their bits in play."""

    def __init__(self, trump: Strain, suits: Sequence[Strain]) -> None:
        layout = Layout(trump, suits)
        self.suit_order = [Strain(suit) for suit in layout.suit_order]  # ties between suits go to the first
        self._bits = {card: layout.in_play(card.bit) for card in DECK}

    def bits(self, cards: Iterable[Card]) -> int:
        return sum(map(self._bits.__getitem__, cards))

    def cards(self, bits: int) -> list[Card]:
        held = int(bits)
        return [card for card, bit in self._bits.items() if held & bit]

    def card(self, bit: int) -> Card:
        (card,) = self.cards(bit)
        return card

    def moment(
        self, tricks: Tricks, hands: Sequence[Iterable[Card]], lacks: Sequence[Iterable[Card]], declarers: int
    ) -> Words:
        """A column for `kernels.play.onward`. By seat, `hands` are left and `lacks` are shown to be missing."""
        seats = [(tricks.trick.leader + place) % SEATS for place in range(SEATS)]
        leads = [{cards[0].suit for leader, cards in tricks.tricks if leader == seat} for seat in seats]
        position = Position(
            hands=tuple(self.bits(hands[seat]) for seat in seats),
            lacks=tuple(self.bits(lacks[seat]) for seat in seats),
            led=tuple(sum(0xFF << 8 * self.suit_order.index(suit) for suit in suits) for suits in leads),
            leader_declares=-(tricks.trick.leader % 2 == declarers),
            won=sum(self.bits(trick.cards) for trick in tricks.tricks_won(declarers)),
        )
        in_the_trick = (self.bits(tricks.trick.cards[place : place + 1]) for place in range(SEATS))
        return words([*position.flat(), *in_the_trick])


card_bits = lru_cache(maxsize=128)(CardBits)


def stand_in_hands(view: View) -> list[list[Card]]:
    """The cards that each seat has left, with the unseen ones shared out in any way that gives the right numbers."""
    assert view.tricks
    unseen = iter(Hand.of(DECK) - view.hand - Hand.of(view.played))
    return [
        list(view.hand - played if seat == view.seat else islice(unseen, HAND_SIZE - len(played)))
        for seat, played in enumerate(view.tricks.played_by)
    ]


def maxims_card(view: View, suits: Sequence[Strain], every_trick: bool) -> Card:
    """Ties between suits go by the order of `suits`."""
    assert view.contract
    assert view.tricks
    trump = view.tricks.trump
    layout = card_bits(trump, tuple(suits))
    moments = new_moments(1)
    moments[:, 0] = layout.moment(view.tricks, stand_in_hands(view), view.tricks.lacks, view.contract.side)
    turns = finish_trick(moments, Play(trump is Strain.NT, every_trick, game_of(view.rules).duties), 1)
    return layout.card(turns.cards[len(view.tricks.trick.cards), 0])
