"""Colver as a referee and as a card player."""

from collections.abc import Sequence

import colver

from advisor.game.cards import SUITS, Card
from advisor.game.scoring import CARD_POINTS
from benchmarks.arena.trial_deals import TrialDeal
from benchmarks.reference.open_deal import OpenDeal

_CARDS = [Card(rank, suit) for suit in SUITS for rank in ("7", "8", "9", "J", "Q", "K", "10", "A")]
_METHODS = {
    "rule": 'method = "rule"',
    "isdd": 'method = "isdd"\ntime_ms = 60\nparallel = false\n[worlds]\nsource = "uniform"',
}


def new_env(hands: Sequence[Sequence[Card]]) -> colver.Env:
    """A deal in which seat 0 speaks and leads first."""
    return colver.Env.deal_with_hands(3, [[_CARDS.index(card) for card in hand] for hand in hands])


def new_agent(seat: int, seed: int, bidder: str = "improved", player: str = "rule") -> colver.Agent:
    return colver.Agent(f'[bid]\nstrategy = "{bidder}"\n[play]\n{_METHODS[player]}', seat, seed)


def ready_to_play(trial: TrialDeal, level: int = 8) -> colver.Env:
    env = new_env(trial.hands)
    env.set_contract(int(trial.strain), 10 * level, trial.bidder % 2, 0)
    env.set_phase_playing()
    return env


class ColverPlayer:
    """Follows the deal in Colver's own engine, which must accept every card."""

    def __init__(self, trial: TrialDeal, method: str = "rule", level: int = 8) -> None:
        self._env, self._declarers = ready_to_play(trial, level), trial.bidder % 2
        self._agents = [new_agent(seat, trial.seed + seat, player=method) for seat in range(4)]
        for agent in self._agents:
            agent.init_deal(self._env)

    def observe(self, deal: OpenDeal, card: Card) -> None:
        action = _CARDS.index(card)
        if self._env.current_player() != deal.turn or action not in self._env.legal_actions():
            raise ValueError(f"Colver refuses {card} in {deal}")
        for agent in self._agents:
            agent.observe(self._env, action)
        self._env.step(action)

    def choose(self, deal: OpenDeal) -> Card:
        return _CARDS[int(self._agents[deal.turn].action(self._env))]

    def card_points(self) -> int:
        return min(self._env.get_points()[self._declarers], CARD_POINTS)
