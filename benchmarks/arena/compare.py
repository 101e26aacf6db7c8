"""One run of an arena less another, deal by deal: `python -m benchmarks.arena.compare NEW.json OLD.json`.

The files come from `--save`. Both runs must have met the same opponent on the same deals, so that most of the luck
cancels. If one run is longer, only the deals that they share count.
"""

import json
from typing import Any, TextIO

import click

from benchmarks.arena.margins import Reporter, reporter_options

# The other terms decide the deals, or what a margin means.
_MAY_DIFFER = {"player", "learn", "deals", "margins"}


def _read(file: TextIO) -> dict[str, Any]:
    try:
        run = json.load(file)
    except ValueError:
        run = None
    if not (isinstance(run, dict) and {"player", "margins"} <= run.keys()):
        raise click.UsageError(f"{file.name} is not a finished run from an arena's --save.")
    return run


@click.command(help=__doc__)
@click.argument("new_file", metavar="NEW", type=click.File())
@click.argument("old_file", metavar="OLD", type=click.File())
@reporter_options
def main(new_file: TextIO, old_file: TextIO, reporter: Reporter) -> None:
    new = _read(new_file)
    old = _read(old_file)
    for name in sorted((new.keys() | old.keys()) - _MAY_DIFFER):
        if new.get(name) != old.get(name):
            raise click.UsageError(f"The runs cannot be paired: {name} is {new.get(name)} and {old.get(name)}.")
    differences = [ours - theirs for ours, theirs in zip(new["margins"], old["margins"], strict=False)]
    shared = {name: value for name, value in new.items() if name not in _MAY_DIFFER}
    reporter.report({"player": new["player"], "less": old["player"], **shared, "deals": len(differences)}, differences)


if __name__ == "__main__":
    main()
