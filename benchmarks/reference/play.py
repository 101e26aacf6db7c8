"""The rules of play. A card is an `advisor.game.cards.Card`, and no-trump is `Strain.NT`."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from advisor.game.cards import Card, Strain

TRUMP_POINTS = {"7": 0, "8": 0, "Q": 3, "K": 4, "10": 10, "A": 11, "9": 14, "J": 20}
SIDE_POINTS = {"7": 0, "8": 0, "9": 0, "J": 2, "Q": 3, "K": 4, "10": 10, "A": 11}
_TRUMP_STRENGTH = {rank: place for place, rank in enumerate(TRUMP_POINTS)}
_SIDE_STRENGTH = {rank: place for place, rank in enumerate(SIDE_POINTS)}


def strength(card: Card, trump: Strain) -> int:
    return (_TRUMP_STRENGTH if card.suit == trump else _SIDE_STRENGTH)[card.rank]


def points(card: Card, trump: Strain) -> int:
    if trump == Strain.NT and card.rank == "A":
        return 19
    return (TRUMP_POINTS if card.suit == trump else SIDE_POINTS)[card.rank]


def beats(card: Card, best: Card, trump: Strain) -> bool:
    if card.suit == best.suit:
        return strength(card, trump) > strength(best, trump)
    return card.suit == trump


def winner(trick: Sequence[Card], trump: Strain) -> int:
    """The position of the card that is winning."""
    best = 0
    for position, card in enumerate(trick):
        if beats(card, trick[best], trump):
            best = position
    return best


def legal_cards(hand: Collection[Card], trick: Sequence[Card], trump: Strain, undertrump: bool) -> list[Card]:
    if not trick:
        return list(hand)
    winning = [card for card in hand if beats(card, trick[winner(trick, trump)], trump)]
    following = [card for card in hand if card.suit == trick[0].suit]
    if following:
        return (winning or following) if trick[0].suit == trump else following
    if winner(trick, trump) == len(trick) - 2:
        return list(hand)
    trumps = [card for card in hand if card.suit == trump]
    return winning or (trumps if undertrump and trumps else list(hand))


@dataclass
class Deal:
    """A deal in play, which refuses an illegal card. Seat 0 leads first."""

    hands: list[list[Card]]
    trump: Strain
    declarers: int
    undertrump: bool = False
    tricks: list[tuple[int, list[Card]]] = field(default_factory=list)  # the finished ones, each as (leader, cards)
    trick: list[Card] = field(default_factory=list)
    leader: int = 0

    def __post_init__(self) -> None:
        self.hands = [list(hand) for hand in self.hands]

    @property
    def turn(self) -> int:
        return (self.leader + len(self.trick)) % 4

    @property
    def over(self) -> bool:
        return len(self.tricks) == 8

    def legal(self) -> list[Card]:
        return legal_cards(self.hands[self.turn], self.trick, self.trump, self.undertrump)

    def play(self, card: Card) -> None:
        if card not in self.legal():
            raise ValueError(f"{card} is not legal")
        self.hands[self.turn].remove(card)
        self.trick.append(card)
        if len(self.trick) == 4:
            self.tricks.append((self.leader, self.trick))
            self.leader, self.trick = (self.leader + winner(self.trick, self.trump)) % 4, []

    def declarers_tricks(self) -> list[list[Card]]:
        return [cards for leader, cards in self.tricks if (leader + winner(cards, self.trump)) % 2 == self.declarers]

    def card_points(self) -> int:
        last_trick = 10 if self.leader % 2 == self.declarers else 0
        return last_trick + sum(points(card, self.trump) for trick in self.declarers_tricks() for card in trick)

    def taken(self) -> int | str:
        return {0: "none", 8: "all"}.get(len(self.declarers_tricks()), self.card_points())
