"""The rules of play: which cards are legal, who wins a trick, and a deal in progress."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from advisor.game.cards import DECK, HAND_SIZE, Card, Strain
from advisor.game.rules import Rules
from advisor.game.scoring import Taken
from advisor.game.seats import SEATS

LAST_TRICK = 10

# Weakest first.
_TRUMP_POINTS = {"7": 0, "8": 0, "Q": 3, "K": 4, "10": 10, "A": 11, "9": 14, "J": 20}
_SIDE_POINTS = {"7": 0, "8": 0, "9": 0, "J": 2, "Q": 3, "K": 4, "10": 10, "A": 11}
_NO_TRUMP_POINTS = _SIDE_POINTS | {"A": 19}

_TRUMP_STRENGTH = {rank: place for place, rank in enumerate(_TRUMP_POINTS)}
_SIDE_STRENGTH = {rank: place for place, rank in enumerate(_SIDE_POINTS)}


def strength(card: Card, trump: Strain) -> int:
    """The card's place in its suit, from 0 for the seven."""
    return (_TRUMP_STRENGTH if card.suit is trump else _SIDE_STRENGTH)[card.rank]


def points(card: Card, trump: Strain) -> int:
    if trump is Strain.NT:
        return _NO_TRUMP_POINTS[card.rank]
    return (_TRUMP_POINTS if card.suit is trump else _SIDE_POINTS)[card.rank]


def beats(card: Card, best: Card, trump: Strain) -> bool:
    """Whether the card takes a trick that `best` is winning."""
    if card.suit is best.suit:
        return strength(card, trump) > strength(best, trump)
    return card.suit is trump


def winner(trick: Sequence[Card], trump: Strain) -> int:
    """The position of the card that is winning, from 0 for the lead."""
    best = 0
    for position, card in enumerate(trick):
        if beats(card, trick[best], trump):
            best = position
    return best


def legal_cards(hand: Collection[Card], trick: Sequence[Card], trump: Strain, rules: Rules) -> list[Card]:
    """The cards of the hand that may be played next to this trick, in the hand's order."""
    if not trick:
        return list(hand)
    best = winner(trick, trump)
    winning = [card for card in hand if beats(card, trick[best], trump)]
    if following := [card for card in hand if card.suit is trick[0].suit]:
        must_beat = trick[0].suit is trump and rules.beat_trump_lead
        return winning if must_beat and winning else following
    if best == len(trick) - 2:  # partner's
        return list(hand)
    trumps = [card for card in hand if card.suit is trump]
    return winning or (trumps if rules.undertrump and trumps else list(hand))


# A deal is gone through again from its start after each card.
@lru_cache(maxsize=2 * len(DECK))
def shown_missing(card: Card, trick: tuple[Card, ...], trump: Strain, rules: Rules) -> frozenset[Card]:
    """What a player cannot hold, if this card was legal next in this trick."""
    if not trick or card.suit is trick[0].suit is not trump:
        return frozenset()
    binding = (other for other in DECK if other.suit in (trick[0].suit, trump))
    return frozenset(other for other in binding if card not in legal_cards([card, other], trick, trump, rules))


class Trick(NamedTuple):
    leader: int
    cards: tuple[Card, ...] = ()

    def winning_seat(self, trump: Strain) -> int:
        return (self.leader + winner(self.cards, trump)) % SEATS


class Tricks:
    """The cards played so far, which the whole table has seen."""

    def __init__(self, trump: Strain, declarers: int, rules: Rules, cards: Iterable[Card] = ()) -> None:
        self.trump, self.declarers, self.rules = trump, declarers, rules
        self.tricks: list[Trick] = []  # the finished ones
        self.trick = Trick(leader=0)
        self.lacks: list[set[Card]] = [set() for _seat in range(SEATS)]  # as their play shows
        for card in cards:
            self._add(card)

    def _add(self, card: Card) -> None:
        self.lacks[self.turn] |= shown_missing(card, self.trick.cards, self.trump, self.rules)
        self.trick = Trick(self.trick.leader, (*self.trick.cards, card))
        if len(self.trick.cards) == SEATS:
            self.tricks.append(self.trick)
            self.trick = Trick(self.trick.winning_seat(self.trump))

    @property
    def turn(self) -> int:
        return (self.trick.leader + len(self.trick.cards)) % SEATS

    @property
    def over(self) -> bool:
        return len(self.tricks) == HAND_SIZE

    @property
    def cards(self) -> list[Card]:
        return [card for _seat, _before, card in self.plays()]

    def cards_of(self, seat: int) -> list[Card]:
        return [card for player, _before, card in self.plays() if player == seat]

    def plays(self) -> Iterator[tuple[int, tuple[Card, ...], Card]]:
        """Each card so far, after the seat that played it and the cards that were then in its trick."""
        for leader, cards in (*self.tricks, self.trick):
            for position, card in enumerate(cards):
                yield (leader + position) % SEATS, cards[:position], card

    def tricks_won(self, side: int) -> list[Trick]:
        return [trick for trick in self.tricks if trick.winning_seat(self.trump) % 2 == side]

    def card_points(self, side: int) -> int:
        """The card points taken so far. Once the deal is over they include the last trick's."""
        last_trick = LAST_TRICK if self.over and self.trick.leader % 2 == side else 0
        return last_trick + sum(points(card, self.trump) for trick in self.tricks_won(side) for card in trick.cards)

    def taken(self) -> Taken:
        """What the declarers took, once the deal is over."""
        count = len(self.tricks_won(self.declarers))
        return "all" if count == HAND_SIZE else self.card_points(self.declarers) if count else "none"

    def equals(self, cards: Collection[Card]) -> list[list[Card]]:
        """Cards of one hand in groups, weakest first. Those of a group have the same points, and nothing between."""
        gone, groups = {card for trick in self.tricks for card in trick.cards}, list[list[Card]]()
        live = sorted(set(DECK) - gone, key=lambda card: (card.suit, strength(card, self.trump)))
        for (_suit, _points, is_held), run in groupby(live, lambda c: (c.suit, points(c, self.trump), c in cards)):
            groups += [list(run)] * is_held
        return groups


class Deal(Tricks):
    """A deal in progress, with all hands open."""

    def __init__(self, hands: Iterable[Iterable[Card]], trump: Strain, declarers: int, rules: Rules) -> None:
        super().__init__(trump, declarers, rules)
        self.hands = [list(hand) for hand in hands]  # the cards that are left

    def __repr__(self) -> str:
        hands = " | ".join(" ".join(map(str, hand)) for hand in self.hands)
        played = " ".join(map(str, self.cards))
        return f"<Deal in {self.trump.name} by side {self.declarers}: {hands}, after {played or 'no card'}>"

    def legal(self) -> list[Card]:
        return legal_cards(self.hands[self.turn], self.trick.cards, self.trump, self.rules)

    def play(self, card: Card) -> None:
        """Raises `ValueError`, and changes nothing, unless the card is legal for the seat on turn."""
        if card not in self.legal():
            raise ValueError(f"{card} is not legal in {self}")
        self.hands[self.turn].remove(card)
        self._add(card)

    def with_hands(self, hands: Iterable[Iterable[Card]]) -> "Deal":
        """A copy, in which these are the cards that are left."""
        other = Deal(hands, self.trump, self.declarers, self.rules)
        other.tricks, other.trick, other.lacks = list(self.tricks), self.trick, [set(cards) for cards in self.lacks]
        return other

    def after(self, card: Card) -> "Deal":
        later = self.with_hands(self.hands)
        later.play(card)
        return later
