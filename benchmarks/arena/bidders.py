"""Who can sit at the arena's table."""

import json
import os
import subprocess
import tempfile
from collections.abc import Sequence
from functools import cache, partial

import advisor
from advisor import Rules, Table
from advisor.analysis.encoding import model_of, players_at
from advisor.analysis.practice import call_of
from advisor.game.auction import Auction
from advisor.game.calls import CAPOT_LEVEL, Bid, Call, Word
from advisor.game.cards import SUITS
from advisor.game.seats import SEATS
from advisor.notation import parse_call
from benchmarks.arena.board import Bidder, Board
from benchmarks.arena.colver_table import new_agent, new_env
from kernels.auction.state import NO_MATCH, PLACES
from kernels.bidders.continuation import play_on
from kernels.bidders.players import STRANGER, TEMPERS, Player
from kernels.bidders.styles import BEST
from kernels.simd.arrays import Words

DECISION_DEALS = 1024
RELEASE_VARIABLE = "BLOT_RELEASE_PYTHON"
COLVER = ("improved", "smart", "maxi")
MIXED = Table.load("mixed")

# As near to Colver's contrée as our settings go.
CONTREE = Rules(
    target=200,
    max_bid=16,
    no_trump=False,
    sequences=[0] * 3,
    carres=dict.fromkeys(Rules().carres, 0),
    multipliers=[1, 2, 3],
)

_COLVER_CALLS: list[Call] = [
    Word.PASS,
    *(Bid(level, suit) for level in range(8, 17) for suit in SUITS),
    *(Bid(CAPOT_LEVEL, suit, capot=True) for suit in SUITS),
    Word.COINCHE,
    Word.SURCOINCHE,
]

_SERVE = """
import json, sys, advisor
for line in sys.stdin:
    print(advisor.advise(**json.loads(line)).best, flush=True)
"""


def question_at(board: Board, auction: Auction) -> dict[str, object]:
    return {
        "hand": str(board.hands[auction.seat]),
        "auction": " ".join(map(str, auction.calls)),
        "rules": board.rules.to_dict(),
        "deals": DECISION_DEALS,
        "seed": board.simulation_seed,
        "threads": 1,
    }


def advice_at(board: Board, auction: Auction, **options: object) -> advisor.Advice:
    return advisor.advise(**question_at(board, auction) | {"table": MIXED} | options)  # type: ignore[arg-type]


def the_advisor(
    board: Board, auction: Auction, match_score: tuple[int, int] | None = None, table: Table = MIXED
) -> Call:
    if not auction.has_choice:
        return Word.PASS
    return parse_call(advice_at(board, auction, match_score=match_score, table=table).best, board.rules)


def _models_call(board: Board, auction: Auction, state: Words) -> Call:
    return call_of(int(play_on(model_of(board.rules), state, one_call=True)[0]), auction)


def the_network(
    board: Board, auction: Auction, needs: Sequence[int] = (NO_MATCH, NO_MATCH), table: Table = MIXED
) -> Call:
    """Its first choice, with no search."""
    state = board.state(auction, needs, players_at(table, auction.seat))
    state[0, PLACES.seats[0].style] = BEST
    return _models_call(board, auction, state)


def a_player(player: Player, board: Board, auction: Auction, needs: Sequence[int] = (NO_MATCH, NO_MATCH)) -> Call:
    """One of the model's, of the kind that this deal draws for the seat. They take the others for strangers."""
    players = [player if seat == auction.seat else STRANGER for seat in range(SEATS)]
    return _models_call(board, auction, board.state(auction, needs, players))


def the_others(
    table: Table, our_place: int, board: Board, auction: Auction, needs: Sequence[int] = (NO_MATCH, NO_MATCH)
) -> Call:
    """Just as the player in `our_place` takes them to be."""
    return _models_call(board, auction, board.state(auction, needs, players_at(table, our_place)))


def colver(strategy: str, board: Board, auction: Auction) -> Call:
    """One of Colver's bidders. Its engine must accept every call so far."""
    env = new_env([list(hand) for hand in board.hands])
    agent = new_agent(auction.seat, board.seed % 2**31, bidder=strategy)
    agent.init_deal(env)
    for action in map(_COLVER_CALLS.index, auction.calls):
        if env.phase() != 0 or action not in env.legal_actions():
            raise ValueError(f"Colver refuses {auction.calls}")
        agent.observe(env, action)
        env.step(action)
    return _COLVER_CALLS[int(agent.action(env))]


@cache
def _release() -> subprocess.Popen[str]:
    # Isolated, and away from the checkout, so that it imports its own `advisor`.
    command, pipe = [os.environ[RELEASE_VARIABLE], "-I", "-c", _SERVE], subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, cwd=tempfile.gettempdir())


def a_release(board: Board, auction: Auction) -> Call:
    """Another version of the advisor, in an environment of its own."""
    if not auction.has_choice:
        return Word.PASS
    server = _release()
    assert server.stdin
    assert server.stdout
    print(json.dumps(question_at(board, auction)), file=server.stdin, flush=True)
    return parse_call(server.stdout.readline().strip(), board.rules)


BIDDERS: dict[str, Bidder] = {
    "advisor": the_advisor,
    "network": the_network,
    "table": partial(a_player, STRANGER),
    "release": a_release,
    **{name: partial(a_player, Player(habits, sound=0.0, spread=0.0)) for name, habits in TEMPERS.items()},
    **{name: partial(colver, name) for name in COLVER},
}


def knowing(table: Table, player: str) -> Bidder:
    """The advisor or the network, told who is at the table."""
    return partial(the_advisor if player == "advisor" else the_network, table=table)
