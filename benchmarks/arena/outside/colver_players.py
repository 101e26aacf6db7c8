"""Colver as a bidder, a card player and a referee."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import colver

from advisor.game.auction import Contract
from advisor.game.calls import CAPOT_LEVEL, Bid, Call, Word
from advisor.game.cards import DECK, HAND_SIZE, SUITS, Card, Hand
from advisor.game.deal import Deal, View
from advisor.game.moves import Action
from advisor.game.rules import Rules
from advisor.game.scoring import CARD_POINTS
from advisor.game.seats import SEATS

COLVER_BIDDERS = ("improved", "smart", "maxi")

# As near to Colver's contrée as our settings go.
CONTREE = Rules(
    target=200,
    max_bid=16,
    no_trump=False,
    sequences=[0] * 3,
    carres=dict.fromkeys(Rules().carres, 0),
    multipliers=[1, 2, 3],
)

_CARDS = [Card(rank, suit) for suit in SUITS for rank in ("7", "8", "9", "J", "Q", "K", "10", "A")]
_CALLS: list[Call] = [
    Word.PASS,
    *(Bid(level, suit) for level in range(8, 17) for suit in SUITS),
    *(Bid(CAPOT_LEVEL, suit, capot=True) for suit in SUITS),
    Word.COINCHE,
    Word.SURCOINCHE,
]
_NUMBERS: dict[Action, int] = {action: number for each in (_CARDS, _CALLS) for number, action in enumerate(each)}
_METHODS = {
    "rule": 'method = "rule"',
    "isdd": 'method = "isdd"\ntime_ms = 60\nparallel = false\n[worlds]\nsource = "uniform"',
}


def new_env(hands: Iterable[Iterable[Card]], contract: Contract | None = None) -> colver.Env:
    """A deal in which seat 0 speaks and leads first. With a contract, it is ready for the first card."""
    env = colver.Env.deal_with_hands(3, [[_NUMBERS[card] for card in hand] for hand in hands])
    if contract:
        env.set_contract(int(contract.bid.strain), 10 * contract.bid.level, contract.side, 0)
        env.set_phase_playing()
    return env


def _follow(env: colver.Env, actions: Sequence[Action], agent: colver.Agent | None = None) -> None:
    """Colver's own engine must accept every call or card."""
    for action in actions:
        if env.phase() != isinstance(action, Card) or _NUMBERS[action] not in env.legal_actions():
            raise ValueError(f"Colver refuses {action} in {' '.join(map(str, actions))}")
        if agent:
            agent.observe(env, _NUMBERS[action])
        env.step(_NUMBERS[action])


def _hands_that_fit(view: View) -> list[list[Card]]:
    """Any four hands, as dealt, with which the cards so far were legal. Colver cannot follow a deal without four."""
    played_by = view.tricks.played_by if view.tricks else (Hand(),) * SEATS
    lacks = view.tricks.lacks if view.tricks else (Hand(),) * SEATS
    hands = [list(own | played) for own, played in zip(view.hands, played_by, strict=True)]
    unseen = Hand.of(DECK) - view.hand - Hand.of(view.played)
    others = [seat for seat in range(SEATS) if seat != view.seat]
    holders = {card: [seat for seat in others if card not in lacks[seat]] for card in unseen}

    def share_out(cards: list[Card]) -> bool:
        if not cards:
            return True
        for hand in (hands[seat] for seat in holders[cards[0]] if len(hands[seat]) < HAND_SIZE):
            hand.append(cards[0])
            if share_out(cards[1:]):
                return True
            hand.pop()
        return False

    share_out(sorted(holders, key=lambda card: len(holders[card])))
    return hands


@dataclass(frozen=True)
class Colver:
    """Both bids and plays. `isdd` plays by the clock."""

    seed: int
    bidder: str = "improved"
    method: str = "rule"

    def choose(self, view: View) -> Action:
        if len(view.legal) == 1:
            return view.legal[0]
        env = new_env(_hands_that_fit(view), view.contract)
        settings = f'[bid]\nstrategy = "{self.bidder}"\n[play]\n{_METHODS[self.method]}'
        agent = colver.Agent(settings, view.seat, self.seed % 2**31)
        agent.init_deal(env)
        _follow(env, view.played if view.contract else view.auction.calls, agent)
        number = int(agent.action(env))
        return _CARDS[number] if view.contract else _CALLS[number]


def refereed_card_points(deal: Deal) -> int:
    """The declarers' in a finished deal, as Colver counts them."""
    assert deal.contract
    env = new_env(deal.hands, deal.contract)
    _follow(env, deal.played)
    return min(env.get_points()[deal.contract.side], CARD_POINTS)
