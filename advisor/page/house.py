"""The rules and the table, which all of a user's devices share."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from advisor.answer.learned import Learned
from advisor.errors import InputError
from advisor.files import locked, replace_file
from advisor.game.rules import Rules
from advisor.game.table import TABLES, Table
from advisor.language import _, quoted


class House(NamedTuple):
    rules: Rules
    table: Table


def _spelled(house: House) -> dict[str, Any]:
    return {"rules": house.rules.to_line(), "table": house.table.to_json()}


def _unless_preset(rules: Rules) -> Rules | None:
    return None if rules == Rules(rules.base) else rules


def _learned(summary: dict[str, Any]) -> Learned:
    table = Table.load(dict(summary["table"]))
    counts = {name: summary[name] for name in ("seed", "auctions", "failed", "calls", "errors")}
    return Learned(table.partner, table.left, table.right, rules=Rules(**summary["rules"]), **counts)


class HouseFile:
    """A choice made on the page holds until `serve` is started with another default.

    The user's own rules and the learned table are kept while a preset is chosen, so that trying one loses nothing.
    """

    def __init__(self, folder: Path, defaults: House) -> None:
        self.defaults = defaults
        self._path = folder / "page.json"
        self.chosen = defaults
        self.own_rules: Rules | None = None
        self.learned: Learned | None = None
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
            self._read()
        self.own_rules = _unless_preset(self.chosen.rules) or self.own_rules

    def _read(self) -> None:
        stored = json.loads(self._path.read_bytes())
        now = _spelled(self.defaults)
        kept = now | {name: stored["chosen"][name] for name in now if stored["defaults"][name] == now[name]}
        self.chosen = House(Rules.from_line(kept["rules"]), Table.load(kept["table"]))
        self.own_rules = Rules.from_line(stored["own_rules"]) if stored["own_rules"] else None
        self.learned = _learned(stored["learned"]) if stored["learned"] else None

    @property
    def tables(self) -> dict[str, Table]:
        """All that can be chosen: the presets, that of a file which `serve` was given, and the learned one."""
        tables = {name: Table.load(name) for name in TABLES}
        if self.defaults.table.name is None:
            tables["given"] = self.defaults.table
        if self.learned:
            tables["learned"] = self.learned
        return tables

    def choose(self, house: House) -> None:
        """Raises `InputError` if the choice cannot be saved, and then nothing is changed."""
        own_rules = _unless_preset(house.rules) or self.own_rules
        learned = house.table if isinstance(house.table, Learned) else self.learned
        stored = {
            "format": 1,
            "defaults": _spelled(self.defaults),
            "chosen": _spelled(house),
            "own_rules": own_rules and own_rules.to_line(),
            "learned": learned and learned.summary(),
        }
        try:
            with locked(self._path, timeout=5):
                replace_file(self._path, json.dumps(stored, indent=2).encode())
                self.chosen = house
                self.own_rules = own_rules
                self.learned = learned
        except OSError as error:
            raise InputError(
                _("Cannot write {name}: {cause}.", name=quoted(self._path), cause=error.strerror)
            ) from None
