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
    seconds = median_seconds(timed, rounds=3)
    for job, cards in jobs.items():
        _show(f"{job}, against a call", seconds[job] / len(cards), seconds["calls"] / len(calls))


def _in_turn(job: str, run: Callable[[Sequence[str]], object], pythons: Sequence[Sequence[str]], rounds: int) -> None:
    ours, theirs = (partial(run, python) for python in pythons)
    _show(job, *median_seconds({"ours": ours, "theirs": theirs}, rounds).values())


def _ask(python: Sequence[str], **environment: str) -> None:
    words = "-m", "advisor", "ask", "12H", HAND, "--auction", _AUCTIONS["after three bids"]
    process_cost(*python, *words, **environment)


def _first_run(python: Sequence[str]) -> None:
    with tempfile.TemporaryDirectory() as empty:
        _ask(python, BLOT_CACHE_DIR=empty)


def _batch(threads: int, python: Sequence[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        options = "--random", str(_BATCH_HANDS), "--threads", str(threads), "--output", str(Path(folder, "batch.csv"))
        process_cost(*python, "-m", "advisor", "batch", *options)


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
        _in_turn("blot ask after three bids", _ask, pythons, rounds=15)
        _in_turn("The same with nothing compiled", _first_run, pythons, rounds=3)
    if "batch" in only:
        for threads in (1, 2):
            job = f"A batch of {_BATCH_HANDS} hands, --threads {threads}"
            _in_turn(job, partial(_batch, threads), pythons, rounds=3)


if __name__ == "__main__":
    main()
