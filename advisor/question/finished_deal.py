"""Scores a deal as players report it."""

from advisor.errors import InputError, wrong_value
from advisor.game.calls import Bid, Doubling
from advisor.game.cards import Strain
from advisor.game.rules import Rules, RulesLike
from advisor.game.scoring import CARD_POINTS, Bonuses, Score, Taken, score
from advisor.game.settings import MAX_BONUS
from advisor.language import _, quoted
from advisor.notation import parse_call
from advisor.numbers import whole_number

SIDES = ("declarers", "defenders")

# Each of two partners can hold two declarations.
_MAX_DECLARATIONS = 4 * MAX_BONUS


def score_deal(
    contract: str,
    *,
    points: int | str | None = None,
    tricks: str | None = None,
    declarers_declarations: int | str = 0,
    defenders_declarations: int | str = 0,
    belote: str | None = None,
    coinched: bool = False,
    surcoinched: bool = False,
    rules: RulesLike = None,
) -> Score:
    """The score of a finished deal.

    Give the declarers' card `points` with the last trick, which means that each side took a trick, or else
    `tricks` as "all" or "none". Declarations are the points that count, so one side's at most. `belote` is
    "declarers" or "defenders". Raises `InputError` for a deal that cannot be.
    """
    rules = Rules.load(rules)
    bid = parse_call(contract, rules)
    if not isinstance(bid, Bid):
        raise InputError(_("{call} is no contract. Name a bid, such as 10H.", call=quoted(contract)))
    declared = (
        _declarations("declarers-declarations", declarers_declarations),
        _declarations("defenders-declarations", defenders_declarations),
    )
    if all(declared):
        raise InputError(_("Only one side's declarations count. Give those of the side with the best one."))
    if belote is not None:
        _check_choice("belote", belote, SIDES)
        if bid.strain is Strain.NT:
            raise InputError(_("{call} has no trumps, so no belote. Leave it out.", call=quoted(contract)))
    ours, theirs = (
        Bonuses(own, rules.belote if belote == side and (rules.belote_always or not other) else 0)
        for side, own, other in zip(SIDES, declared, reversed(declared), strict=True)
    )
    doubling = Doubling.SURCOINCHED if surcoinched else Doubling.COINCHED if coinched else Doubling.PLAIN
    return score(bid, doubling, _taken(points, tricks), ours, theirs, rules)


def _check_choice(name: str, value: object, choices: tuple[str, str]) -> None:
    if value not in choices:
        raise wrong_value(name, value, _("{a} or {b}", a=choices[0], b=choices[1]))


def _declarations(name: str, value: object) -> int:
    points = whole_number(name, value, 0, _MAX_DECLARATIONS)
    if points % 10:
        raise wrong_value(name, value, _("points, such as 20 or 50"))
    return points


def _taken(points: object, tricks: str | None) -> Taken:
    if (points is None) == (tricks is None):
        raise InputError(_("Give either the declarers' points (--points 116) or --tricks all or none."))
    if tricks is None:
        return whole_number("points", points, 0, CARD_POINTS)
    _check_choice("tricks", tricks, ("all", "none"))
    return "all" if tricks == "all" else "none"
