"""Whether the figures come true: `python -m benchmarks.arena.bidding.truth CHECK --against improved`.

In `promises` and `wins` we hold one seat, and each figure is held against what then happens in that deal.
`nets` holds every listed call against many replays of its position at the model's own table. `errors` holds
default answers from several seeds against one from far more deals. `samples` looks at `effective_deals` in default
answers. Each gap is what was said less what happened.
"""

import statistics
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import click
import numpy as np

from advisor import Advice, Rules, Table
from advisor.analysis.encoding import call_word
from advisor.analysis.model_calls import auction_state
from advisor.game.calls import Bid, Word
from advisor.game.deal import View
from advisor.game.game import Game
from advisor.game.moves import Action, Dealt, MatchScore, Scores, Seated
from advisor.game.seats import SEATS
from advisor.notation import parse_call
from advisor.players.advised import action_named
from advisor.players.player import PlayerMaker
from benchmarks.arena.bidding.bidders import BIDDERS, AsExpected, advice_on
from benchmarks.arena.bidding.lessons import learn_option, learned_tables
from benchmarks.arena.bidding.replays import replays
from benchmarks.arena.board import MIXED, Board
from benchmarks.arena.margins import jobs_option, mean_and_error, on_all_cores, seeds_of
from benchmarks.arena.outside.colver_players import COLVER_BIDDERS, CONTREE
from benchmarks.arena.seating import after_the_auction
from benchmarks.training.experience import is_bluff
from kernels.bidders.players import STRANGERS
from kernels.deals.viewpoint import Viewpoint
from kernels.simd.arrays import words

Findings = Iterator[tuple[str, float]]

_BANDS = (0.5, 0.7, 0.85, 1.01)
_REPLAYS = 1500
_FEWEST_REPLAYS = 100
_MOST_DEALS = 300_000
_SEEDS = 6
_MANY_DEALS = 80_000


def _band(chance: float) -> str:
    top = next(top for top in _BANDS if chance < top)
    return f"under {min(top, 1):.0%}"


def _a_position(board: Board, against: str) -> View:
    """A random turn with a choice, from an auction of that table."""
    deal = board.bid([BIDDERS[against]])
    views = [deal.view(turn % SEATS, turn) for turn in range(deal.turn)]
    choices = [view for view in views if view.has_choice]
    return choices[np.random.default_rng(board.seed).integers(len(choices))]


class _Noting:
    """The advisor, who keeps each view and its advice."""

    def __init__(self, seed: int, table: Table) -> None:
        self._seed = seed
        self._table = table
        self.notes: list[tuple[View, Advice]] = []

    def choose(self, view: View) -> Action:
        if not view.has_choice:
            return Word.PASS
        advice = advice_on(view, self._seed, self._table)
        self.notes.append((view, advice))
        return action_named(advice.best, view)


def _promises(board: Board, against: str, table: Table = MIXED) -> Findings:
    seat = board.seed % SEATS
    we = _Noting(board.seed, table)
    others = AsExpected(table, seat, board.seed) if against == "table" else BIDDERS[against](board.seed)
    end = after_the_auction(board.deal, [we if other == seat else others for other in range(SEATS)]).auction
    for view, advice in we.notes:
        call = end.calls[view.turn]
        yield "net of the best call", advice.call(call).net - board.net(end, seat)
        if isinstance(call, Bid):
            chance = advice.contract(call).make_chance
            gap = 100 * (chance - board.score(call, seat % 2).made)
            yield "make_chance, in points", gap
            yield f"make_chance {_band(chance)}", gap
            state = auction_state(view, STRANGERS, board.seed)
            yield "bids in a new suit not held, %", 100.0 * is_bluff(state, words([call_word(call)]))[0]
            yield "our bid ends the auction, % said", 100 * advice.sequels[advice.best].stands
            yield "our bid ends the auction, %", 100.0 * all(each is Word.PASS for each in end.calls[view.turn + 1 :])


def _wins(board: Board, _against: str) -> Findings:
    """A match from a random score, in which everybody plays for the score. We are advised on our first call."""
    seat = board.seed % SEATS
    by_side = np.random.default_rng(board.seed).integers(board.rules.target, size=2).tolist()
    score = Scores(by_side[seat % 2], by_side[1 - seat % 2])
    game = Game(board.rules).after(Seated(seat), MatchScore(score), Dealt(board.hands))
    others: PlayerMaker = partial(AsExpected, MIXED, seat)
    for other in range(seat):
        game = game.after(others(board.seed).choose(game.view(other)))
    if not game.deals[-1].is_bidding:
        return
    advice = advice_on(game.view(), board.seed)
    game = game.after(action_named(advice.best, game.view()))
    game = board.bid_in(game, [BIDDERS["network"] if other == seat else others for other in range(SEATS)])
    while game.won is None:
        board = board.following()
        game = board.bid_in(game.after(Dealt(board.hands)), [BIDDERS["table"]])
    chance = advice.call(advice.best).win_chance
    assert chance is not None
    gap = 100 * (chance - game.won)
    yield from (("win_chance, in points", gap), (f"win_chance {'under' if chance < 0.5 else 'from'} 50%", gap))


