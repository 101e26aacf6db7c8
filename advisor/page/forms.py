"""The moves that the forms around a table stand for."""

from starlette.datastructures import QueryParams

from advisor.errors import InputError, wrong_value
from advisor.game.auction import Contract
from advisor.game.calls import Doubling
from advisor.game.deal import View
from advisor.game.moves import Action, DealMove, Forgotten, Learned, Scores
from advisor.game.rules import Rules
from advisor.game.seats import OTHERS, PLAYERS, seat_of
from advisor.language import _
from advisor.notation import parse_description
from advisor.numbers import whole_number
from advisor.question.reading import read_bid, read_match_score

_MOST_SCORE = 999


def legal_action(name: str, view: View) -> Action | None:
    """The call or card of that canonical spelling, if it can be made."""
    return next((action for action in view.legal if str(action) == name), None)


def action_in(name: str, view: View) -> Action:
    if (action := legal_action(name, view)) is None:
        raise InputError(_("That move is not possible now."))
    return action


def _seat(name: str, allowed: dict[str, int], view: View) -> int:
    if name not in allowed:
        raise wrong_value("player", name, _("you, partner, left or right"))
    return seat_of(name, view.seat)


def move_in(given: QueryParams, view: View) -> DealMove | None:
    """A call or a card, an announcement, or a contract. Raises `InputError` for one that cannot be read."""
    if "action" in given:
        return action_in(given["action"], view)
    if "heard" in given:
        player, _space, what = given["heard"].partition(" ")
        seat = _seat(player, OTHERS, view)
        return Learned(seat, parse_description(what, view.contract and view.contract.bid)) if what else Forgotten(seat)
    if "level" in given:
        bid = read_bid(given["level"] + given.get("strain", ""), view.rules)
        doubling = Doubling(whole_number("doubling", given.get("doubled", 0), 0, max(Doubling)))
        return Contract(bid, _seat(given.get("by", ""), PLAYERS, view), doubling)
    return None


def scores_in(given: QueryParams) -> Scores:
    ours, theirs = (whole_number("score", given.get(side) or 0, 0, _MOST_SCORE) for side in Scores._fields)
    return Scores(ours, theirs)


def match_score_in(given: QueryParams, rules: Rules) -> Scores | None:
    """None if both of its fields are empty."""
    return read_match_score(scores_in(given), rules) if any(map(given.get, Scores._fields)) else None
