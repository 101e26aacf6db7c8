"""Keeps the games of a sitting: saves every move, and at the end adds the deals to the log."""

import threading
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from itertools import zip_longest

from advisor.errors import InputError
from advisor.game.game import Game
from advisor.language import _, quoted
from advisor.logs.log import Log
from advisor.logs.rows import LIVE, game_rows
from advisor.logs.text import Row
from advisor.saved.debts import Debt, Debts
from advisor.saved.games import ChangedElsewhere, Games, SavedGame


class Keeper:
    """Without `store` no game is saved. A signal may call `finish` from another thread."""

    def __init__(self, store: Games | None, log: Log | None, resumed: SavedGame | None = None) -> None:
        self._store = store
        self._log = log
        self._debts = Debts(store.database, log.path) if store and log else None
        self._saved = [resumed] if resumed else []
        self._games = [saved.game for saved in self._saved]
        self._resumed_rows = game_rows(resumed.game, LIVE) if resumed else []
        self._stack = ExitStack()
        self._lock = threading.Lock()
        self._has_started = False

    @property
    def is_saved(self) -> bool:
        """Whether all that was entered is in the saved games, and is known there to be owed to the log."""
        return self._has_started and [saved.game for saved in self._saved] == self._games

    def start(self) -> None:
        """Raises `InputError` if there is nowhere to save. The sitting can go on, and nothing is saved."""
        if self._store is None:
            return
        try:
            with self._store.database.transaction(writing=True) as sql:
                if self._debts:
                    self._stack.enter_context(self._debts.running())
                    for saved in self._saved:
                        self._debts.take_on(sql, saved.id)
        except InputError:
            self._store = self._debts = None
            raise
        self._has_started = True

    def keep(self, games: Sequence[Game]) -> None:
        """Raises `InputError` if they cannot be saved now. A later call makes up for that."""
        with self._lock:
            self._games = [game for game in games if game.deals]
            if self._store and not self.is_saved:
                self._saved = self._save(self._store)

    def _save(self, store: Games) -> list[SavedGame]:
        now_saved = []
        with store.database.transaction(writing=True) as sql:
            for game, saved in zip_longest(self._games, self._saved):
                if game is None:  # its first hand was taken back
                    sql.execute("DELETE FROM games WHERE id = ? AND revision = ?", (saved.id, saved.revision))
                    continue
                try:
                    if saved is None:
                        saved = store.add_in(sql, game, LIVE, ())
                    elif saved.game is not game:
                        saved = store.update_in(sql, saved, game, ())
                except ChangedElsewhere:
                    saved = store.add_in(sql, game, LIVE, saved.steps)  # so that neither program loses a move
                if self._debts:
                    self._debts.take_on(sql, saved.id)
                now_saved.append(saved)
        return now_saved

    def add_deals_left_out(self) -> None:
        """Give the log the deals that earlier runs could not. Raises `InputError` if it cannot be written."""
        with self._lock:
            self._add([])

    def finish(self) -> None:
        """Add this sitting's deals to the log, once. Raises `InputError` if it cannot be written."""
        with self._lock, self._stack:
            ids = [saved.id for saved in self._saved]
            try:
                self._add([(self._debt_of(number), game) for game, number in zip_longest(self._games, ids) if game])
            finally:
                self._log = self._store = None

    def rows(self) -> list[Row]:
        return [row for game in self._games for row in game_rows(game, LIVE)]

    def _debt_of(self, game: int | None) -> Debt:
        with suppress(InputError):
            if self._debts and game:
                return self._debts.of(game)
        return Debt(game or 0)

    def _left_by_others(self) -> list[tuple[Debt, Game]]:
        with suppress(InputError):
            if self._store and self._debts:
                found = ((debt, self._store.find(debt.game)) for debt in self._debts.left_by_others())
                return [(debt, saved.game) for debt, saved in found if saved]
        return []

    def _add(self, own: Sequence[tuple[Debt, Game]]) -> None:
        """Trouble with the saved games must not keep a deal out of the log."""
        if self._log is None:
            return
        with self._log.opened() as file:
            rows = list[Row]()
            paid = list[Debt]()
            # A resumed game that became a copy, or is not being saved, has no record of what the log was given.
            had = [row for row in self._resumed_rows if file.has(row, since=0)]
            recalled = [(debt._replace(written=debt.written or had), game) for debt, game in own[:1]]
            for debt, game in (*self._left_by_others(), *recalled, *own[1:]):
                new = debt.unwritten(game_rows(game, LIVE))
                rows += [row for row in new if debt.size is None or not file.has(row, since=debt.size)]
                paid.append(debt._replace(written=[*debt.written, *new]))
            with suppress(InputError):
                if self._debts and paid:
                    self._debts.begin(paid, len(file))
            file.add(rows)
            with suppress(InputError):
                if self._debts and paid:
                    self._debts.settle(paid)


def game_to_resume(store: Games, name: str | None) -> SavedGame:
    """That game, or without a name the last one at a table that is not over."""
    if name is None:
        found = next((saved for saved in store if saved.source == LIVE and saved.game.won is None), None)
        if found is None:
            raise InputError(_('There is no unfinished game to resume. "blot games" lists those that are saved.'))
        return found
    if (found := store.open(name)).source != LIVE:
        raise InputError(_("Game {name} was not played at a table, so it cannot be resumed here.", name=quoted(name)))
    return found
