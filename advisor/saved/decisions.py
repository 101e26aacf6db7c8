"""The grades of the player's calls and cards in saved games, and when each mistake is next to be practised."""

import sqlite3
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from advisor.saved.database import Database
from advisor.saved.games import SavedGame

# Long enough that the answer has to be found again, and short enough for the same sitting.
RETRY_AFTER = timedelta(minutes=10)

_TO_PRACTISE = ("mistake", "blunder")


class FinishedDeal(NamedTuple):
    number: int  # in its game, from 1
    last_move: int  # the place, among the game's moves, of the one that finished it


class Graded(NamedTuple):
    turn: int
    kind: str
    grade: str
    cost: float
    in_match: bool  # if so the cost is in wins in 100, and otherwise in points


class Mistake(NamedTuple):
    id: int
    game: int
    deal: int
    turn: int
    tries: int
    answer: str | None  # at the latest try
    is_due: bool


class Standing(NamedTuple):
    """Counts of mistakes."""

    due: int
    later: int
    put_right: int


class Spent(NamedTuple):
    """What the decisions of one kind cost in one game."""

    started: datetime
    in_match: bool
    kind: str
    decisions: int
    cost: float


def _now() -> datetime:
    return datetime.now(UTC)


def _is_current(sql: sqlite3.Connection, saved: SavedGame) -> bool:
    return bool(sql.execute("SELECT 1 FROM games WHERE id = ? AND revision = ?", (saved.id, saved.revision)).fetchone())


class Decisions:
    """Every method raises `InputError` if the file cannot be used."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def games_to_grade(self) -> list[int]:
        """Those that have changed since they were last graded, the newest first."""
        query = """SELECT id FROM games WHERE (id, revision) NOT IN (SELECT game, revision FROM graded_games)
            ORDER BY updated DESC, id DESC"""
        with self._database.transaction() as sql:
            return [number for (number,) in sql.execute(query)]

    def graded_deals(self, game: int) -> set[FinishedDeal]:
        with self._database.transaction() as sql:
            rows = sql.execute("SELECT deal, last_move FROM graded_deals WHERE game = ?", [game])
            return {FinishedDeal(*row) for row in rows}

    def add(self, saved: SavedGame, deal: FinishedDeal, decisions: Iterable[Graded]) -> None:
        """Nothing is added if the game has changed since it was read, or if another request was first."""
        with self._database.transaction(writing=True) as sql:
            if not _is_current(sql, saved):
                return
            sql.execute("DELETE FROM graded_deals WHERE game = ? AND deal = ? AND last_move != ?", (saved.id, *deal))
            if sql.execute("INSERT OR IGNORE INTO graded_deals VALUES (?, ?, ?)", (saved.id, *deal)).rowcount:
                query = """INSERT INTO decisions (game, deal, turn, kind, grade, cost, in_match, due)
                    VALUES (?, ?, ?, ?, ?, ?, ?, ?)"""
                for each in decisions:
                    due = _now().isoformat() if each.grade in _TO_PRACTISE else None
                    sql.execute(query, (saved.id, deal.number, *each, due))

    def mark_graded(self, saved: SavedGame) -> None:
        with self._database.transaction(writing=True) as sql:
            if _is_current(sql, saved):
                sql.execute("INSERT OR REPLACE INTO graded_games VALUES (?, ?)", (saved.id, saved.revision))

    def next_mistake(self) -> int | None:
        """Of those that are due: any that has come back, then the newest game's, and of those the costliest."""
        query = "SELECT id FROM decisions WHERE due <= ? ORDER BY tries = 0, game DESC, in_match, cost DESC LIMIT 1"
        with self._database.transaction() as sql:
            found = sql.execute(query, [_now().isoformat()]).fetchone()
        return found[0] if found else None

    def mistake(self, number: int) -> Mistake | None:
        query = """SELECT id, game, deal, turn, tries, answer, coalesce(due <= ?, 0) FROM decisions
            WHERE id = ? AND (due IS NOT NULL OR tries)"""
        with self._database.transaction() as sql:
            found = sql.execute(query, (_now().isoformat(), number)).fetchone()
        return Mistake(*found) if found else None

    def record(self, mistake: Mistake, answer: str, is_right: bool) -> None:
        """Nothing is recorded if there has been another try since `mistake` was read."""
        due = None if is_right else (_now() + RETRY_AFTER).isoformat()
        query = "UPDATE decisions SET tries = tries + 1, answer = ?, due = ? WHERE id = ? AND tries = ?"
        with self._database.transaction(writing=True) as sql:
            sql.execute(query, (answer, due, mistake.id, mistake.tries))

    def standing(self) -> Standing:
        query = """SELECT count(*) FILTER (WHERE due <= :now), count(*) FILTER (WHERE due > :now),
            count(*) FILTER (WHERE due IS NULL AND tries) FROM decisions"""
        with self._database.transaction() as sql:
            return Standing(*sql.execute(query, {"now": _now().isoformat()}).fetchone())

    def spent(self) -> list[Spent]:
        query = """SELECT started, in_match, kind, count(*), total(cost) FROM decisions JOIN games ON games.id = game
            GROUP BY game, in_match, kind"""
        with self._database.transaction() as sql:
            rows = sql.execute(query).fetchall()
        return [Spent(datetime.fromisoformat(started), bool(in_match), *rest) for started, in_match, *rest in rows]
