"""Whether keeping a log takes time in proportion to its deals: `python -m benchmarks.speed.log`."""

import tempfile
from functools import partial
from pathlib import Path

import click

from advisor import Rules
from advisor.bench.measure import HAND
from advisor.game.auction import Auction
from advisor.live.deal_rows import DEAL_COLUMNS, DealRows
from advisor.live.log import Log
from advisor.live.session import Session
from advisor.live.state import State
from benchmarks.speed.timing import median_seconds

_FEW, _MANY = 100, 428


def _evening(deals: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        log, rows, session = Log(Path(folder, "log.csv"), DEAL_COLUMNS), DealRows(), Session(State(Auction(Rules())))
        for line in (HAND, "8S pass", "pass pass") * deals:
            session.take(line)
            log.keep(rows.of(session.state))


@click.command(help=__doc__)
def main() -> None:
    few, many = median_seconds({str(deals): partial(_evening, deals) for deals in (_FEW, _MANY)}, rounds=3).values()
    click.echo(f"{_MANY / _FEW:.1f} times the deals take {many / few:.1f} times as long, {many:.1f} s")


if __name__ == "__main__":
    main()
