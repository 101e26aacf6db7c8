"""The score of a deal in which one side claims the rest of the tricks."""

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
    rules, (shown, conditions) = view.rules, view.described(seat)
    seen = declarations(view.hands[seat] | shown, view.tricks.trump, rules)
    named = {each.combination.value for each in conditions if isinstance(each, Declares) and each.held}
    least = dict(zip(KINDS, (*rules.sequences, min(filter(None, rules.carres.values()), default=0)), strict=True))
    only_named = (named & least.keys()) - {each.kind for each in seen}
    points = [each.points for each in seen if each.kind != BELOTE] + [least[kind] for kind in only_named]
    if _is_cancelled(view, seat):
        points = []
    return points, rules.belote if BELOTE in named | {each.kind for each in seen} else 0


def _known_bonuses(view: View) -> list[Bonuses]:
    """By side. Of two declarations that are worth the same, the earlier seat's is taken to be the better."""
    by_seat = [_known_points(view, seat) for seat in range(SEATS)]
    best = max(range(SEATS), key=lambda seat: max(by_seat[seat][0], default=0))
    found = []
    for side in (0, 1):
        points, belotes = zip(*by_seat[side::2], strict=True)
        loses = side != best % 2 and bool(by_seat[best][0])
        found.append(
            Bonuses(
                0 if loses else sum(map(sum, points)), 0 if loses and not view.rules.belote_always else max(belotes)
            )
        )
    return found


def claimed_result(view: View, by_us: bool) -> Scores:
    """With the trick in progress, and with the declarations that are known."""
    assert view.contract
    assert view.tricks
    (bid, _declarer, doubling), side, tricks = view.contract, view.contract.side, view.tricks
    taken: Taken
    if by_us == view.we_declare:
        taken = CARD_POINTS - tricks.card_points(1 - side) if tricks.tricks_won(1 - side) else "all"
    else:
        taken = tricks.card_points(side) if tricks.tricks_won(side) else "none"
    bonuses = _known_bonuses(view)
    found = score(bid, doubling, taken, bonuses[side], bonuses[1 - side], view.rules)
    return Scores(found.declarers, found.defenders) if view.we_declare else Scores(found.defenders, found.declarers)
