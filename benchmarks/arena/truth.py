"""Whether the figures come true: `python -m benchmarks.arena.truth CHECK --against improved`.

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

from advisor import Rules, Table
from advisor.analysis.encoding import call_word
from advisor.game.auction import Auction
from advisor.game.calls import Bid, Call, Word
from advisor.game.seats import SEATS
from advisor.notation import parse_call
from benchmarks.arena.bidders import BIDDERS, COLVER, CONTREE, MIXED, a_player, advice_at, the_network, the_others
from benchmarks.arena.board import Board, bid_out
from benchmarks.arena.lessons import learn_option, learned_tables
from benchmarks.arena.margins import jobs_option, mean_and_error, on_all_cores, seeds_of
from benchmarks.arena.replays import replays
from benchmarks.training.experience import is_bluff
from kernels.bidders.players import STRANGER
from kernels.deals.viewpoint import Viewpoint
from kernels.simd.arrays import words

Findings = Iterator[tuple[str, float]]

_BANDS = (0.5, 0.7, 0.85, 1.01)
_REPLAYS, _FEWEST_REPLAYS, _MOST_DEALS = 1500, 100, 300_000
_SEEDS, _MANY_DEALS = 6, 80_000


def _band(chance: float) -> str:
    top = next(top for top in _BANDS if chance < top)
    return f"under {min(top, 1):.0%}"


def _a_position(board: Board, against: str) -> Auction:
    """A random turn with a choice, from an auction of that table."""
    calls = bid_out(board, [BIDDERS[against]]).calls
    turns = [Auction.of(calls[:turn], board.rules) for turn in range(len(calls))]
    choices = [turn for turn in turns if turn.has_choice]
    return choices[np.random.default_rng(board.seed).integers(len(choices))]


def _promises(board: Board, against: str, table: Table = MIXED) -> Findings:
    seat, said = board.seed % SEATS, list[tuple[str, float]]()
    nets, standing = [], dict[int, float]()

    def noting(board: Board, auction: Auction) -> Call:
        if not auction.has_choice:
            return Word.PASS
        advice = advice_at(board, auction, table=table)
        call = parse_call(advice.best, board.rules)
        nets.append(advice.call(call).net)
        if isinstance(call, Bid):
            standing[len(auction.calls)] = advice.sequels[advice.best].stands
            chance = advice.contract(call).make_chance
            gap = 100 * (chance - board.score(call, seat % 2).made)
            said.extend([("make_chance, in points", gap), (f"make_chance {_band(chance)}", gap)])
            said.append(
                ("bids in a new suit not held, %", 100.0 * is_bluff(board.state(auction), words([call_word(call)]))[0])
            )
        return call

    others = partial(the_others, table, seat) if against == "table" else BIDDERS[against]
    end = bid_out(board, [noting if other == seat else others for other in range(SEATS)])
    yield from said
    for turn, chance in standing.items():
        stood = all(call is Word.PASS for call in end.calls[turn + 1 :])
        yield from (("our bid ends the auction, % said", 100 * chance), ("our bid ends the auction, %", 100.0 * stood))
    yield from (("net of the best call", net - board.net(end, seat)) for net in nets)


def _wins(board: Board, _against: str) -> Findings:
    """A match from a random score, in which everybody plays for the score. We are advised on our first call."""
    rules, seed = board.rules, board.seed
    scores, first_side, chance = np.random.default_rng(seed).integers(rules.target, size=2), 0, None
    while max(scores) < rules.target or scores[0] == scores[1]:
        ours, theirs = np.maximum(rules.target - scores, 1)[[first_side, 1 - first_side]].tolist()
        seats = [partial(a_player, STRANGER, needs=(ours, theirs))] * SEATS
        auction = Auction(rules)
        if chance is None:
            seats = [partial(the_others, MIXED, seed % SEATS, needs=(ours, theirs))] * SEATS
            for _turn in range(seed % SEATS):
                auction = auction.after(seats[0](board, auction))
            if auction.over:
                return
            side, seats[seed % SEATS] = seed % 2, partial(the_network, needs=(ours, theirs))
            advice = advice_at(board, auction, match_score=(int(scores[side]), int(scores[1 - side])))
            auction, chance = auction.after(parse_call(advice.best, rules)), advice.call(advice.best).win_chance
        scores[[first_side, 1 - first_side]] += board.scores(bid_out(board, seats, auction))
        board, first_side = Board(rules, (board.seed + (1 << 56)) % (1 << 63)), 1 - first_side
    assert chance is not None
    gap = 100 * (chance - (scores[seed % 2] > scores[1 - seed % 2]))
    yield from (("win_chance, in points", gap), (f"win_chance {'under' if chance < 0.5 else 'from'} 50%", gap))


def _nets(board: Board, against: str) -> Findings:
    auction = _a_position(board, against)
    known = words(hand.bits * (seat == auction.seat) for seat, hand in enumerate(board.hands))
    found = replays(Viewpoint(auction.seat, known), auction, MIXED, board.seed + 1, _REPLAYS, _MOST_DEALS)
    yield "positions too rare to replay, %", 100.0 * (len(found.tables) < _FEWEST_REPLAYS)
    if len(found.tables) >= _FEWEST_REPLAYS:
        for place, row in enumerate(advice_at(board, auction, deals=None).calls or ()):
            nets = found.nets(parse_call(row.call, board.rules))
            gap, variance = row.net - float(nets.mean()), row.net_error**2 + float(nets.var()) / len(nets)
            yield "net of the other calls" if place else "net of the best call", gap
            if variance:
                yield "squared gap over its variance, 1 if errors are true", gap * gap / variance


def _errors(board: Board, against: str) -> Findings:
    auction = _a_position(board, against)
    exact = {row.call: row for row in advice_at(board, auction, deals=_MANY_DEALS).calls or ()}
    highest = max(row.net for row in exact.values())
    for seed in range(1, _SEEDS + 1):
        rows = advice_at(board, auction, deals=None, seed=board.simulation_seed ^ seed << 60).calls or ()
        if (top := max(rows, key=lambda row: row.net)).call in exact:
            yield "points lost by the call with the highest net", highest - exact[top.call].net
        yield "answers whose highest call the long one does not list, %", 100.0 * (top.call not in exact)
        for row in (row for row in rows if row.call in exact):
            which = "the best call" if row is rows[0] else "the other calls"
            gap, variance = row.net - exact[row.call].net, row.net_error**2 + exact[row.call].net_error ** 2
            yield f"net of {which}", gap
            if variance:
                yield f"squared gap over variance, {which}", gap * gap / variance


def _samples(board: Board, against: str) -> Findings:
    advice = advice_at(board, _a_position(board, against), deals=None)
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
    house = CONTREE if against in COLVER else Rules.load(rules)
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
