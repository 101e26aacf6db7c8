"""A deal in play with all hands open, which the plain twins search and change in place."""

from collections.abc import Iterable

from advisor.game.cards import Card, Strain
from advisor.game.play import Trick, Tricks, legal_cards, shown_missing
from advisor.game.rules import Rules
from advisor.game.scoring import Taken


class OpenDeal:
    def __init__(self, hands: Iterable[Iterable[Card]], trump: Strain, declarers: int, rules: Rules) -> None:
        self.hands = [list(hand) for hand in hands]  # the cards that are left
        self.trump = trump
        self.declarers = declarers
        self.rules = rules
        self.seen = Tricks(trump, rules)
        self.lacks: list[set[Card]] = [set() for _hand in self.hands]  # what each has shown that they no longer hold

    def __repr__(self) -> str:
        hands = " | ".join(" ".join(map(str, hand)) for hand in self.hands)
        played = " ".join(map(str, self.cards))
        return f"<Deal in {self.trump.name} by side {self.declarers}: {hands}, after {played or 'no card'}>"

    @property
    def turn(self) -> int:
        return self.seen.turn

    @property
    def over(self) -> bool:
        return self.seen.over

    @property
    def cards(self) -> list[Card]:
        return list(self.seen.cards)

    @property
    def trick(self) -> Trick:
        return self.seen.trick

    @property
    def tricks(self) -> tuple[Trick, ...]:
        return self.seen.tricks

    def tricks_won(self, side: int) -> list[Trick]:
        return self.seen.tricks_won(side)

    def card_points(self, side: int) -> int:
        return self.seen.card_points(side)

    def taken(self) -> Taken:
        return self.seen.taken(self.declarers)

    def legal(self) -> list[Card]:
        return legal_cards(self.hands[self.turn], self.trick.cards, self.trump, self.rules)

    def play(self, card: Card) -> None:
        """Raises `ValueError`, and changes nothing, unless the card is legal for the seat on turn."""
        if card not in self.legal():
            raise ValueError(f"{card} is not legal in {self}")
        self.hands[self.turn].remove(card)
        self.lacks[self.turn].update(shown_missing(card, self.trick.cards, self.trump, self.rules))
        self.seen = self.seen.after(card)

    def with_hands(self, hands: Iterable[Iterable[Card]]) -> "OpenDeal":
        """A copy, in which these are the cards that are left."""
        other = OpenDeal(hands, self.trump, self.declarers, self.rules)
        other.seen = self.seen
        other.lacks = [set(cards) for cards in self.lacks]
        return other

    def after(self, card: Card) -> "OpenDeal":
        later = self.with_hands(self.hands)
        later.play(card)
        return later
