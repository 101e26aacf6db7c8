"""Default answers beside those of a release: `python -m benchmarks.speed.release ITS_PYTHON`.

ITS_PYTHON is the interpreter of an environment that has that release. Both sides run in warm processes, in turn.
"""

import json
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

from benchmarks.speed.timing import median_seconds

_SERVE = """
import json, sys, advisor
for line in sys.stdin:
    hands, options = json.loads(line)
    list(advisor.advise_many(hands, **options)) if len(hands) > 1 else advisor.advise(*hands, **options)
    print(flush=True)
"""

_HANDS = ["AT.AJ97.K.8", "AT.98.A7.Q8", "JT8.A9.K.Q7", "87.Q7.Q8.K7", "KQ7.T.AJ9.A", "9.K87.T9.J9"]
_SEVEN_CALLS = "8S 9H 10S pass 11D 12H pass"

# A batch is answered as `blot batch` answers it by default.
_JOBS: dict[str, list[tuple[list[str], dict[str, object]]]] = {
    "an opening": [([hand], {}) for hand in _HANDS],
    "after three bids": [([hand], {"auction": "8S 9D 10S"}) for hand in _HANDS],
    "after seven calls": [([hand], {"auction": _SEVEN_CALLS}) for hand in _HANDS],
    "a hand of a batch": [(_HANDS * 4, {"deals": 20_000, "error": 0.4})],
}


def _server(*command: str) -> Callable[[str], None]:
    pipe = subprocess.PIPE
    process = subprocess.Popen(
        [*command, "-c", _SERVE], stdin=pipe, stdout=pipe, text=True, cwd=Path(__file__).parents[2]
    )

    def run(job: str) -> None:
        assert process.stdin
        assert process.stdout
        for question in _JOBS[job]:
            print(json.dumps(question), file=process.stdin, flush=True)
            if not process.stdout.readline():
                raise click.ClickException(f"{command[0]} gave no answer")

    return run


@click.command(help=__doc__)
@click.argument("its_python")
def main(its_python: str) -> None:
    ours, theirs = _server(sys.executable), _server(its_python, "-I")  # isolated, so that it imports its own
    for job, questions in _JOBS.items():
        seconds = median_seconds({"ours": partial(ours, job), "theirs": partial(theirs, job)}, rounds=3)
        each = seconds["ours"] / sum(len(hands) for hands, _options in questions)
        click.echo(f"{job:<20}{each:6.3f} s, {seconds['ours'] / seconds['theirs']:.2f} of the release's time")


if __name__ == "__main__":
    main()
