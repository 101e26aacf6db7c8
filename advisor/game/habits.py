"""How one player bids."""

from dataclasses import dataclass, field, fields
from typing import Any

from advisor.errors import wrong_value
from advisor.language import _


def _habit(usual: float, least: float, most: float, note: str) -> Any:
    return field(default=usual, metadata={"range": (least, most), "note": note})


@dataclass(frozen=True)
class Habits:
    """The defaults are a stranger's. Raises `InputError` for a value outside its range."""

    boldness: float = _habit(0.0, -3, 3, "levels higher than a plain count of the hand")
    opening: float = _habit(0.25, -3, 3, "levels lighter in opening, and in naming a new suit")
    jump: float = _habit(0.65, 0, 1, "the part of the way to their limit that they go at once")
    competition: float = _habit(0.1, -4, 3, "levels further to outbid the opponents")
    support: float = _habit(0.1, -3, 3, "levels more in raising partner")
    insistence: float = _habit(0.0, -3, 5, "levels further to take partner out into their own suit")
    persistence: float = _habit(0.65, 0, 1, "the chance of bidding again when the hand is worth it")
    coinche: float = _habit(-1.0, -6, 4, "levels lower at which they coinche")
    no_trump: float = _habit(0.0, -5, 3, "levels more that they make of a hand in no-trump")
    sound: float = _habit(0.3, 0, 1, "the share of deals that they bid as the advisor would, and not by habit")
    spread: float = _habit(1.0, 0, 1, "how far they may be from these habits; 1 is as far as a stranger")
    restraint: float = _habit(0.0, 0, 1, "the part of their cards' worth above ten that they never bid")

    def __post_init__(self) -> None:
        for name, (least, most) in RANGES.items():
            value = getattr(self, name)
            if type(value) not in (int, float) or not least <= value <= most:
                raise wrong_value(name, value, _("a number from {low} to {high}", low=least, high=most))

    def to_toml(self) -> str:
        return "".join(
            "{:<20}# {} to {}: {}\n".format(
                f"{each.name} = {getattr(self, each.name)} ", *each.metadata["range"], each.metadata["note"]
            )
            for each in fields(self)
        )


RANGES: dict[str, tuple[float, float]] = {each.name: each.metadata["range"] for each in fields(Habits)}
