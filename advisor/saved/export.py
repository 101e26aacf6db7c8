"""Writes saved games as a log."""

import codecs
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path

from advisor.batch.plan import output_format_of
from advisor.batch.writers.formats import Columns, LineWriter, Writer, csv_line
from advisor.batch.writers.output import open_output
from advisor.logs.rows import DEAL_COLUMNS, game_rows
from advisor.saved.games import Games
from advisor.sheets.rows import Row
from kernels.forking import no_fork


def export_games(store: Games, names: Sequence[str], output: str | None, asked_format: str | None, force: bool) -> int:
    """Those games, or else all from the oldest. Returns how many deals were written."""
    path = None if output in (None, "-") else Path(str(output))
    chosen = output_format_of(asked_format, path)
    games = [store.open(name) for name in dict.fromkeys(names)] or sorted(store, key=lambda saved: saved.id)
    rows = [row for saved in games for row in game_rows(saved.game, saved.source)]
    columns = Columns((), DEAL_COLUMNS.names)
    inputs = [str(store.database.path)]
    opening = path and open_output(path, inputs, "force" if force else "refuse", None, only_whole=True)
    with opening or nullcontext(sys.stdout.buffer) as file:
        writer: Writer
        if chosen == "xlsx":
            with no_fork:
                from advisor.batch.writers.workbook import WorkbookWriter

            writer = WorkbookWriter(file, columns)
        elif chosen == "jsonl":
            writer = LineWriter(file, None)
        else:
            file.write(codecs.BOM_UTF8 * bool(path) + csv_line(columns.names))
            writer = LineWriter(file, columns)
        writer.write(Row(0, {}), [{name: row[name] for name in columns.names} for row in rows])
        writer.close()
    return len(rows)
