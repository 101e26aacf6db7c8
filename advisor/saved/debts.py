"""The deals that saved games still owe to a log, so that neither a crash nor a locked file keeps one out."""

import json
import os
import secrets
import sqlite3
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from advisor.errors import InputError
from advisor.files import locked
from advisor.logs.text import Row
from advisor.saved.database import Database


class Debt(NamedTuple):
    """What a log has had of one game."""

    game: int
    written: Sequence[Row] = ()
    size: int | None = None  # how many rows the log had when a run began to add the rest, if one did

    def unwritten(self, rows: Sequence[Row]) -> list[Row]:
        had = Counter(frozenset(row.items()) for row in self.written)
        new = []
        for row in rows:
            had[key := frozenset(row.items())] -= 1
            if had[key] < 0:
                new.append(row)
        return new


class Debts:
    """Those to one log. A run holds a lock while it lives, so that no other adds a deal which may yet be undone."""

    def __init__(self, database: Database, log: Path) -> None:
        self._database = database
        self._path = os.fsencode(log.resolve())
        self._run = secrets.token_hex(8)

    def _lock_of(self, run: str) -> Path:
        return self._database.folder / f"run-{run}"

    @contextmanager
    def running(self) -> Iterator[None]:
        with locked(self._lock_of(self._run), 0):
            yield

    def _has_ended(self, run: str) -> bool:
        try:
            with locked(self._lock_of(run), 0):
                return True
        except (InputError, OSError):
            return False

    def take_on(self, sql: sqlite3.Connection, game: int) -> None:
        """Make this run the one that is to add a game's deals."""
        query = "INSERT INTO logs (game, path, run) VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET run = excluded.run"
        sql.execute(query, (game, self._path, self._run))

    def of(self, game: int) -> Debt:
        with self._database.transaction() as sql:
            query = "SELECT written, size FROM logs WHERE game = ? AND path = ?"
            found = sql.execute(query, (game, self._path)).fetchone()
        return Debt(game, json.loads(found[0]), found[1]) if found else Debt(game)

    def left_by_others(self) -> list[Debt]:
        """Those of runs that have ended, the oldest first."""
        with self._database.transaction() as sql:
            query = "SELECT game, run FROM logs WHERE path = ? AND run != ? ORDER BY game"
            owed = sql.execute(query, (self._path, self._run)).fetchall()
        return [self.of(game) for game, run in owed if self._has_ended(run)]

    def begin(self, debts: Sequence[Debt], size: int) -> None:
        """Note how long the log is, so that rows which a crash leaves unrecorded can be found in it."""
        with self._database.transaction(writing=True) as sql:
            query = "UPDATE logs SET size = coalesce(size, ?) WHERE game = ? AND path = ?"
            sql.executemany(query, [(size, debt.game, self._path) for debt in debts])

    def settle(self, paid: Sequence[Debt]) -> None:
        with self._database.transaction(writing=True) as sql:
            query = "UPDATE logs SET written = ?, run = NULL, size = NULL WHERE game = ? AND path = ?"
            sql.executemany(query, [(json.dumps(debt.written), debt.game, self._path) for debt in paid])
