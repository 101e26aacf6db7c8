"""The exact solver's speed on one core, beside Colver's and in endings: `python -m benchmarks.speed.solver`."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

import click
import numpy as np

from advisor.analysis.encoding import game_of
from advisor.game.cards import SUITS, Card, Hand
from advisor.game.scoring import CAPOT_BONUS, CARD_POINTS
from advisor.game.seats import SEATS
from benchmarks.arena.cards.trials import CLUB, Trial, trials
from benchmarks.arena.outside.colver_players import new_env
from benchmarks.reference.open_deal import OpenDeal
from kernels.simd.arrays import Sums
from kernels.solver.layouts import Strain

_DUTIES = game_of(CLUB).duties
_COLVER_CARDS = [Card(rank, suit) for suit in SUITS for rank in ("7", "8", "9", "J", "Q", "K", "10", "A")]
_LAYOUTS = 1000
_TRICKS_LEFT = 5


@contextmanager
def _timed(seconds: Counter[str], name: str) -> Iterator[None]:
    """By the processor's time, which other work on the machine hardly changes."""
    start = time.thread_time()
    yield
    seconds[name] += time.thread_time() - start  # type: ignore[assignment]


def _values(deal: OpenDeal, layouts: Sums) -> Sums:
    """By layout, the value of each legal card. It starts with an empty table."""
    strain = Strain(int(deal.trump), _DUTIES)
    board = strain.board(deal.declarers, [card.bit for card in deal.cards])
    return strain.card_values(strain.solver(board), board, layouts, [card.bit for card in deal.legal()])


def _lead_values(trial: Trial) -> dict[Card, int]:
    deal = trial.opened()
    (values,) = _values(deal, np.array([[hand.bits for hand in trial.deal.hands]]))
    return dict(zip(deal.legal(), values.tolist(), strict=True))


def _as_colver_scores(value: int, declarers: int) -> int:
    """Colver gives the points of seats 0 and 2, and takes nothing off for the other side's capot."""
    return min(max(CARD_POINTS - value if declarers else value, 0), CARD_POINTS + CAPOT_BONUS)


def _beside_colver(deals: int, seed: int) -> None:
    seconds: Counter[str] = Counter()
    for trial in trials(deals, seed, no_trump=False):
        env = new_env(trial.deal.hands, trial.contract)
        with _timed(seconds, "colver"):
            scores = env.solve_scores()["scores"]
        theirs = {_COLVER_CARDS[number]: score for number, score in scores}
        with _timed(seconds, "ours"):
            values = _lead_values(trial)
        ours = {card: _as_colver_scores(value, trial.contract.side) for card, value in values.items()}
        if ours != theirs:
            raise click.ClickException(f"We find {ours} and Colver finds {theirs} in {trial.opened()}")
    click.echo(f"Every lead of {deals:,} deals has the same value in both.")
    click.echo(f"Colver's solve_scores  {1e3 * seconds['colver'] / deals:6.1f} ms a deal")
    ratio = seconds["colver"] / seconds["ours"]
    click.echo(f"Ours                   {1e3 * seconds['ours'] / deals:6.1f} ms a deal, {ratio:.2f} times as fast")


def _ending(trial: Trial) -> OpenDeal:
    """After perfect play up to the tricks that are timed."""
    deal = trial.opened()
    strain = Strain(int(deal.trump), _DUTIES)
    board = strain.board(deal.declarers, [])
    line = strain.best_line(strain.solver(board), board, [hand.bits for hand in trial.deal.hands])
    for card in line[: -SEATS * _TRICKS_LEFT]:
        deal.play(*Hand(card))
    return deal


def _layouts(deal: OpenDeal, random: Random) -> Sums:
    """The leader keeps their hand, and the other cards are dealt afresh."""
    hidden = [card for seat, hand in enumerate(deal.hands) if seat != deal.turn for card in hand]
    layouts = []
    for _layout in range(_LAYOUTS):
        random.shuffle(hidden)
        hands = [hidden[other :: SEATS - 1] for other in range(SEATS - 1)]
        hands.insert(deal.turn, deal.hands[deal.turn])
        layouts.append([Hand.of(hand).bits for hand in hands])
    return np.array(layouts)


def _in_endings(endings: int, seed: int) -> None:
    seconds: Counter[str] = Counter()
    for name, no_trump in (("suits", False), ("no-trump", True)):
        for trial in trials(endings, seed, no_trump):
            deal = _ending(trial)
            layouts = _layouts(deal, Random(trial.seed))
            with _timed(seconds, name):
                _values(deal, layouts)
        each = 1e6 * seconds[name] / endings / _LAYOUTS
        click.echo(f"Every lead with {_TRICKS_LEFT} tricks left, in {name:8}  {each:6.1f} µs a layout")


@click.command(help=__doc__)
@click.option("--deals", type=click.IntRange(1), default=1000, show_default=True, help="Whole deals to solve.")
@click.option("--endings", type=click.IntRange(1), default=20, show_default=True, help="In suits, and in no-trump.")
@click.option("--seed", default=0, show_default=True)
def main(deals: int, endings: int, seed: int) -> None:
    _lead_values(next(trials(1, seed, no_trump=False)))  # compiles
    _beside_colver(deals, seed)
    _in_endings(endings, seed)


if __name__ == "__main__":
    main()
