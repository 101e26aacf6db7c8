"""Default answers beside those of a release: `python -m benchmarks.speed.release ITS_PYTHON`.

ITS_PYTHON is the interpreter of an environment that has that release. Both sides run in warm processes, in turn.
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import click

from benchmarks.speed.timing import median_seconds

# A question is the options of `advise`, or the words of a command.
_SERVE = """
import json, sys, advisor
from advisor.cli.commands import blot
for line in sys.stdin:
    question = json.loads(line)
    blot.main(question, standalone_mode=False) if isinstance(question, list) else advisor.advise(**question)
    print(flush=True)
"""

_HANDS = ["AT.AJ97.K.8", "AT.98.A7.Q8", "JT8.A9.K.Q7", "87.Q7.Q8.K7", "KQ7.T.AJ9.A", "9.K87.T9.J9"]
_AUCTIONS = {
    "an opening": "",
    "after three bids": "8S 9D 10S",
    "after seven calls": "8S 9H 10S pass 11D 12H pass",
    "after seven plainer calls": "8S 9H 10S 11H 12S 13H pass",
}
_BATCH_HANDS, _PLAYOUT_DEALS = 96, 200_000


def _server(*command: str) -> Callable[[Sequence[object]], None]:
    pipe, checkout = subprocess.PIPE, Path(__file__).parents[2]
    process = subprocess.Popen(
        [*command, "-c", _SERVE], stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, text=True, cwd=checkout
    )

    def run(questions: Sequence[object]) -> None:
        assert process.stdin
        assert process.stdout
        for question in questions:
            print(json.dumps(question), file=process.stdin, flush=True)
            if not process.stdout.readline():
                raise click.ClickException(f"{command[0]} gave no answer")

    return run


@click.command(help=__doc__)
@click.argument("its_python")
def main(its_python: str) -> None:
    ours, theirs = _server(sys.executable), _server(its_python, "-I")  # isolated, so that it imports its own

    def compare(job: str, questions: Sequence[object], answers: int) -> None:
        seconds = median_seconds({"ours": partial(ours, questions), "theirs": partial(theirs, questions)}, rounds=5)
        ratio = seconds["ours"] / seconds["theirs"]
        click.echo(f"{job:<26}{seconds['ours'] / answers:6.3f} s, {ratio:.2f} of the release's time")

    for job, auction in _AUCTIONS.items():
        compare(job, [{"hand": hand, "auction": auction} for hand in _HANDS], len(_HANDS))
    playouts = {"no_auction": True, "deals": _PLAYOUT_DEALS, "threads": 1}
    compare("playouts, on one core", [playouts | {"hand": hand} for hand in _HANDS], len(_HANDS))
    with tempfile.TemporaryDirectory() as folder:
        batch = ["batch", "--random", str(_BATCH_HANDS), "--output", str(Path(folder, "batch.csv")), "--force"]
        compare("a hand of a batch", [batch], _BATCH_HANDS)


if __name__ == "__main__":
    main()
