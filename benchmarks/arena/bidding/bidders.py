"""Who can bid at the arena's table. Each is made from the seed of a board."""

from dataclasses import dataclass, replace
from functools import partial

from advisor import Advice, Habits, Table
from advisor.analysis.encoding import players_at
from advisor.analysis.model_calls import auction_state, next_call
from advisor.engine import Engine
from advisor.game.calls import Call
from advisor.game.deal import View
from advisor.game.moves import Action
from advisor.game.table import STRANGER
from advisor.players.advised import Advised
from advisor.players.bidders import NATURAL, ByHabit, Network
from advisor.players.player import Player, PlayerMaker
from advisor.question.sampling import Sampling
from benchmarks.arena.board import DECISION_DEALS, MIXED, simulation_seed
from benchmarks.arena.outside.colver_players import COLVER_BIDDERS, Colver
from benchmarks.arena.outside.release import Release
from kernels.bidders.players import TEMPERS


def advice_on(view: View, seed: int, table: Table = MIXED, deals: int | None = DECISION_DEALS) -> Advice:
    """With `deals` at None it is a default answer."""
    return Engine(Sampling.read(deals, seed=simulation_seed(seed), threads=1), table).on_call(view)


def the_advisor(seed: int, table: Table = MIXED) -> Player:
    return Advised(simulation_seed(seed), table, DECISION_DEALS)


def a_release(seed: int) -> Player:
    return Release(simulation_seed(seed), DECISION_DEALS)


def with_habits(habits: Habits) -> PlayerMaker:
    return partial(ByHabit, habits=habits)


@dataclass(frozen=True)
class AsExpected:
    """Bids just as the player in `our_seat` takes the others to."""

    table: Table
    our_seat: int
    seed: int

    def choose(self, view: View) -> Call:
        return next_call(view, auction_state(view, players_at(self.table, self.our_seat), self.seed))


@dataclass(frozen=True)
class Scoreless:
    """A player who is not told the score of the match."""

    make: PlayerMaker
    seed: int

    def choose(self, view: View) -> Action:
        return self.make(self.seed).choose(replace(view, match_score=None))


BIDDERS: dict[str, PlayerMaker] = {
    "advisor": the_advisor,
    "network": Network,
    "table": with_habits(STRANGER),
    "release": a_release,
    **{name: with_habits(replace(NATURAL, **temper._asdict())) for name, temper in TEMPERS.items()},
    **{name: partial(Colver, bidder=name) for name in COLVER_BIDDERS},
}


def knowing(table: Table, player: str) -> PlayerMaker:
    """The advisor or the network, told who is at the table."""
    return partial(the_advisor, table=table) if player == "advisor" else partial(Network, table=table)
