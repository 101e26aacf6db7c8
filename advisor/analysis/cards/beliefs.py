"""What may be believed of the hidden hands during the play. This needs NumPy, but no kernels."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import reduce
from typing import TypeAlias

from advisor.analysis.hands.conflicts import refuse_impossible
from advisor.analysis.hands.hidden import possible_deals
from advisor.game.cards import SUITS, Card, Hand
from advisor.game.conditions import Condition, Declares, Lacks
from advisor.game.facts import NO_DECLARATIONS
from advisor.game.seats import OTHERS
from advisor.question.card_play import CardPlay
from advisor.question.situation import Situation

# A condition, with the player that it is about.
_Claim: TypeAlias = tuple[str, Condition]


def _keeping(situation: Situation, wanted: Callable[[Condition], bool]) -> Situation:
    kept = {other: tuple(filter(wanted, each)) for other, each in situation.conditions.items()}
    return replace(situation, conditions={other: each for other, each in kept.items() if each})


def _is_no_denial(condition: Condition) -> bool:
    return not isinstance(condition, Declares) or condition.held


def refuse_impossible_play(play: CardPlay) -> None:
    """Raises `InputError` if no deal fits the play and the conditions, and names those at fault.

    The cards may disprove a denial of declarations, which then means only that none was announced.
    """
    if (seen := _keeping(play.as_seen(), _is_no_denial)).conditions:
        refuse_impossible(seen)


def _unsaid(play: CardPlay) -> Iterator[_Claim]:
    """What follows from silence."""
    trump = play.tricks.trump
    seats = {other: play.situation.seat_of(other) for other in OTHERS}
    if trump in SUITS and play.view.rules.belote:
        pair = Hand.of([Card("K", trump), Card("Q", trump)])
        for other, seat in seats.items():
            if len(unplayed := pair - play.tricks.played_by[seat]) == 1:
                yield other, Lacks(*unplayed)
    for other, seat in seats.items():
        if play.tricks.played_by[seat] and seat in play.view.without_declarations:
            yield other, NO_DECLARATIONS


def _assuming(seen: Situation, claim: _Claim) -> Situation:
    other, condition = claim
    if isinstance(condition, Lacks):
        return replace(seen, barred={**seen.barred, other: seen.barred[other] | Hand(condition.card.bit)})
    conditions = tuple(dict.fromkeys([*seen.conditions.get(other, ()), condition]))
    return replace(seen, conditions={**seen.conditions, other: conditions})


def believed(play: CardPlay) -> Situation:
    """All that is known. What was announced, and then what silence suggests, is believed unless it cannot be true."""
    seen = play.as_seen()
    unsaid = list(_unsaid(play))
    if possible_deals(with_all := reduce(_assuming, unsaid, seen)):
        return with_all
    said = [(other, each) for other, own in seen.conditions.items() for each in own if isinstance(each, Declares)]
    seen = _keeping(seen, lambda condition: not isinstance(condition, Declares))
    refuse_impossible(seen)
    for claim in (*sorted(said, key=lambda claim: not _is_no_denial(claim[1])), *unsaid):
        if possible_deals(more := _assuming(seen, claim)):
            seen = more
    return seen