def _nets(board: Board, against: str) -> Findings:
    view = _a_position(board, against)
    known = words(hand.bits for hand in view.hands)
    found = replays(Viewpoint(view.seat, known), view.auction, MIXED, board.seed + 1, _REPLAYS, _MOST_DEALS)
    yield "positions too rare to replay, %", 100.0 * (len(found.tables) < _FEWEST_REPLAYS)
    if len(found.tables) >= _FEWEST_REPLAYS:
        for place, row in enumerate(advice_on(view, board.seed, deals=None).calls or ()):
            nets = found.nets(parse_call(row.call, board.rules))
            gap = row.net - float(nets.mean())
            variance = row.net_error**2 + float(nets.var()) / len(nets)
            yield "net of the other calls" if place else "net of the best call", gap
            if variance:
                yield "squared gap over its variance, 1 if errors are true", gap * gap / variance


def _errors(board: Board, against: str) -> Findings:
    view = _a_position(board, against)
    exact = {row.call: row for row in advice_on(view, board.seed, deals=_MANY_DEALS).calls or ()}
    highest = max(row.net for row in exact.values())
    for seed in range(1, _SEEDS + 1):
        rows = advice_on(view, board.seed ^ seed << 60, deals=None).calls or ()
        if (top := max(rows, key=lambda row: row.net)).call in exact:
            yield "points lost by the call with the highest net", highest - exact[top.call].net
        yield "answers whose highest call the long one does not list, %", 100.0 * (top.call not in exact)
        for row in (row for row in rows if row.call in exact):
            which = "the best call" if row is rows[0] else "the other calls"
            gap = row.net - exact[row.call].net
            variance = row.net_error**2 + exact[row.call].net_error ** 2
            yield f"net of {which}", gap
            if variance:
                yield f"squared gap over variance, {which}", gap * gap / variance


def _samples(board: Board, against: str) -> Findings:
    advice = advice_on(_a_position(board, against), board.seed, deals=None)
    yield "answers with under 1,000 effective deals, %", 100.0 * (advice.effective_deals < 1000)
    yield "answers whose best call has an error over 0.25, %", 100.0 * (advice.call(advice.best).net_error > 0.25)
    yield "answers with a warning, %", 100.0 * bool(advice.warnings)
    yield "effective deals", advice.effective_deals


CHECKS: dict[str, Callable[[Board, str], Findings]] = {
    "promises": _promises,
    "wins": _wins,
    "nets": _nets,
    "errors": _errors,
    "samples": _samples,
}


def _findings(check: str, against: str, rules: Rules, tables: Sequence[Table], seed: int) -> dict[str, list[float]]:
    found = defaultdict(list)
    findings = partial(_promises, table=tables[seed % len(tables)]) if tables else CHECKS[check]
    for name, figure in findings(Board(rules, seed), against):
        found[name].append(float(figure))
    return found


@click.command(help=__doc__)
@click.argument("check", type=click.Choice(list(CHECKS)))
@click.option("--against", type=click.Choice(list(BIDDERS)), default="table", show_default=True)
@click.option("--rules", default="club", show_default=True, help="Colver always plays its contrée.")
@click.option("--deals", type=click.IntRange(2), default=1000, show_default=True)
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True)
@learn_option
@jobs_option
def main(check: str, against: str, rules: str, deals: int, seed: int, learn: int, jobs: int) -> None:
    if learn and check != "promises":
        raise click.UsageError("Only promises can be checked at a learned table.")
    house = CONTREE if against in COLVER_BIDDERS else Rules.load(rules)
    tables = learned_tables(house, against, against, learn, seed, jobs)
    boards = on_all_cores(partial(_findings, check, against, house, tables), seeds_of(seed, deals), jobs)
    for name in sorted({name for found in boards for name in found}):
        by_deal = [found.get(name, []) for found in boards]
        count = sum(map(len, by_deal))
        mean = statistics.fmean(figure for figures in by_deal for figure in figures)
        # The figures of one deal stand or fall together, so the deal is the sample.
        error = mean_and_error([sum(figures) - mean * len(figures) for figures in by_deal])[1] * deals / count
        click.echo(f"{name:<58}{mean:+10.2f} ± {error:.2f}  of {count}")


if __name__ == "__main__":
    main()
