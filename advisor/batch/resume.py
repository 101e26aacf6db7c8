"""Finds where a broken run stopped, from its output alone."""

import csv
import json
from collections.abc import Iterator
from itertools import chain, islice
from typing import BinaryIO

from advisor.batch.analyse import Job, record_count
from advisor.batch.records import Record
from advisor.batch.summary import Summary
from advisor.batch.writers.formats import Columns
from advisor.sheets.rows import Row


def _stored_records(file: BinaryIO, columns: Columns | None) -> Iterator[Record]:
    """Every record up to the first that is cut short or damaged."""
    text = b""
    while (line := file.readline()).endswith(b"\n"):
        text += line
        if columns and text.count(b'"') % 2:
            continue  # a line break inside a cell
        try:
            if columns:
                yield dict(zip(columns.names, next(csv.reader([text.decode()])), strict=True))
            else:
                yield dict(json.loads(text))
        except (ValueError, TypeError, csv.Error):
            return
        text = b""


def skip_finished(
    file: BinaryIO, columns: Columns | None, job: Job, rows: Iterator[Row], summary: Summary
) -> Iterator[Row]:
    """Count the rows whose records follow in `file`, cut off any part of a row, and return the rows still to do."""
    stored = _stored_records(file, columns)
    end = file.tell()
    unfinished = []
    for row in rows:
        records = list(islice(stored, 1))
        count = record_count(job, row, records[0]) if records else 1
        records += islice(stored, count - 1)
        if len(records) < count:
            unfinished.append(row)
            break
        summary.add(row, records)
        end = file.tell()
    file.seek(end)
    file.truncate()
    return chain(unfinished, rows)
