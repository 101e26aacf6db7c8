"""What the table looks like from one seat. It is made from a view, so it can hold no hidden card."""

from itertools import groupby
from typing import NamedTuple

from advisor.game.calls import Bid, Call, Word
from advisor.game.cards import DECK, SUITS, Card, Hand, Strain
from advisor.game.deal import View
from advisor.game.declarations import declarations
from advisor.game.play import Trick, strength
from advisor.game.seats import PLAYERS, SEATS, name_of, seat_of
from advisor.game.spelling import HandText
from advisor.language import Phrase
from advisor.wording.calls.declarations import kind_text
from advisor.wording.cards.position import contract_text
from advisor.wording.situation import ConditionText

# Colours alternate, so that two suits never run together.
_SUIT_ORDER = (Strain.S, Strain.H, Strain.C, Strain.D)


class Place(NamedTuple):
    player: str  # one of `PLAYERS`
    is_on_turn: bool
    deals: bool
    declares: bool
    call: Call | None  # their latest, while the auction is on view
    card: Card | None
    wins: bool  # with that card, once the trick is whole
    is_latest: bool  # whether that call or card is the last thing that happened
    facts: list[Phrase]


def in_order(cards: Hand, trump: Strain | None) -> list[Card]:
    """As a player holds them: in the order of sequences while bidding, and by strength in the play."""

    def height(card: Card) -> int:
        return card.bit if trump is None else strength(card, trump)

    return sorted(cards, key=lambda card: (_SUIT_ORDER.index(card.suit), -height(card)))


class Scene:
    def __init__(self, view: View) -> None:
        self.view = view
        self.trump = view.tricks.trump if view.tricks else None
        self.is_our_turn = view.on_turn == view.seat
        self.player_on_turn = None if view.on_turn is None else name_of(view.on_turn, view.seat)
        self.hand = in_order(view.hand - Hand.of(view.played), self.trump)
        self.contract = view.contract and contract_text(view.contract.bid, view.contract.doubling)

    @property
    def trick(self) -> Trick | None:
        """The one on the table. A whole trick stays there until the next lead."""
        tricks = self.view.tricks
        if tricks is None or not tricks.cards:
            return None
        return tricks.trick if tricks.trick.cards else tricks.tricks[-1]

    @property
    def last_trick(self) -> list[tuple[str, Card]]:
        """The one before that on the table, with who played each card."""
        tricks = self.view.tricks
        earlier = [trick for trick in tricks.tricks if trick is not self.trick] if tricks else []
        return self._players_of(earlier[-1]) if earlier else []

    def _players_of(self, trick: Trick) -> list[tuple[str, Card]]:
        return [(name_of(seat, self.view.seat), card) for seat, card in enumerate(trick.cards, trick.leader)]

    @property
    def taken(self) -> tuple[int, int] | None:
        """Our card points and theirs."""
        tricks = self.view.tricks
        side = self.view.seat % 2
        return (tricks.card_points(side), tricks.card_points(1 - side)) if tricks else None

    @property
    def places(self) -> list[Place]:
        view = self.view
        trick = self.trick
        cards = dict(self._players_of(trick)) if trick else {}
        is_whole = len(cards) == SEATS
        latest = next(reversed(cards)) if cards else name_of(len(view.auction.calls) - 1, view.seat)
        places = []
        for player in PLAYERS:
            seat = seat_of(player, view.seat)
            calls = () if trick else view.auction.calls[seat::SEATS]
            places.append(
                Place(
                    player=player,
                    is_on_turn=seat == view.on_turn,
                    deals=seat == SEATS - 1,
                    declares=view.contract is not None and view.contract.declarer == seat,
                    call=calls[-1] if calls else None,
                    card=cards.get(player),
                    wins=is_whole and view.tricks is not None and view.tricks.turn == seat,
                    is_latest=player == latest,
                    facts=self._facts(seat),
                )
            )
        return places

    def _facts(self, seat: int) -> list[Phrase]:
        if seat == self.view.seat:
            held = () if self.trump is None else declarations(self.view.hand, self.trump, self.view.rules)
            return [kind_text(each.kind) for each in held]
        cards, conditions = self.view.described(seat)
        return [*map(ConditionText, conditions), *([HandText(cards)] if cards else [])]

    @property
    def auction(self) -> list[list[Call | None]]:
        """Round by round, with a column for each seat."""
        calls: list[Call | None] = [*self.view.auction.calls, *[None] * (-len(self.view.auction.calls) % SEATS)]
        return [calls[first : first + SEATS] for first in range(0, len(calls), SEATS)]

    @property
    def players(self) -> list[str]:
        """By seat."""
        return [name_of(seat, self.view.seat) for seat in range(SEATS)]

    @property
    def strains(self) -> dict[str, Strain]:
        return {strain.name: strain for strain in self.view.rules.strains}

    @property
    def words(self) -> list[Word]:
        return [action for action in self.view.legal if isinstance(action, Word)]

    @property
    def bids(self) -> dict[Strain, list[Bid]]:
        legal = (action for action in self.view.legal if isinstance(action, Bid))
        return {strain: list(bids) for strain, bids in groupby(legal, key=lambda bid: bid.strain)}

    @property
    def deck(self) -> list[list[tuple[Card, bool]]]:
        """Each suit from its strongest card, and whether that card is still out: in another player's hand."""
        seen = self.view.hand | Hand.of(self.view.played)
        suits = (in_order(Hand.of(card for card in DECK if card.suit is suit), self.trump) for suit in SUITS)
        return [[(card, card not in seen) for card in cards] for cards in suits]
