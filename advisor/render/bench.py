"""A benchmark's report, as text or Markdown."""

from collections.abc import Iterator, Mapping
from typing import Any

from advisor.bench.baseline import Finding
from advisor.language import say
from advisor.render.columns import new_table
from advisor.render.terminal import console
from advisor.wording.spelling import CountText


def _table(report: Mapping[str, Any]) -> list[list[str]]:
    names = {"no_auction": say("Without the auction"), "auction": say("With the auction")}
    rows = [[say("A second"), say("Threads"), say("Deals"), say("Playouts"), say("Answers")]]
    for mode, by_threads in report["speeds"].items():
        for speed in by_threads.values():
            rates = [float(f"{speed[f'{kind}_per_second']:.3g}") for kind in ("deals", "playouts", "answers")]
            rows.append([names[mode], str(speed["threads"]), *(CountText(rate).translated() for rate in rates)])
    return rows


def _notes(report: Mapping[str, Any]) -> Iterator[str]:
    yield say("Signature: {signature}", signature=report["signature"])
    yield say("CPU: {name}, {vector_bits}-bit vectors, lanes: {lanes}", **report["cpu"])
    yield ", ".join(
        f"{name} {number}" for name, number in {"blot-advisor": report["version"], **report["versions"]}.items()
    )
    yield say("An answer here plays {deals} deals.", deals=report["answer_deals"])


def finding_line(finding: Finding) -> str:
    return say("ok: {text}", text=finding.text) if finding.passed else say("FAILED: {text}", text=finding.text)


def show_report(report: Mapping[str, Any]) -> None:
    headings, *rows = _table(report)
    table = new_table(*headings)
    screen = console()
    for row in rows:
        table.add_row(*row)
    for part in (table, "", *_notes(report)):
        screen.print(part)


def markdown_report(report: Mapping[str, Any], findings: list[Finding]) -> str:
    headings, *rows = _table(report)
    table = [f"| {' | '.join(row)} |" for row in (headings, ["---", *["---:"] * (len(headings) - 1)], *rows)]
    return "\n".join([*table, "", *(f"- {line}" for line in (*_notes(report), *map(finding_line, findings)))])
