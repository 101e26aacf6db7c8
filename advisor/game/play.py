"""The rules of play: which cards are legal, who wins a trick, and the tricks so far."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from itertools import groupby
from typing import NamedTuple

from advisor.game.cards import DECK, HAND_SIZE, Card, Hand, Strain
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


@lru_cache(maxsize=4096)
def shown_missing(card: Card, trick: tuple[Card, ...], trump: Strain, rules: Rules) -> Hand:
    """What a player cannot hold, if this card was legal next in this trick."""
    if not trick or card.suit is trick[0].suit is not trump:
        return Hand()
    binding = (other for other in DECK if other.suit in (trick[0].suit, trump))
    return Hand.of(other for other in binding if card not in legal_cards([card, other], trick, trump, rules))


class Trick(NamedTuple):
    leader: int
    cards: tuple[Card, ...] = ()

    def winning_seat(self, trump: Strain) -> int:
        return (self.leader + winner(self.cards, trump)) % SEATS


_FIRST_TRICK = Trick(leader=0)
_NO_CARDS = (Hand(),) * SEATS


def _adding(hands: tuple[Hand, ...], seat: int, cards: Hand) -> tuple[Hand, ...]:
    return (*hands[:seat], hands[seat] | cards, *hands[seat + 1 :])


@dataclass(frozen=True)
class Tricks:
    """The cards played so far, which the whole table has seen. Whether they were legal is not checked."""

    trump: Strain
    rules: Rules
    cards: tuple[Card, ...] = ()
    tricks: tuple[Trick, ...] = ()  # the finished ones
    trick: Trick = _FIRST_TRICK
    played_by: tuple[Hand, ...] = _NO_CARDS
    lacks: tuple[Hand, ...] = _NO_CARDS  # by seat: what their play shows that they were not dealt

    @classmethod
    def of(cls, cards: Iterable[Card], trump: Strain, rules: Rules) -> "Tricks":
        return reduce(Tricks.after, cards, cls(trump, rules))

    def after(self, card: Card) -> "Tricks":
        seat = self.turn
        missing = shown_missing(card, self.trick.cards, self.trump, self.rules) - self.played_by[seat]
        finished = self.tricks
        trick = Trick(self.trick.leader, (*self.trick.cards, card))
        if len(trick.cards) == SEATS:
            finished = (*finished, trick)
            trick = Trick(trick.winning_seat(self.trump))
        played_by = _adding(self.played_by, seat, Hand(card.bit))
        lacks = _adding(self.lacks, seat, missing)
        return Tricks(self.trump, self.rules, (*self.cards, card), finished, trick, played_by, lacks)

    @property
    def turn(self) -> int:
        return (self.trick.leader + len(self.trick.cards)) % SEATS

    @property
    def over(self) -> bool:
        return len(self.tricks) == HAND_SIZE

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

    def taken(self, side: int) -> Taken:
        """What a side took, once the deal is over."""
        count = len(self.tricks_won(side))
        return "all" if count == HAND_SIZE else self.card_points(side) if count else "none"

    def equals(self, cards: Collection[Card]) -> list[list[Card]]:
        """Cards of one hand in groups, weakest first. Those of a group have the same points, and nothing between."""
        now = self.trick.cards
        winning = {now[winner(now, self.trump)]} if now else set()  # the trick's other cards are as good as gone
        groups: list[list[Card]] = []
        live = sorted(set(DECK) - set(self.cards) | winning, key=lambda card: (card.suit, strength(card, self.trump)))
        for (_suit, _points, is_held), run in groupby(live, lambda c: (c.suit, points(c, self.trump), c in cards)):
            groups += [list(run)] * is_held
        return groups
