"""What a card player knows at their turn, in the words that the twin's maxims use."""

from collections import Counter
from collections.abc import Sequence

from advisor.game.cards import DECK, Card, Strain
from advisor.game.play import beats, winner
from benchmarks.reference.open_deal import OpenDeal


class Knowledge:
    """It reads no hand but that of the player on turn."""

    def __init__(self, deal: OpenDeal) -> None:
        self.trump = deal.trump
        self.trick = deal.trick.cards
        self.hand = deal.hands[deal.turn]
        self.declaring = deal.turn % 2 == deal.declarers
        self.played = [card for _seat, _before, card in deal.seen.plays()]
        self.unseen = [card for card in DECK if card not in self.hand and card not in self.played]
        self.held, self.out = (Counter(card.suit for card in cards) for cards in (self.hand, self.unseen))
        self.capot_is_on = not deal.tricks_won(1 - deal.declarers)
        seats = {name: (deal.turn + after) % 4 for after, name in enumerate(["we", "left", "partner", "right"])}
        self._lacks = {name: deal.lacks[seat] for name, seat in seats.items()}
        leads = {(seat, card.suit) for seat, before, card in deal.seen.plays() if not before}
        self._led = {name: {suit for leader, suit in leads if leader == seat} for name, seat in seats.items()}

    def lacks(self, player: str, card: Card) -> bool:
        """Whether holding the card would have made one of their plays illegal."""
        return card in self._lacks[player]

    def may_hold(self, player: str, suit: Strain) -> list[Card]:
        return [card for card in self.unseen if card.suit == suit and not self.lacks(player, card)]

    def theirs(self, suit: Strain) -> list[Card]:
        """The cards of the suit that an opponent may hold."""
        return list({*self.may_hold("left", suit), *self.may_hold("right", suit)})

    def follows(self, suit: Strain) -> bool:
        """Whether partner may still follow a side suit."""
        return not self.lacks("partner", Card("7", suit))

    def missing(self, rank: str, suit: Strain) -> bool:
        return suit != self.trump and Card(rank, suit) in self.unseen

    def they_led(self, suit: Strain) -> bool:
        return self.led("left", suit) or self.led("right", suit)

    def led(self, player: str, suit: Strain) -> bool:
        return suit in self._led[player]

    def _better(self, card: Card, cards: Sequence[Card]) -> int:
        return sum(other.suit == card.suit and beats(other, card, self.trump) for other in cards)

    def master(self, card: Card) -> bool:
        return self._better(card, self.unseen) == 0

    def winner(self, card: Card) -> bool:
        return self._better(card, self.theirs(card.suit)) == 0

    def stranded(self, card: Card) -> bool:
        return not self.master(card) and self.masters(card.suit) < self.out[card.suit]

    def bare(self, card: Card) -> bool:
        return self.held[card.suit] == 1

    def second(self, card: Card) -> bool:
        return self._better(card, self.unseen) == 1

    def top(self, card: Card) -> bool:
        return self._better(card, self.hand) == 0

    def masters(self, suit: Strain) -> int:
        return sum(card.suit == suit and self.master(card) for card in self.hand)

    def side(self, card: Card) -> bool:
        return card.suit != self.trump

    def side_ten(self, card: Card) -> bool:
        return self.side(card) and card.rank == "10"

    def loose_ten(self, suit: Strain) -> bool:
        return Card("10", suit) in self.hand and self.missing("A", suit)

    def can_drive_out(self, suit: Strain) -> bool:
        """Whether we have a guarded ten under the ace, in a suit that is mostly out."""
        return self.loose_ten(suit) and self.held[suit] >= 2 and self.out[suit] >= 4

    def beating(self, card: Card) -> bool:
        return beats(card, self.trick[winner(self.trick, self.trump)], self.trump)

    def threats(self) -> list[Card]:
        if len(self.trick) == 3:
            return []
        return self.may_hold("left", self.trick[0].suit) or self.may_hold("left", self.trump)

    def settled(self) -> bool:
        return not any(map(self.beating, self.threats()))

    def partner_winning(self) -> bool:
        return winner(self.trick, self.trump) == len(self.trick) - 2

    def partners_trick(self) -> bool:
        return self.partner_winning() and self.settled()

    def sure(self, card: Card) -> bool:
        return self.beating(card) and not any(beats(threat, card, self.trump) for threat in self.threats())
