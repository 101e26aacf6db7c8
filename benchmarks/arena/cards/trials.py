"""Random deals that are worth a bid, with the strain chosen from one hand alone."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple, Self

from advisor.game.auction import Contract
from advisor.game.calls import Bid
from advisor.game.cards import DECK, SUITS, Card, Hand, Strain
from advisor.game.deal import Deal, View
from advisor.game.play import Tricks
from advisor.game.rules import Rules
from advisor.players.player import Player, PlayerMaker
from benchmarks.arena.outside.colver_players import refereed_card_points
from benchmarks.arena.seating import ViewOf, at_the_end
from benchmarks.reference.open_deal import OpenDeal

CLUB = Rules.load("club")


def _unannounced(deal: Deal, seat: int) -> View:
    """The view of a seat that hears no announcements, which take longer to work out than a card does."""
    hands = tuple(hand if holder == seat else Hand() for holder, hand in enumerate(deal.hands))
    return Deal(seat, hands, deal.auction, silent=frozenset(), stated=deal.stated, tricks=deal.tricks)


class Trial(NamedTuple):
    deal: Deal  # with open hands and a contract, before the first card
    seed: int  # for the players' own dice
    view_of: ViewOf = _unannounced

    @classmethod
    def of(cls, hands: Iterable[Iterable[Card]], bid: Bid, bidder: int, seed: int, rules: Rules = CLUB) -> Self:
        return cls(Deal.of(tuple(map(Hand.of, hands)), 0, rules).after(Contract(bid, bidder)), seed)

    @property
    def contract(self) -> Contract:
        assert self.deal.contract
        return self.deal.contract

    def opened(self) -> OpenDeal:
        return OpenDeal(self.deal.hands, self.contract.bid.strain, self.contract.side, self.deal.rules)

    def played(self, declarers: Player, defenders: Player) -> Deal:
        return at_the_end(
            self.deal, [defenders, declarers] if self.contract.side else [declarers, defenders], self.view_of
        )

    def tricks(self, player: Player) -> Tricks:
        """When one player holds all four seats."""
        tricks = self.played(player, player).tricks
        assert tricks
        return tricks


def card_points(trial: Trial, declarers: PlayerMaker, defenders: PlayerMaker) -> int:
    """The declarers'. Colver referees suits."""
    end = trial.played(declarers(trial.seed), defenders(trial.seed))
    assert end.tricks
    return end.tricks.card_points(trial.contract.side) if end.tricks.trump is Strain.NT else refereed_card_points(end)


def random_hands(random: Random) -> list[list[Card]]:
    deck = random.sample(DECK, len(DECK))
    return [deck[first : first + 8] for first in range(0, len(DECK), 8)]


def strength_in(hand: Sequence[Card], strain: Strain) -> int:
    if strain is Strain.NT:
        return sum({"A": 4, "10": 2, "K": 1}.get(card.rank, 0) for card in hand)
    trumps = sum({"J": 6, "9": 4}.get(card.rank, 2) for card in hand if card.suit is strain)
    return trumps + 2 * sum(card.rank == "A" for card in hand if card.suit is not strain)


def trials(count: int, seed: int, no_trump: bool, rules: Rules = CLUB) -> Iterator[Trial]:
    """Each contract is at the lowest level."""
    random = Random(seed)
    while count:
        hands = random_hands(random)
        bidder = random.randrange(4)
        strengths = {strain: strength_in(hands[bidder], strain) for strain in ([Strain.NT] if no_trump else SUITS)}
        strain = max(strengths, key=strengths.__getitem__)
        if random.random() < (strengths[strain] - 6) / 10:
            count -= 1
            yield Trial.of(hands, Bid(rules.min_bid, strain), bidder, random.getrandbits(31), rules)
