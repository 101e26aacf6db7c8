"""The options of a batch, checked before any row is read."""

import os
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, Self

from advisor.errors import InputError, wrong_value
from advisor.game.auction import SEATS
from advisor.game.rules import Rules
from advisor.language import _
from advisor.notation import parse_auction, parse_cards
from advisor.numbers import whole_number
from advisor.question.sampling import Sampling
from advisor.question.situation import OTHERS, check_no_auction, read_match_score

BY = ("hand", "call", "strain", "contract")
FORMATS = ("csv", "jsonl", "xlsx")
DEFAULT_DEALS, DEFAULT_ERROR = 20_000, 0.4
MAX_RANDOM = 1_000_000_000

_EXTENSIONS = {".csv": "csv", ".txt": "csv", "": "csv", ".jsonl": "jsonl", ".ndjson": "jsonl", ".xlsx": "xlsx"}


@dataclass(frozen=True)
class Plan:
    source: str | int  # a path, "-", or a number of random hands
    inputs: Sequence[str]  # the files that must never be written
    output: Path | None
    format: str  # one of FORMATS, or "table" on a terminal
    by: str
    existing: Literal["refuse", "force", "resume"]
    scheduler: str | None
    sampling: Sampling
    options: Mapping[str, Any]  # of `advise`, for every row

    @property
    def rules(self) -> Rules:
        return Rules.load(self.options["rules"])

    @property
    def can_resume(self) -> bool:
        is_repeatable = isinstance(self.source, int) or (self.source != "-" and os.path.isfile(self.source))
        return bool(self.output) and self.format != "xlsx" and is_repeatable

    @classmethod
    def read(cls, given: Mapping[str, Any]) -> Self:
        if (given["file"] is None) == (given["random"] is None):
            raise InputError(_('Give either a file of hands ("-" is standard input) or --random N.'))
        if given["force"] and given["resume"]:
            raise InputError(_("--force starts again and --resume goes on. Leave one of them out."))
        deals, error = given["deals"], given["error"]
        if deals is None and error is None:
            deals, error = DEFAULT_DEALS, DEFAULT_ERROR
        sampling = Sampling.read(deals, error, given["seed"], given["threads"])
        output = None if given["output"] in (None, "-") else Path(given["output"])
        plan = cls(
            source=given["file"] or whole_number("random", given["random"], 1, MAX_RANDOM),
            inputs=list(filter(None, [given["file"], given["rules"] or os.environ.get("BLOT_RULES")])),
            output=output,
            format=_format(given["output_format"], output),
            by=_one_of("by", given["by"] or "hand", BY),
            existing="force" if given["force"] else "resume" if given["resume"] else "refuse",
            scheduler=given["scheduler"],
            sampling=sampling,
            options=_row_options(given) | {"deals": sampling.deals, "error": sampling.error, "seed": sampling.seed},
        )
        if given["resume"] and not plan.can_resume:
            raise InputError(
                _("--resume needs a CSV or JSON Lines file as -o, and a file to read, not standard input.")
            )
        return plan


def _one_of(name: str, value: str, allowed: Sequence[str]) -> str:
    if value.lower() not in allowed:
        raise wrong_value(name, value, _("{a} or {b}", a=", ".join(allowed[:-1]), b=allowed[-1]))
    return value.lower()


def _format(asked: str | None, output: Path | None) -> str:
    if asked is not None:
        if _one_of("format", asked, FORMATS) == "xlsx" and not output and sys.stdout.isatty():
            raise InputError(_("A workbook cannot be shown on a terminal. Name a file with -o."))
        return asked.lower()
    if output is None:
        return "table" if sys.stdout.isatty() else "csv"
    if output.suffix.lower() not in _EXTENSIONS:
        raise wrong_value("-o", output, _("a name that ends in .csv, .jsonl or .xlsx, or give --format"))
    return _EXTENSIONS[output.suffix.lower()]


def _row_options(given: Mapping[str, Any]) -> dict[str, Any]:
    """A bad option is the command's fault, not that of each row."""
    rules = Rules.load(given["rules"])
    if given["no_auction"]:
        check_no_auction(given["auction"], given["match_score"])
    if given["seat"] is not None:
        whole_number("seat", given["seat"], 1, SEATS)
    parse_auction(given["auction"] or "", rules)
    read_match_score(given["match_score"], rules)
    for other in OTHERS:
        parse_cards(given[other] or "")
    return {name: given[name] for name in ("seat", "auction", "no_auction", "match_score", *OTHERS)} | {"rules": rules}
