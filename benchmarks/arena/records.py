"""Puts cards into the layout that kernels play in, and takes them out again."""

from collections.abc import Iterable, Sequence

from advisor.game.cards import RANKS, Card, Strain
from kernels.deals.cards import SIDE_ORDER, TRUMP_ORDER
from kernels.play.replay import CARDS, DECLARERS, RECORD_ROWS
from kernels.simd.arrays import Words, columns, words


class Layout:
    """One deal's map between cards and bits. Ties between suits go to the first in `suit_order`."""

    def __init__(self, trump: Strain, suits: Sequence[Strain]) -> None:
        turn = 0 if trump is Strain.NT else suits.index(trump)
        self.suit_order = [*suits[turn:], *suits[:turn]]
        self._bits = {
            Card(rank, suit): 1 << 8 * byte + place
            for byte, suit in enumerate(self.suit_order)
            for rank, place in zip(RANKS, TRUMP_ORDER if suit is trump else SIDE_ORDER, strict=True)
        }
        self._cards = {bit: card for card, bit in self._bits.items()}

    def bits(self, cards: Iterable[Card]) -> int:
        return sum(self._bits[card] for card in cards)

    def card(self, bit: int) -> Card:
        return self._cards[int(bit) & 0xFFFFFFFF]

    def cards(self, bits: int) -> set[Card]:
        return {card for bit, card in self._cards.items() if int(bits) & bit}


def new_records(games: Sequence[tuple[Layout, Sequence[Iterable[Card]], int, Sequence[Card]]]) -> Words:
    """Records for `replay`, from each game's layout, hands, declaring side and cards played so far."""
    records = columns(RECORD_ROWS, deals=len(games))
    for column, (layout, hands, declarers, plays) in enumerate(games):
        records[:DECLARERS, column] = words(map(layout.bits, hands))
        records[DECLARERS, column] = declarers
        records[CARDS : CARDS + len(plays), column] = words(layout.bits([card]) for card in plays)
    return records
