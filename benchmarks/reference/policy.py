"""The card-play policy, as named maxims. Each is (name, HIGH or LOW, a test of one card)."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import TypeAlias

from advisor.game.cards import DECK, SUITS, Card, Strain
from benchmarks.reference.play import Deal, beats, legal_cards, strength, winner

HIGH, LOW = -1, 1

Maxim: TypeAlias = tuple[str, int, Callable[[Card], object]]


class Knowledge:
    """What the player on turn has seen. It reads no hand but their own."""

    def __init__(self, deal: Deal) -> None:
        self.trump, self.trick, self.hand = deal.trump, deal.trick, deal.hands[deal.turn]
        self.declaring = deal.turn % 2 == deal.declarers
        tricks = [*deal.tricks, (deal.leader, deal.trick)]
        self.played = [card for _, cards in tricks for card in cards]
        self.unseen = [card for card in DECK if card not in self.hand and card not in self.played]
        self.held, self.out = (Counter(card.suit for card in cards) for cards in (self.hand, self.unseen))
        self._undertrump = deal.undertrump
        names = {(deal.turn + after) % 4: name for after, name in enumerate(["we", "left", "partner", "right"])}
        self._plays: dict[str, list[tuple[list[Card], Card]]] = {name: [] for name in names.values()}
        for leader, cards in tricks:
            for position, card in enumerate(cards):
                self._plays[names[(leader + position) % 4]].append((cards[:position], card))

    def lacks(self, player: str, card: Card) -> bool:
        """Whether holding the card would have made one of their plays illegal."""
        return any(
            played not in legal_cards([played, card], before, self.trump, self._undertrump)
            for before, played in self._plays[player]
            if before
        )

    def may_hold(self, player: str, suit: Strain) -> list[Card]:
        return [card for card in self.unseen if card.suit == suit and not self.lacks(player, card)]

    def led(self, player: str, suit: Strain) -> bool:
        return any(not before and card.suit == suit for before, card in self._plays[player])

    def _better(self, card: Card, cards: Sequence[Card]) -> int:
        return sum(other.suit == card.suit and beats(other, card, self.trump) for other in cards)

    def master(self, card: Card) -> bool:
        return self._better(card, self.unseen) == 0

    def second(self, card: Card) -> bool:
        return self._better(card, self.unseen) == 1

    def top(self, card: Card) -> bool:
        return self._better(card, self.hand) == 0

    def masters(self, suit: Strain) -> int:
        return sum(card.suit == suit and self.master(card) for card in self.hand)

    def side(self, card: Card) -> bool:
        return card.suit != self.trump

    def loose_ten(self, suit: Strain) -> bool:
        return Card("10", suit) in self.hand and Card("A", suit) in self.unseen

    def beating(self, card: Card) -> bool:
        return beats(card, self.trick[winner(self.trick, self.trump)], self.trump)

    def threats(self) -> list[Card]:
        if len(self.trick) == 3:
            return []
        return self.may_hold("left", self.trick[0].suit) or self.may_hold("left", self.trump)

    def settled(self) -> bool:
        return not any(map(self.beating, self.threats()))

    def partners_trick(self) -> bool:
        return winner(self.trick, self.trump) == len(self.trick) - 2 and self.settled()

    def sure(self, card: Card) -> bool:
        return self.beating(card) and not any(beats(threat, card, self.trump) for threat in self.threats())


def suit_leads(k: Knowledge) -> list[Maxim]:
    trump, mine, out = k.trump, k.held[k.trump], k.out[k.trump]
    left, partner, right = (k.may_hold(player, trump) for player in ("left", "partner", "right"))
    top_trump, waits = k.masters(trump), Card("9", trump) in k.unseen and mine in (2, 3)
    return [
        ("knock out", LOW, lambda c: k.declaring and mine >= 2 and k.held[c.suit] >= 3 and not k.masters(c.suit)),
        ("wait for the nine", LOW, lambda c: top_trump and waits and not k.masters(c.suit)),
        ("draw trumps", HIGH, lambda c: k.declaring and left and right and not k.side(c) and not k.second(c)),
        ("force", LOW, lambda c: out and not partner and k.out[c.suit] <= 1 and not k.second(c)),
        ("long ace", LOW, lambda c: out and k.side(c) and c.rank == "A" and k.held[c.suit] >= 3),
        ("cash", LOW, lambda c: k.side(c) and k.master(c) and k.top(c) and k.out[c.suit] < 5),
        ("through the void", LOW, lambda c: k.side(c) and k.lacks("left", c)),
        ("long suit", HIGH, lambda c: k.side(c) and k.held[c.suit] >= 3 and not k.top(c)),
        (
            "towards partner",
            LOW,
            lambda c: k.side(c) and not top_trump and k.out[c.suit] < 5 and not k.lacks("partner", c),
        ),
        ("underlead", HIGH, lambda c: mine < 2 and not (k.masters(c.suit) or k.top(c) or k.lacks("partner", c))),
        ("singleton", LOW, lambda c: k.held[c.suit] == 1 and k.out[c.suit] >= 5 and not k.master(c)),
        ("ace", LOW, lambda c: out and k.side(c) and c.rank == "A"),
        ("side suit", LOW, k.side),
    ]


def suit_replies(k: Knowledge) -> list[Maxim]:
    led, position, feeds = k.trick[0].suit, len(k.trick), k.partners_trick()
    ducks = k.held[k.trump] >= k.out[k.trump] and any(card.suit == led and k.beating(card) for card in k.unseen)
    late = position == 1 and len(k.hand) <= 3 and not k.settled()
    return [
        ("two masters", HIGH, lambda c: c.suit == led and k.beating(c) and k.masters(led) >= 2),
        ("drop", HIGH, lambda c: position == 2 and feeds and k.top(c) and not k.master(c) and not k.sure(c)),
        ("feed", HIGH, lambda c: feeds and k.side(c) and c.rank != "A"),
        ("win while we can", LOW, lambda c: k.top(c) and not k.master(c) and k.sure(c)),
        ("duck", LOW, lambda c: position != 2 and ducks),
        ("lowest trump", LOW, lambda c: position == 1 and not k.side(c)),
        ("win cheaply", LOW, lambda c: c.suit == led and k.sure(c)),
        ("high at the end", HIGH, lambda c: late and not (k.side(c) and c.rank == "A")),
        ("guard tens", LOW, lambda c: k.side(c) and not k.master(c) and not k.loose_ten(c.suit)),
    ]


def no_trump_leads(k: Knowledge) -> list[Maxim]:
    masters = sum(map(k.masters, SUITS))
    long, open_suit = {s: k.held[s] >= 3 for s in SUITS}, {s: not k.masters(s) for s in SUITS}
    ace_out, ten_out = ({s: Card(rank, s) in k.unseen for s in SUITS} for rank in ("A", "10"))
    follows = {s: not k.lacks("partner", Card("7", s)) for s in SUITS}
    theirs = {s: k.led("left", s) or k.led("right", s) for s in SUITS}
    return [
        (
            "drive out the ace",
            HIGH,
            lambda c: long[c.suit] and k.loose_ten(c.suit) and k.out[c.suit] >= 4 and not k.top(c),
        ),
        ("run", HIGH, lambda c: k.masters(c.suit) >= 2),
        ("open", LOW, lambda c: masters >= 2 and long[c.suit] and all(card.suit != c.suit for card in k.played)),
        ("cash", LOW, lambda c: k.master(c) and k.out[c.suit] < 5),
        ("return high", HIGH, lambda c: not masters and k.led("partner", c.suit) and not ace_out[c.suit]),
        ("their suit", HIGH, lambda c: theirs[c.suit] and ace_out[c.suit] and follows[c.suit]),
        ("long suit", HIGH, lambda c: long[c.suit] and open_suit[c.suit] and follows[c.suit] and not k.top(c)),
        ("return", LOW, lambda c: k.led("partner", c.suit)),
        ("go on", HIGH, lambda c: open_suit[c.suit] and follows[c.suit] and not ace_out[c.suit] and not theirs[c.suit]),
        ("from a ten", LOW, lambda c: k.loose_ten(c.suit) and k.out[c.suit] >= 3 and follows[c.suit]),
        ("smoke out", HIGH, lambda c: not masters and ten_out[c.suit] and k.out[c.suit] >= 4),
        ("partner's ace", LOW, lambda c: ace_out[c.suit] and follows[c.suit]),
    ]


def no_trump_replies(k: Knowledge) -> list[Maxim]:
    led, position, feeds = k.trick[0].suit, len(k.trick), k.partners_trick()
    spare = [card for card in k.hand if not k.master(card) and k.masters(card.suit) < 2]
    guarded = {card.suit for card in k.hand if k.second(card)}
    return [
        ("feed", HIGH, lambda c: feeds and not k.masters(c.suit)),
        ("second hand low", LOW, lambda c: position == 1 and c.suit == led and k.masters(led) < 2),
        ("third hand high", HIGH, lambda c: position < 3 and k.beating(c)),
        ("feed a spare card", HIGH, lambda c: feeds and c in spare),
        ("win cheaply", LOW, k.beating),
        ("bare loser", LOW, lambda c: k.held[c.suit] == 1 and not k.master(c)),
        ("guards nothing", LOW, lambda c: c in spare and c.suit not in guarded),
        ("feed from length", HIGH, lambda c: feeds and k.held[c.suit] >= k.out[c.suit]),
        ("dead suit", LOW, lambda c: not k.out[c.suit]),
    ]


def against_a_capot(k: Knowledge) -> list[Maxim]:
    guarded = {card.suit for card in k.hand if k.second(card)}
    spare: Maxim = ("guards nothing", LOW, lambda c: not k.master(c) and c.suit not in guarded)
    if not k.trick:
        return [
            ("best trump", HIGH, lambda c: k.master(c) and not k.side(c)),
            ("short ace", HIGH, lambda c: k.master(c) and k.held[c.suit] < 3),
            ("any ace", HIGH, k.master),
            spare,
        ]
    return [
        ("take the trick", LOW, k.sure),
        ("third hand high", HIGH, lambda c: len(k.trick) == 2 and k.beating(c)),
        spare,
        ("keep masters", LOW, lambda c: not k.master(c)),
    ]


def decide(deal: Deal, suit_order: Sequence[Strain], capot_bid: bool = False) -> tuple[str, Card]:
    """The name of the maxim that applies, and its card."""
    lead, reply = (no_trump_leads, no_trump_replies) if deal.trump == Strain.NT else (suit_leads, suit_replies)
    knowledge = Knowledge(deal)
    urgent = against_a_capot(knowledge) if capot_bid and not knowledge.declaring else []
    for name, way, applies in [*urgent, *(reply if deal.trick else lead)(knowledge), ("lowest", LOW, bool)]:
        if cards := list(filter(applies, deal.legal())):
            return name, min(cards, key=lambda card: (way * strength(card, deal.trump), suit_order.index(card.suit)))
    raise ValueError("the deal is over")


def choose(deal: Deal, suit_order: Sequence[Strain], capot_bid: bool = False) -> Card:
    return decide(deal, suit_order, capot_bid)[1]
