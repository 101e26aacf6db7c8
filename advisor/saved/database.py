"""The file of saved games: where it is, its tables, and a transaction on it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from platformdirs import user_data_path

from advisor.errors import InputError
from advisor.language import _, quoted

FORMAT = 1

_APPLICATION = int.from_bytes(b"Blot")
_WAIT_SECONDS = 10

_TABLES = (
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,  -- so that a deleted game's is never used again
        source TEXT NOT NULL,
        rules TEXT NOT NULL,
        silent INTEGER NOT NULL,
        started TEXT NOT NULL,
        updated TEXT NOT NULL,
        revision INTEGER NOT NULL,
        strength TEXT,  -- of the computer players
        key TEXT UNIQUE  -- of the form that began it
    )""",
    """CREATE TABLE moves (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        number INTEGER NOT NULL,
        step INTEGER NOT NULL,  -- moves that were entered together share one, and are taken back together
        move TEXT NOT NULL,
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID""",
    """CREATE TABLE logs (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        path BLOB NOT NULL,
        written TEXT NOT NULL DEFAULT '[]',  -- the rows that the log has been given
        run TEXT,  -- the program that has yet to add the rest
        size INTEGER,  -- how many rows the log had when one began to
        PRIMARY KEY (game, path)
    )""",
    """CREATE TABLE graded_games (
        game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
        revision INTEGER NOT NULL  -- at which all its finished deals had been graded
    )""",
    """CREATE TABLE graded_deals (
        game INTEGER NOT NULL,
        deal INTEGER NOT NULL,  -- from 1
        last_move INTEGER NOT NULL,  -- the one that finished it: taking that back deletes the grades
        PRIMARY KEY (game, deal),
        FOREIGN KEY (game, last_move) REFERENCES moves ON DELETE CASCADE
    ) WITHOUT ROWID""",
    """CREATE TABLE decisions (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        game INTEGER NOT NULL,
        deal INTEGER NOT NULL,
        turn INTEGER NOT NULL,
        kind TEXT NOT NULL,
        grade TEXT NOT NULL,
        cost REAL NOT NULL,
        in_match INTEGER NOT NULL,  -- if so the cost is in wins in 100, and otherwise in points
        tries INTEGER NOT NULL DEFAULT 0,  -- in practice
        answer TEXT,  -- at the latest try
        due TEXT,  -- when a mistake is next to be set, until it has been put right
        UNIQUE (game, deal, turn),
        FOREIGN KEY (game, deal) REFERENCES graded_deals ON DELETE CASCADE
    )""",
)


def data_folder() -> Path:
    return Path(os.environ.get("BLOT_DATA_DIR") or user_data_path("blot-advisor", appauthor=False)).absolute()


class Database:
    """Each transaction has a connection of its own, so threads and programs may share the file."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or data_folder()
        self.path = self.folder / "games.sqlite"
        self._is_checked = False

    def damaged(self) -> InputError:
        problem = _("{name} is damaged, or holds no saved games. It is left as it is.", name=quoted(self.path))
        hint = _("Move it away to start a new one.")
        return InputError(_("{problem} {hint}", problem=problem, hint=hint))

    @contextmanager
    def transaction(self, writing: bool = False) -> Iterator[sqlite3.Connection]:
        """All or nothing. Any failure is an `InputError`. Reading creates no file."""
        try:
            if writing:
                self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            is_empty = not writing and not (self.path.exists() and self.path.stat().st_size)
            with (
                closing(sqlite3.connect(":memory:" if is_empty else self.path, _WAIT_SECONDS)) as connection,
                connection,
            ):
                connection.execute("PRAGMA foreign_keys = ON")
                connection.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
                self._prepare(connection)
                yield connection
        except (OSError, sqlite3.OperationalError) as error:
            cause = getattr(error, "strerror", None) or error
            raise InputError(_("Cannot use {name}: {cause}.", name=quoted(self.path), cause=cause)) from None
        except sqlite3.DatabaseError:
            raise self.damaged() from None

    def _prepare(self, connection: sqlite3.Connection) -> None:
        def value(query: str) -> object:
            return connection.execute(query).fetchone()[0]

        if not value("SELECT count(*) FROM sqlite_master") and not value("PRAGMA user_version"):
            for statement in (*_TABLES, f"PRAGMA application_id = {_APPLICATION}", f"PRAGMA user_version = {FORMAT}"):
                connection.execute(statement)
        if value("PRAGMA application_id") != _APPLICATION:
            raise self.damaged()
        if value("PRAGMA user_version") != FORMAT:
            name = quoted(self.path)
            raise InputError(
                _("{name} is from a newer blot-advisor, and is left as it is. Upgrade this one.", name=name)
            )
        if not self._is_checked and value("PRAGMA quick_check(1)") != "ok":
            raise self.damaged()
        self._is_checked = True
