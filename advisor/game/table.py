"""The other three players."""

import os
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any, TypeAlias

from advisor.errors import InputError, located, with_suggestion, wrong_value
from advisor.game.habits import RANGES, Habits
from advisor.game.seats import OTHERS
from advisor.game.toml_file import read_toml
from advisor.language import _, quoted

TableLike: TypeAlias = "Table | str | os.PathLike[str] | Mapping[str, Any] | None"

FILE_FORMAT = 1

STRANGER = Habits()

# Your partner is likelier than a stranger to share your methods. Your opponents bid partly to get in your way.
_PARTNER = Habits(sound=0.5)
_OPPONENT = Habits(boldness=0.3)

_QUIET = Habits(-0.5, -0.3, 0.8, -1.8, -0.2, -0.5, 0.25, -3.5, -0.5, sound=0.05, spread=0.5)
_BOLD = Habits(1.4, 0.9, 0.7, 1.2, 0.4, 0.7, 0.9, 1.5, 0.7, sound=0.1, spread=0.5)
TABLES = {"mixed": (_PARTNER, _OPPONENT, _OPPONENT), "quiet": (_QUIET,) * 3, "bold": (_BOLD,) * 3}

TABLE_NOTES = {
    "mixed": _("Strangers, who may be anything from quiet to bold (the default)"),
    "quiet": _("They open soundly, and seldom compete or coinche"),
    "bold": _("They bid high on light hands, compete hard and coinche readily"),
}

_EXAMPLE = _('"blot table quiet" prints an example.')


@dataclass(frozen=True)
class Table:
    """How partner and the two opponents bid. `left` speaks after you. One who is left out is as at `mixed`."""

    partner: Habits = _PARTNER
    left: Habits = _OPPONENT
    right: Habits = _OPPONENT
    name: str | None = None  # of a preset

    @staticmethod
    def load(source: TableLike = None) -> "Table":
        """A table from a preset's name, a TOML file, or a mapping as `to_dict` gives.

        Without a source it is the one that `BLOT_TABLE` names, or else `mixed`. Raises `InputError` for any fault.
        """
        if source is None:
            source = os.environ.get("BLOT_TABLE") or "mixed"
        if isinstance(source, Table):
            return source
        if isinstance(source, Mapping):
            return _table_of({"format": FILE_FORMAT, **source})
        if isinstance(source, str) and source in TABLES:
            return Table(*TABLES[source], source)
        try:
            settings = read_toml(source, _("a table file"), _EXAMPLE)
        except FileNotFoundError:
            problem = _("There is no table or table file {name}.", name=quoted(source))
            known = _("The tables are {names}.", names=", ".join(TABLES))
            raise with_suggestion(problem, str(source).lower(), TABLES, known) from None
        try:
            return _table_of(settings)
        except InputError as error:
            raise located(quoted(source), error) from None

    @property
    def players(self) -> dict[str, Habits]:
        return {other: getattr(self, other) for other in OTHERS}

    def to_dict(self) -> dict[str, dict[str, float]]:
        return {other: asdict(habits) for other, habits in self.players.items()}

    def to_json(self) -> str | dict[str, dict[str, float]]:
        """As an answer's `table`: the name of a preset, or else the habits."""
        return self.name or self.to_dict()

    def to_toml(self) -> str:
        sections = (f"\n[{other}]\n{habits.to_toml()}" for other, habits in self.players.items())
        return f"format = {FILE_FORMAT}\n" + "".join(sections)


def _table_of(settings: Mapping[str, Any]) -> Table:
    if "format" not in settings:
        raise InputError(_("{problem} {hint}", problem=_('A table file starts with "format = 1".'), hint=_EXAMPLE))
    if type(version := settings["format"]) is not int or version != FILE_FORMAT:
        raise wrong_value("format", version, _("1, or a later release of blot-advisor"))
    players: dict[str, Any] = {}
    for other, habits in settings.items():
        if other in OTHERS:
            try:
                players[other] = _habits_of(habits, Table().players[other])
            except InputError as error:
                raise located(f"[{other}]", error) from None
        elif other != "format":
            problem = _("There is no player {name}.", name=quoted(other))
            raise with_suggestion(
                problem, str(other).lower(), OTHERS, _("Put habits under [partner], [left] or [right].")
            )
    if not players:
        raise InputError(_("{problem} {hint}", problem=_("The table names no player."), hint=_EXAMPLE))
    return Table(**players)


def _habits_of(given: object, usual: Habits) -> Habits:
    if not isinstance(given, Mapping):
        raise InputError(_("{problem} {hint}", problem=_("This is not a section of habits."), hint=_EXAMPLE))
    for name in given:
        if name not in RANGES:
            problem = _("There is no habit {name}.", name=quoted(name))
            raise with_suggestion(problem, str(name).lower(), RANGES, _EXAMPLE)
    return replace(usual, **given)
