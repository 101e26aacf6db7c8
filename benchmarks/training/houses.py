"""The rules that training is done under: the presets, and a spread of house rules."""

from random import Random
from typing import Any

from advisor import Rules

# Only what each side still needs matters, so one long match serves for every target.
TARGET = 151

_HOUSES = 128
_CARRES = ("J", "9", "A", "10", "K", "Q")


def _house(random: Random) -> Rules:
    settings: dict[str, Any] = {}

    def sometimes(chance: float, **choices: list[Any]) -> None:
        if random.random() < chance:
            settings.update({key: random.choice(values) for key, values in choices.items()})

    sometimes(0.15, min_bid=[6, 7, 9, 10])
    sometimes(0.3, max_bid=[16, 18, 20, 40, 100], max_capot=[25, 25, 40, 100])
    sometimes(0.15, jumps=[False])
    sometimes(0.3, passes_to_end=[3, 4], made_on=["points", "rounded"])
    sometimes(0.3, undertrump=[False, True], beat_trump_lead=[False, True], needs_a_trick=[False, True])
    sometimes(0.25, rounding=["each", "remainder", "defenders"], both_reach_target=["higher", "contract"])
    sometimes(0.1, eight_card_run=[0, 200, 500])
    sometimes(0.2, eights_cancel=[False, True], carre_cards_in_sequences=[False, True])
    sometimes(0.15, no_trump=[False])
    sometimes(0.3, multipliers=[[1, 2, 3], [1, 3, 5], [1, 3, 6]])
    sometimes(0.3, no_trump_multipliers=[[1, 2, 3], [1, 2, 4], [2, 3, 5], [2, 4, 6]])
    sometimes(0.15, belote=[0, 20, 40])
    sometimes(0.3, belote_stays=[False, True], belote_always=[False, True])
    sometimes(0.15, sequences=[[0, 50, 100], [20, 40, 100], [30, 60, 120]], carres=[{"J": 250}, {"9": 150}])
    if random.random() < 0.25:  # as in France, where many tables have neither declarations nor no-trump
        nothing = dict.fromkeys(_CARRES, 0)
        settings |= {"sequences": [0, 0, 0], "carres": nothing, "no_trump_carres": nothing, "max_capot": 25}
        sometimes(0.8, max_bid=[16, 16, 18], no_trump=[False, False, True])
    return Rules(random.choice(["club", "club", "traditional"]), **settings)


def houses(seed: int) -> tuple[list[Rules], list[float]]:
    """Sets of rules, and the share of the training that each gets."""
    random = Random(seed)
    presets = {"club": 0.38, "traditional": 0.2, "coinche-bonuses": 0.02}
    others = [(1 - sum(presets.values())) / _HOUSES] * _HOUSES
    return [*map(Rules, presets), *(_house(random) for _number in range(_HOUSES))], [*presets.values(), *others]
