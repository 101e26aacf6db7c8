"""A table as it was learned from a log."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from advisor.answer.advice import FORMAT
from advisor.game.rules import Rules
from advisor.game.table import Table
from advisor.version import __version__


@dataclass(frozen=True, kw_only=True)
class Learned(Table):
    """What `learn` returns. It can be given as `table=`, and `to_toml()` is its file."""

    rules: Rules = field(compare=False)
    seed: int = field(compare=False)
    auctions: int = field(compare=False)
    failed: int = field(compare=False)  # rows that could not be read
    calls: Mapping[str, int] = field(compare=False)  # by player, those in which they had a choice
    errors: Mapping[str, Mapping[str, float]] = field(compare=False)  # by player and habit, the standard errors

    def summary(self) -> dict[str, Any]:
        """The document that `blot learn --json` prints."""
        counts = {name: getattr(self, name) for name in ("seed", "auctions", "failed", "calls")}
        terms = {"format": FORMAT, "version": __version__, "rules": self.rules.to_dict()}
        return terms | counts | {"table": self.to_dict(), "errors": self.errors}
