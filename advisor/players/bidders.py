"""Bidders who need no search."""

from dataclasses import dataclass, field

from advisor.game.calls import Call, Word
from advisor.game.deal import View
from advisor.game.habits import Habits
from advisor.game.table import Table
from kernels.forking import no_fork

# A stranger's usual habits, always kept to.
NATURAL = Habits(sound=0.0, spread=0.0)


@dataclass(frozen=True)
class ByHabit:
    """One of the model's bidders, who takes the other three for strangers.

    By default it counts its hand as people are taught to. With `STRANGER`'s habits, the seed draws its kind.
    """

    seed: int
    habits: Habits = NATURAL

    def choose(self, view: View) -> Call:
        if not view.has_choice:
            return Word.PASS
        with no_fork:
            from advisor.analysis.model_calls import call_by_habit

        return call_by_habit(view, self.habits, self.seed)


@dataclass(frozen=True)
class Network:
    """Makes the network's first choice."""

    seed: int
    table: Table = field(default_factory=Table)

    def choose(self, view: View) -> Call:
        if not view.has_choice:
            return Word.PASS
        with no_fork:
            from advisor.analysis.model_calls import networks_call

        return networks_call(view, self.table, self.seed)
