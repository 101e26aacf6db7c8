"""Reads JSON Lines, and a JSON list of rows."""

import json
import math
from collections.abc import Callable, Iterator
from typing import Any

from advisor.errors import InputError
from advisor.language import _, printable, quoted
from advisor.sheets.headings import COLUMNS, column_name, column_names
from advisor.sheets.rows import Row, Sheet, cell_text, check_cells

_MAX_DEPTH = 100


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(f"{text} cannot be written as JSON again")
    return number


def _depth(value: Any, most: int) -> int:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return 1 + max((_depth(part, most - 1) for part in inner), default=0) if most else 1


def _named(cells: dict[str, Any]) -> dict[str, Any]:
    names = list(map(column_name, cells))
    for name in COLUMNS:
        if names.count(name) > 1:
            raise InputError(_("There are two columns named {name}. Rename one of them.", name=quoted(name)))
    return dict(zip(column_names(cells), cells.values(), strict=True))


def _row(number: int, line: str) -> Row:
    try:
        cells = json.loads(line, parse_constant=_finite, parse_float=_finite)
        given = {}
        if isinstance(cells, dict) and "line" in cells and isinstance(cells.get("input"), dict):
            # Our own output, fed back in.
            cells, given = cells["input"], {"turn": cells["turn"]} if "turn" in cells else {}
        if isinstance(cells, dict) and _depth(cells, _MAX_DEPTH) <= _MAX_DEPTH:
            return Row(number, _named(cells), given=given)
    except InputError as error:
        return Row(number, {"hand": line.strip()}, error.message)
    except (ValueError, RecursionError):
        pass
    return Row(number, {"hand": line.strip()}, _('This is no JSON object. Write each line as {{"hand": "JH 9H ..."}}.'))


def _sheet(rows: Callable[[], Iterator[Row]]) -> Sheet:
    size = 0
    columns = dict[str, None]()
    for row in rows():
        check_cells(row.line, map(cell_text, row.cells.values()))
        size += 1
        columns |= dict.fromkeys(row.cells)
    return Sheet(list(columns) or ["hand"], size, rows)


def read_json_lines(lines: Callable[[], Iterator[str]]) -> Sheet:
    def rows() -> Iterator[Row]:
        numbered = enumerate(lines(), 1)
        return (_row(number, line) for number, line in numbered if line.strip() and not line.lstrip().startswith("#"))

    return _sheet(rows)


def read_json_list(text: str) -> Sheet:
    """A row's line is its place in the list. An item may also be just a hand."""
    try:
        document = json.loads(text)
        items = document if isinstance(document, list) else [document]
        lines = [json.dumps(item if isinstance(item, dict) else {"hand": item}, ensure_ascii=False) for item in items]
    except (ValueError, RecursionError) as error:
        raise InputError(_("This is no JSON list of rows ({cause}). Mend it.", cause=printable(str(error)))) from None
    return read_json_lines(lambda: iter(lines))
