"""Writes docs/guide.md: `python -m benchmarks.study.guide_page`. It also times the guide against an answer."""

import statistics
import subprocess
import time
from pathlib import Path

import click

from advisor.bench.measure import HAND
from benchmarks.speed.targets import BLOT

PAGE = Path(__file__).parents[2] / "docs" / "guide.md"

_ORIGIN = (
    "\n`python -m benchmarks.study.guide_page` writes this page, and [Study](study.md#a-crib-sheet) explains it.\n"
)


def _timed(*arguments: str) -> tuple[float, bytes]:
    start = time.perf_counter()
    output = subprocess.check_output([*BLOT, *arguments, "--rules", "club", "--lang", "en"])
    return time.perf_counter() - start, output


@click.command(help=__doc__)
def main() -> None:
    _timed("guide", "--deals", "2")  # anything left to compile is no part of the time
    before = [_timed("advise", HAND)[0] for _round in range(4)][1:]
    seconds, page = _timed("guide", "--markdown")
    answer = statistics.median(before + [_timed("advise", HAND)[0] for _round in range(3)])
    PAGE.write_bytes(page.replace(b"\r\n", b"\n") + _ORIGIN.encode())
    click.echo(
        f"A guide against a default answer, whole process: {seconds / answer:.1f} ({seconds:.1f} s, {answer:.2f} s)"
    )


if __name__ == "__main__":
    main()
