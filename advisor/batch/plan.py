"""The options of a batch, checked before any row is read."""

import os
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, Self

from advisor.api import Options
from advisor.batch.random_hands import MAX_RANDOM, read_where
from advisor.errors import InputError, wrong_value
from advisor.game.conditions import Description
from advisor.game.rules import Rules
from advisor.game.seats import OTHERS, SEATS
from advisor.game.table import Table
from advisor.language import _
from advisor.notation import parse_auction
from advisor.notation.facts import parse_facts
from advisor.numbers import whole_number
from advisor.question.reading import check_no_auction, read_match_score
from advisor.question.sampling import Sampling
from advisor.sheets.columns import read_columns

BY = ("hand", "call", "card", "strain", "contract")
FORMATS = ("csv", "jsonl", "xlsx")

_EXTENSIONS = {".csv": "csv", ".txt": "csv", "": "csv", ".jsonl": "jsonl", ".ndjson": "jsonl", ".xlsx": "xlsx"}


@dataclass(frozen=True)
class Plan:
    source: str | int  # a path, "-", or a number of random hands
    sheet: str | None
    inputs: Sequence[str]  # the files that must never be written
    output: Path | None
    format: str  # one of FORMATS, or "table" on a terminal
    by: str
    existing: Literal["refuse", "force", "resume"]
    scheduler: str | None
    sampling: Sampling
    options: Mapping[str, Any]  # of `advise`, for every row
    where: Description | None = None  # what the random hands are like
    features: bool = False
    columns: Mapping[str, str] | None = None  # what is where in the file
    silent: bool = False

    @property
    def rules(self) -> Rules:
        return Rules.load(self.options["rules"])

    @property
    def can_resume(self) -> bool:
        is_repeatable = isinstance(self.source, int) or (self.source != "-" and os.path.isfile(self.source))
        return bool(self.output) and self.format != "xlsx" and is_repeatable

    @classmethod
    def read(
        cls,
        options: Options,
        *,
        file: str | None = None,
        sheet: str | None = None,
        columns: str | None = None,
        random: int | str | None = None,
        output: str | None = None,
        output_format: str | None = None,
        by: str | None = None,
        force: bool = False,
        resume: bool = False,
        scheduler: str | None = None,
        where: str | None = None,
        features: bool = False,
        silent: bool = False,
    ) -> Self:
        """`options` are those of `advise`, and hold for every row."""
        if (file is None) == (random is None):
            raise InputError(_('Give either a file of hands ("-" is standard input) or --random N.'))
        if sheet is not None and file is None:
            raise InputError(_("Only a workbook has sheets. Leave out --sheet."))
        if columns is not None and file is None:
            raise InputError(_("Random hands have no columns. Leave out --columns."))
        if where is not None and random is None:
            raise InputError(_("--where describes random hands. Give --random N, or leave it out."))
        if force and resume:
            raise InputError(_("--force starts again and --resume goes on. Leave one of them out."))
        sampling = row_sampling(options)
        path = None if output is None or output == "-" else Path(output)
        inputs = [file, *(options.get(name) or os.environ.get(f"BLOT_{name.upper()}") for name in ("rules", "table"))]
        plan = cls(
            source=file or whole_number("random", random, 1, MAX_RANDOM),
            sheet=sheet,
            inputs=[os.fspath(name) for name in inputs if name and isinstance(name, str | os.PathLike)],
            output=path,
            format=output_format_of(output_format, path),
            by=_one_of("by", by or "hand", BY),
            existing="force" if force else "resume" if resume else "refuse",
            scheduler=scheduler,
            sampling=sampling,
            options=row_options(options, sampling),
            where=read_where(where),
            features=features,
            silent=silent,
            columns=read_columns(columns),
        )
        if resume and not plan.can_resume:
            raise InputError(
                _("--resume needs a CSV or JSON Lines file as -o, and a file to read, not standard input.")
            )
        return plan


def _one_of(name: str, value: str, allowed: Sequence[str]) -> str:
    if value.lower() not in allowed:
        raise wrong_value(name, value, _("{a} or {b}", a=", ".join(allowed[:-1]), b=allowed[-1]))
    return value.lower()


def output_format_of(asked: str | None, output: Path | None) -> str:
    if asked is not None:
        if _one_of("format", asked, FORMATS) == "xlsx" and not output and sys.stdout.isatty():
            raise InputError(_("A workbook cannot be shown on a terminal. Name a file with -o."))
        return asked.lower()
    if output is None:
        return "table" if sys.stdout.isatty() else "csv"
    if output.suffix.lower() not in _EXTENSIONS:
        raise wrong_value("-o", output, _("a name that ends in .csv, .jsonl or .xlsx, or give --format"))
    return _EXTENSIONS[output.suffix.lower()]


def row_sampling(options: Options) -> Sampling:
    return Sampling.read(**{name: options.get(name) for name in ("deals", "error", "seed", "threads")}, quick=True)


def row_options(options: Options, sampling: Sampling) -> dict[str, Any]:
    """A bad option is the command's fault, not that of each row."""
    rules = Rules.load(options.get("rules"))
    seat = options.get("seat")
    auction = options.get("auction")
    match_score = options.get("match_score")
    if no_auction := options.get("no_auction", False):
        check_no_auction(auction, match_score)
    if seat is not None:
        whole_number("seat", seat, 1, SEATS)
    parse_auction(auction or "", rules)
    read_match_score(match_score, rules)
    known = {other: options.get(other) for other in OTHERS}
    for described in known.values():
        parse_facts(described or "")
    return {
        "seat": seat,
        "auction": auction,
        "no_auction": no_auction,
        "match_score": match_score,
        **known,
        "rules": rules,
        "table": Table.load(options.get("table")),
        "bluffs": bool(options.get("bluffs")),
        **sampling.options(),
    }
