"""The score of a deal in which one side claims the rest of the tricks."""

from collections.abc import Iterator

from advisor.game.cards import SUITS, Card
from advisor.game.conditions import Declares
from advisor.game.deal import View
from advisor.game.declarations import BELOTE, KINDS, declarations
from advisor.game.moves import Scores
from advisor.game.scoring import CARD_POINTS, Bonuses, Taken, score
from advisor.game.seats import SEATS


def _is_cancelled(view: View, seat: int) -> bool:
    """Whether an opponent is known to hold the four eights, under rules by which those cancel declarations."""
    opponents = (view.hands[other] | view.described(other).cards for other in range(1 - seat % 2, SEATS, 2))
    return view.rules.eights_cancel and any(all(Card("8", suit) in hand for suit in SUITS) for hand in opponents)


def _known_points(view: View, seat: int) -> tuple[list[int], int]:
    """Of a seat's declarations, and of its belote. One that was only named is taken at the least that it is worth."""
    assert view.tricks
    rules = view.rules
    shown, conditions = view.described(seat)
    seen = declarations(view.hands[seat] | shown, view.tricks.trump, rules)
    named = {each.combination.value for each in conditions if isinstance(each, Declares) and each.held}
    least = dict(zip(KINDS, (*rules.sequences, min(filter(None, rules.carres.values()), default=0)), strict=True))
    only_named = (named & least.keys()) - {each.kind for each in seen}
    points = [each.points for each in seen if each.kind != BELOTE] + [least[kind] for kind in only_named]
    if _is_cancelled(view, seat):
        points = []
    return points, rules.belote if BELOTE in named | {each.kind for each in seen} else 0


def _known_bonuses(view: View) -> Iterator[list[Bonuses]]:
    """By side. If the best declarations of both are worth the same, there is a pair for either side's winning."""
    known = [[_known_points(view, seat) for seat in range(side, SEATS, 2)] for side in (0, 1)]
    points = [[each for declared, _belote in side for each in declared] for side in known]
    whole = [Bonuses(sum(points[side]), max(belote for _declared, belote in known[side])) for side in (0, 1)]
    if not any(points):
        yield whole
        return
    for winner in (0, 1):
        if max(points[winner], default=0) >= max(points[1 - winner], default=0):
            beaten = Bonuses(0, whole[1 - winner].belote if view.rules.belote_always else 0)
            yield [whole[side] if side == winner else beaten for side in (0, 1)]


def claimed_results(view: View, by_us: bool) -> list[Scores]:
    """With the trick in progress, and the declarations that are known. There are two if those may go either way."""
    assert view.contract
    assert view.tricks
    bid, _declarer, doubling = view.contract
    side = view.contract.side
    tricks = view.tricks
    taken: Taken
    if by_us == view.we_declare:
        taken = CARD_POINTS - tricks.card_points(1 - side) if tricks.tricks_won(1 - side) else "all"
    else:
        taken = tricks.card_points(side) if tricks.tricks_won(side) else "none"
    results = set()
    for bonuses in _known_bonuses(view):
        found = score(bid, doubling, taken, bonuses[side], bonuses[1 - side], view.rules)
        pair = found.declarers, found.defenders
        results.add(Scores(*(pair if view.we_declare else reversed(pair))))
    return sorted(results, reverse=True)
