"""The rules and the table, which all of a user's devices share."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from advisor.files import locked, replace_file
from advisor.game.rules import Rules
from advisor.game.table import Table


class House(NamedTuple):
    rules: Rules
    table: Table


def _spelled(house: House) -> dict[str, Any]:
    return {"rules": house.rules.to_line(), "table": house.table.to_json()}


class HouseFile:
    """A choice made on the page holds until `serve` is started with another default."""

    def __init__(self, folder: Path, defaults: House) -> None:
        self.defaults = defaults
        self._path = folder / "page.json"
        self.chosen = defaults
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
            stored, now = json.loads(self._path.read_bytes()), _spelled(defaults)
            kept = now | {name: stored["chosen"][name] for name in now if stored["defaults"][name] == now[name]}
            self.chosen = House(Rules.from_line(kept["rules"]), Table.load(kept["table"]))

    def choose(self, house: House) -> None:
        stored = {"format": 1, "defaults": _spelled(self.defaults), "chosen": _spelled(house)}
        with locked(self._path, timeout=5):
            replace_file(self._path, json.dumps(stored, indent=2).encode())
        self.chosen = house
