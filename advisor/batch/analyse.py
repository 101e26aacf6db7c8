"""The answers for a row. These functions are pure, so a thread or a worker may run one twice."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from advisor import api
from advisor.answer.advice import Advice
from advisor.batch.records import Record, documents, failure, table_records
from advisor.batch.rows import COLUMNS, Row
from advisor.errors import InputError
from advisor.language import _, quoted
from advisor.notation import parse_auction

_TIME = re.compile(r"\s*(\d+):(\d\d)(?::00)?\s*([AP]M)?\s*", re.IGNORECASE)
_ONCE_A_TIME = re.compile(r"\s*(\d+[.,]\d{3,}|\d+:\d\d:\d\d.*|\d+[-./]\d+[-./]\d+.*)\s*")


@dataclass(frozen=True)
class Job:
    by: str
    as_documents: bool  # for JSON Lines; or else as a table's rows
    options: Mapping[str, Any]  # of `advise`


def _match_score(cell: object) -> object:
    """A spreadsheet takes 12:30 for a time of day, and saves it as 12:30:00 or 12:30 PM."""
    if not isinstance(cell, str) or len(cell) > 40:
        return cell
    if time := _TIME.fullmatch(cell):
        hours = int(time[1]) % 12 + 12 * (time[3].upper() == "PM") if time[3] else int(time[1])
        return hours, int(time[2])
    if _ONCE_A_TIME.fullmatch(cell):
        raise InputError(
            _(
                "A spreadsheet has turned the match score into a time or date, {cell}. Retype it in a text cell.",
                cell=quoted(cell),
            )
        )
    return cell


def question_in(cells: Mapping[str, Any], options: Mapping[str, Any]) -> tuple[object, object, dict[str, Any]]:
    """The hand, the call or None, and the options with each filled cell in place of its namesake."""
    filled = {name: cells[name] for name in COLUMNS if cells.get(name) is not None and str(cells[name]).strip()}
    if "hand" not in filled:
        raise InputError(_('The "hand" is empty. Fill it in.'))
    if "match_score" in filled:
        filled["match_score"] = _match_score(filled["match_score"])
    return filled.pop("hand"), filled.pop("call", None), {**options, **filled, "threads": 1}


def answer(cells: Mapping[str, Any], options: Mapping[str, Any]) -> Advice:
    hand, call, given = question_in(cells, options)
    return api.advise(hand, **given) if call is None else api.ask(call, hand, **given)


def _records(job: Job, row: Row) -> list[Record]:
    try:
        if row.problem:
            raise InputError(row.problem)
        if job.by == "call":
            hand, _call, given = question_in(row.cells, job.options)
            answers = api.review(hand, **given)
        else:
            answers = [answer(row.cells, job.options)]
    except InputError as error:
        return [failure(row, error, job.as_documents)]
    return documents(row, answers, job.by) if job.as_documents else table_records(answers, job.by)


def analyse(job: Job, rows: Sequence[Row]) -> list[tuple[Row, list[Record]]]:
    return [(row, _records(job, row)) for row in rows]


def record_count(job: Job, row: Row, first: Record) -> int:
    """How many records a row has, given its first."""
    rules = job.options["rules"]
    if first.get("problem"):
        return 1
    if job.by == "call":
        calls = parse_auction(question_in(row.cells, job.options)[2]["auction"], rules).calls
        return len(calls[int(first["turn"]) - 1 :: 4])
    return 1 if job.as_documents else {"hand": 1, "strain": len(rules.strains), "contract": len(rules.bids)}[job.by]
