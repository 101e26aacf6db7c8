"""Saves a game move by move, and opens it again."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from itertools import groupby
from typing import Any

from advisor.errors import InputError
from advisor.game.game import Game
from advisor.game.rules import Rules
from advisor.language import _, quoted
from advisor.saved.database import Database
from advisor.saved.moves import move_text, read_move

_LARGEST_ID = 2**63 - 1


class ChangedElsewhere(Exception):
    """Another program has changed or deleted the game since it was opened."""


@dataclass(frozen=True)
class SavedGame:
    id: int
    source: str  # who the others were, as in a log
    started: datetime
    updated: datetime
    revision: int
    game: Game
    steps: tuple[int, ...]  # the count of moves after each time that some were entered
    strength: str | None = None  # of the computer players

    def to_dict(self) -> dict[str, Any]:
        game = self.game
        return {
            "id": self.id,
            "started": self.started.isoformat(timespec="seconds"),
            "updated": self.updated.isoformat(timespec="seconds"),
            "source": self.source,
            "rules": game.rules.to_dict(),
            "deals": len(game.deals),
            "match_score": list(game.score) if game.score else None,
            "finished": game.won is not None,
            "won": game.won,
        }


class Games:
    """Every method raises `InputError` if the file cannot be used."""

    def __init__(self, database: Database | None = None) -> None:
        self.database = database or Database()

    def ids(self) -> list[int]:
        """The newest first."""
        with self.database.transaction() as sql:
            return [number for (number,) in sql.execute("SELECT id FROM games ORDER BY updated DESC, id DESC")]

    def __iter__(self) -> Iterator[SavedGame]:
        """The newest first. One that is deleted meanwhile is left out."""
        return (saved for number in self.ids() if (saved := self.find(number)))

    def revision(self, number: int) -> int | None:
        with self.database.transaction() as sql:
            found = sql.execute("SELECT revision FROM games WHERE id = ?", [number]).fetchone()
        return found[0] if found else None

    def open(self, name: object) -> SavedGame:
        text = str(name).strip()
        saved = self.find(int(text)) if text.isdecimal() and len(text) < len(str(_LARGEST_ID)) else None
        if saved is None:
            raise InputError(_('There is no saved game {name}. "blot games" lists them.', name=quoted(name)))
        return saved

    def find(self, number: int) -> SavedGame | None:
        with self.database.transaction() as sql:
            query = "SELECT source, rules, silent, started, updated, revision, strength FROM games WHERE id = ?"
            found = sql.execute(query, [number]).fetchone()
            rows = sql.execute("SELECT step, move FROM moves WHERE game = ? ORDER BY number", [number]).fetchall()
        if found is None:
            return None
        source, rules_line, silent, started, updated, revision, strength = found
        try:
            rules = Rules.from_line(rules_line)
            game = Game.of((read_move(move, rules) for _step, move in rows), rules, bool(silent))
            times = datetime.fromisoformat(started), datetime.fromisoformat(updated)
        except (ValueError, LookupError, TypeError):
            raise self.database.damaged() from None
        steps = tuple(step for step, _moves in groupby(step for step, _move in rows))
        return SavedGame(number, source, *times, revision, game, steps, strength)

    def add(self, game: Game, source: str, strength: str | None = None, key: str | None = None) -> SavedGame:
        """If a game was added with this `key` before, that one is returned."""
        with self.database.transaction(writing=True) as sql:
            if not (earlier := sql.execute("SELECT id FROM games WHERE key = ?", [key]).fetchone()):
                saved = self.add_in(sql, game, source, ())
                sql.execute("UPDATE games SET strength = ?, key = ? WHERE id = ?", (strength, key, saved.id))
                return replace(saved, strength=strength)
        return self.open(earlier[0])

    def add_in(self, sql: sqlite3.Connection, game: Game, source: str, steps: Sequence[int]) -> SavedGame:
        now = datetime.now(UTC)
        values = source, game.rules.to_line(), game.silent, now.isoformat(), now.isoformat()
        number = sql.execute("INSERT INTO games VALUES (NULL, ?, ?, ?, ?, ?, 0, NULL, NULL)", values).lastrowid
        assert number
        return self.update_in(sql, SavedGame(number, source, now, now, 0, game.at(0), ()), game, steps)

    def update(self, saved: SavedGame, game: Game, steps: Sequence[int] = ()) -> SavedGame:
        """Commit the moves that `game` has gained or lost. Raises `ChangedElsewhere`, and then nothing is changed."""
        with self.database.transaction(writing=True) as sql:
            return self.update_in(sql, saved, game, steps)

    def update_in(self, sql: sqlite3.Connection, saved: SavedGame, game: Game, steps: Sequence[int]) -> SavedGame:
        """The new moves are one step, unless `steps` parts them."""
        now = datetime.now(UTC)
        query = "UPDATE games SET updated = ?, revision = revision + 1 WHERE id = ? AND revision = ?"
        if not sql.execute(query, (now.isoformat(), saved.id, saved.revision)).rowcount:
            raise ChangedElsewhere
        kept = max(step for step in (0, *saved.steps) if saved.game.moves[:step] == game.moves[:step])
        ends = sorted({step for step in (*steps, len(game.moves)) if kept < step <= len(game.moves)})
        sql.execute("DELETE FROM moves WHERE game = ? AND number >= ?", (saved.id, kept))
        rows = (
            (saved.id, number, next(end for end in ends if end > number), move_text(move))
            for number, move in enumerate(game.moves[kept:], kept)
        )
        sql.executemany("INSERT INTO moves VALUES (?, ?, ?, ?)", rows)
        steps = (*(step for step in saved.steps if step <= kept), *ends)
        return replace(saved, updated=now, revision=saved.revision + 1, game=game, steps=steps)

    def delete(self, names: Iterable[object]) -> None:
        """All of them, or none if one is not there. A game whose moves are damaged can be deleted too."""
        known = set(map(str, self.ids()))
        wanted = [str(name).strip() for name in names]
        for name in wanted:
            if name not in known:
                raise InputError(_('There is no saved game {name}. "blot games" lists them.', name=quoted(name)))
        with self.database.transaction(writing=True) as sql:
            sql.executemany("DELETE FROM games WHERE id = ?", [[int(name)] for name in wanted])
