"""A set of house rules."""

import json
import os
import tomllib
from collections.abc import Mapping
from functools import cache, cached_property, lru_cache
from types import MappingProxyType
from typing import Any, Literal, NoReturn, TypeAlias

from advisor.errors import InputError, located, with_suggestion, wrong_value
from advisor.game.calls import CAPOT_LEVEL, Bid, Doubling
from advisor.game.cards import SUITS, Strain
from advisor.game.settings import PRESETS, VALUES
from advisor.game.toml_file import read_toml
from advisor.language import _, quoted

RulesLike: TypeAlias = "Rules | str | os.PathLike[str] | Mapping[str, Any] | None"


class Rules:
    """A preset and the settings that differ from it: `Rules("traditional", target=151)`.

    Rules are immutable and hashable. A table of carrés need name only the ranks that differ.
    Raises `InputError` for an unknown preset or setting, or a value that is not allowed.
    """

    base: str
    target: int
    min_bid: int
    max_bid: int
    max_capot: int
    jumps: bool
    passes_to_end: int
    no_trump: bool
    undertrump: bool
    beat_trump_lead: bool
    made_on: Literal["points", "rounded"]
    needs_a_trick: bool
    rounding: Literal["each", "remainder", "defenders"]
    belote: int
    belote_always: bool
    belote_stays: bool
    eight_card_run: int | None  # None leaves it worth a run of five
    eights_cancel: bool
    carre_cards_in_sequences: bool
    both_reach_target: Literal["higher", "contract"]
    sequences: tuple[int, int, int]
    carres: Mapping[str, int]
    no_trump_carres: Mapping[str, int]
    multipliers: tuple[int, int, int]
    no_trump_multipliers: tuple[int, int, int]

    def __init__(self, /, base: str = "club", **settings: Any) -> None:
        if not isinstance(base, str) or base not in PRESETS:
            problem = _("There is no preset {name}.", name=quoted(base))
            presets = _("The presets are {names}.", names=", ".join(PRESETS))
            raise with_suggestion(problem, str(base).lower(), PRESETS, presets)
        for key, value in settings.items():
            _check_setting(key, value)
        vars(self)["base"] = base
        for key, usual in PRESETS[base].items():
            vars(self)[key] = _frozen(settings.get(key, usual), usual)
        if self.min_bid > self.max_bid:
            problem = _("min_bid = {low} is above max_bid = {high}.", low=self.min_bid, high=self.max_bid)
            raise InputError(_("{problem} {hint}", problem=problem, hint=_("Change one of them.")))

    @staticmethod
    def load(source: RulesLike = None) -> "Rules":
        """Rules from a preset's name, a TOML file, a line as `to_line` gives, or a mapping as `to_dict` gives.

        Without a source it is the one that `BLOT_RULES` names, or else `club`.
        """
        if source is None:
            source = os.environ.get("BLOT_RULES") or "club"
        if isinstance(source, Rules):
            return source
        if isinstance(source, Mapping):
            return Rules(**{str(key): value for key, value in source.items()})
        if isinstance(source, str) and source in PRESETS:
            return _preset(source)
        if isinstance(source, str) and source.partition(";")[0].strip() in PRESETS:
            return Rules.from_line(source)
        try:
            settings = read_toml(source, _("a rules file"), _('"blot rules club" prints an example.'))
        except FileNotFoundError:
            problem = _("There is no preset or rules file {name}.", name=quoted(source))
            presets = _("The presets are {names}.", names=", ".join(PRESETS))
            raise with_suggestion(problem, str(source).lower(), PRESETS, presets) from None
        try:
            return Rules(**settings)
        except InputError as error:
            raise located(quoted(source), error) from None

    @staticmethod
    def from_line(text: str) -> "Rules":
        """From a preset and any settings, as in "traditional; undertrump = true". No file is ever read."""
        return _from_line(text)

    def to_line(self) -> str:
        _base, *changed = self.to_dict()
        return "; ".join([self.base, *(f"{key} = {_toml(getattr(self, key))}" for key in changed)])

    def to_dict(self) -> dict[str, Any]:
        """The preset, and the settings that differ from it."""
        changed = [key for key, usual in PRESETS[self.base].items() if getattr(self, key) != usual]
        return {"base": self.base} | {key: _plain(getattr(self, key)) for key in changed}

    def to_toml(self) -> str:
        """Every setting, as a rules file."""
        return "".join(_toml_line(key, getattr(self, key)) for key in ("base", *PRESETS[self.base]))

    @property
    def strains(self) -> tuple[Strain, ...]:
        return tuple(Strain) if self.no_trump else SUITS

    @cached_property
    def bids(self) -> tuple[Bid, ...]:
        """Every contract that these rules allow, by strain and then from the lowest."""
        plain = [(level, False) for level in range(self.min_bid, self.max_bid + 1)]
        capots = [(level, True) for level in range(CAPOT_LEVEL, self.max_capot + 1)]
        return tuple(Bid(level, strain, capot) for strain in self.strains for level, capot in plain + capots)

    def multiplier(self, strain: Strain, doubling: Doubling = Doubling.PLAIN) -> int:
        return (self.no_trump_multipliers if strain is Strain.NT else self.multipliers)[doubling]

    def stake(self, bid: Bid, doubling: Doubling = Doubling.PLAIN) -> int:
        return bid.level * self.multiplier(bid.strain, doubling)

    @cached_property
    def _identity(self) -> str:
        return self.to_toml()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rules) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"Rules are immutable: make new ones, as in Rules({name}={value!r})")

    def __reduce__(self) -> tuple[Any, ...]:
        return Rules.load, (self.to_dict(),)

    def __repr__(self) -> str:
        return f"Rules({', '.join(f'{key}={value!r}' for key, value in self.to_dict().items())})"


@cache
def _preset(name: str) -> Rules:
    return Rules(name)


@lru_cache(maxsize=64)
def _from_line(text: str) -> Rules:
    base, *settings = text.split(";")
    try:
        changed = tomllib.loads("\n".join(settings))
    except (ValueError, RecursionError):
        raise wrong_value("house_rules", text, _('a preset and settings, such as "club; target = 151"')) from None
    return Rules(**changed | {"base": base.strip().lower()})


def _check_setting(key: str, value: object) -> None:
    if key not in VALUES:
        problem = _("There is no setting {key}.", key=quoted(key))
        raise with_suggestion(problem, key.lower(), [*VALUES, "base"], _('"blot rules club" lists them all.'))
    if not VALUES[key].allow(value):
        raise wrong_value(key, value, VALUES[key].described)


def _frozen(value: Any, usual: Any) -> object:
    if isinstance(usual, dict):
        return MappingProxyType(usual | dict(value))
    return value if usual is None else type(usual)(value)


def _plain(value: object) -> object:
    return dict(value) if isinstance(value, Mapping) else list(value) if isinstance(value, tuple) else value


def _toml_line(key: str, value: object) -> str:
    # TOML has no value for what is not set.
    return f"# {key} is not set\n" if value is None else f"{key} = {_toml(value)}\n"


def _toml(value: object) -> str:
    if isinstance(value, Mapping):
        return "{ " + ", ".join(f"{rank} = {points}" for rank, points in value.items()) + " }"
    return json.dumps(value)
