"""Our speed beside that of a release: `python -m benchmarks.speed.release ITS_PYTHON`.

ITS_PYTHON is the interpreter of an environment that has that release. The two take turns at each job.
"""

import json
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

import click

import advisor
from advisor import Rules, Table
from advisor.analysis.practice import card_turns, turns
from advisor.bench.measure import HAND
from advisor.game.seats import SEATS
from benchmarks.arena.outside.release import question_about
from benchmarks.speed.timing import median_seconds, process_cost

Questions = Sequence[Mapping[str, object]]

_SERVE = """
import json, sys, advisor
for line in sys.stdin:
    question = json.loads(line)
    (advisor.play if "played" in question else advisor.advise)(**question)
    print(flush=True)
"""

_HANDS = ["AT.AJ97.K.8", "AT.98.A7.Q8", "JT8.A9.K.Q7", "87.Q7.Q8.K7", "KQ7.T.AJ9.A", "9.K87.T9.J9"]
_AUCTIONS = {
    "an opening": "",
    "after three bids": "8S 9D 10S",
    "after seven calls": "8S 9H 10S pass 11D 12H pass",
}
_PLAYOUT_DEALS = 200_000
_BATCH_HANDS = 200
_DEALS_OF_CARDS = 16
_JOBS = ("answers", "cards", "commands", "batch")


def _server(*python: str) -> Callable[[Questions], None]:
    pipe = subprocess.PIPE
    process = subprocess.Popen([*python, "-c", _SERVE], stdin=pipe, stdout=pipe, text=True)

    def run(questions: Questions) -> None:
        assert process.stdin
        assert process.stdout
        for question in questions:
            print(json.dumps(question), file=process.stdin, flush=True)
            if not process.stdout.readline():
                raise click.ClickException(f"{python[0]} gave no answer")

    return run


def _show(job: str, ours: float, theirs: float) -> None:
    click.echo(f"{job:<40}{ours:7.3f} s against {theirs:7.3f}: {ours / theirs:.2f} of the time")


def _answers(ours: Callable[[Questions], None], theirs: Callable[[Questions], None]) -> None:
    jobs: dict[str, dict[str, object]] = {name: {"auction": auction} for name, auction in _AUCTIONS.items()}
    jobs["playouts, on one thread"] = {"no_auction": True, "deals": _PLAYOUT_DEALS, "threads": 1}
    for job, options in jobs.items():
        questions = [options | {"hand": hand} for hand in _HANDS]
        seconds = median_seconds({"ours": partial(ours, questions), "theirs": partial(theirs, questions)}, rounds=5)
        _show(f"Warm, {job}", seconds["ours"] / len(_HANDS), seconds["theirs"] / len(_HANDS))


def _cards(ours: Callable[[Questions], None], theirs: Callable[[Questions], None]) -> None:
    """Our cards against the release's calls, for one seat of deals that the model bids and plays."""
    calls: list[Mapping[str, object]] = []
    by_trick = defaultdict[int, list[Mapping[str, object]]](list)
    for seed, hand in enumerate(advisor.random_hands(_DEALS_OF_CARDS, seed=1)):
        deal = hand, seed % SEATS, Rules(), Table(), seed
        calls += [question_about(turn.deal.view()) for turn in turns(*deal)]
        for view in (turn.deal.view() for turn in card_turns(*deal)):
            by_trick[len(view.played) // SEATS + 1].append(question_about(view))
    jobs = {f"A card in trick {trick}": by_trick[trick] for trick in sorted(by_trick)}
    timed = {job: partial(ours, cards) for job, cards in jobs.items()} | {"calls": partial(theirs, calls)}
    seconds = median_seconds(timed, rounds=1)
    for job, cards in jobs.items():
        _show(f"{job}, against a call", seconds[job] / len(cards), seconds["calls"] / len(calls))


def _commands(pythons: Sequence[Sequence[str]]) -> None:
    words = "-m", "advisor", "ask", "12H", HAND, "--auction", _AUCTIONS["after three bids"]
    ours, theirs = (partial(process_cost, *python, *words) for python in pythons)
    _show("blot ask after three bids", *median_seconds({"ours": ours, "theirs": theirs}, rounds=9).values())

    def first_run(python: Sequence[str]) -> float:
        with tempfile.TemporaryDirectory() as empty:
            return process_cost(*python, *words, BLOT_CACHE_DIR=empty).seconds

    _show("The same with nothing compiled", *map(first_run, pythons))


def _batch(pythons: Sequence[Sequence[str]]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        words = "-m", "advisor", "batch", "--output", str(Path(folder, "batch.csv")), "--force", "--random"
        for python in pythons:
            process_cost(*python, *words, "1")  # compiles, if need be
        for threads in ("1", "2"):
            costs = (process_cost(*python, *words, str(_BATCH_HANDS), "--threads", threads) for python in pythons)
            _show(f"A batch of {_BATCH_HANDS} hands, --threads {threads}", *(cost.seconds for cost in costs))


@click.command(help=__doc__)
@click.argument("its_python")
@click.option("--only", type=click.Choice(_JOBS), multiple=True, default=_JOBS)
def main(its_python: str, only: tuple[str, ...]) -> None:
    pythons = [sys.executable], [its_python, "-I"]  # isolated, so that it imports its own `advisor`
    servers = [_server(*python) for python in pythons]
    if "answers" in only:
        _answers(*servers)
    if "cards" in only:
        _cards(*servers)
    if "commands" in only:
        _commands(pythons)
    if "batch" in only:
        _batch(pythons)


if __name__ == "__main__":
    main()
