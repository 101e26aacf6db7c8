"""A player who does as the advisor says."""

from dataclasses import dataclass, field

from advisor.engine import Engine
from advisor.game.cards import Card
from advisor.game.deal import View
from advisor.game.moves import Action
from advisor.game.table import Table
from advisor.question.sampling import Sampling


def forced_action(view: View) -> Action:
    """For a player without a choice: a pass, or the weakest of cards that are equals."""
    cards = [action for action in view.legal if isinstance(action, Card)]
    return view.tricks.equals(cards)[0][0] if view.tricks else view.legal[0]


def action_named(name: str, view: View) -> Action:
    """The legal call or card that an answer names."""
    return {str(action): action for action in view.legal}[name]


@dataclass(frozen=True)
class Advised:
    """Both bids and plays."""

    seed: int
    table: Table = field(default_factory=Table)
    deals: int = 4096  # for each decision
    threads: int = 1  # they change no choice

    @property
    def engine(self) -> Engine:
        # `deals` is only a limit, since solving that many layouts of an ending would take seconds.
        return Engine(Sampling(self.deals, None, self.seed, self.threads, is_default=True), self.table)

    def choose(self, view: View) -> Action:
        if not view.has_choice:
            return forced_action(view)
        return action_named(self.engine.answer(view).best, view)
