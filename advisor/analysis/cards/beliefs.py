"""What may be believed of the hidden hands during the play. This needs NumPy, but not Numba."""

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce

from advisor.analysis.hands.conflicts import refuse_impossible
from advisor.analysis.hands.hidden import possible_deals
from advisor.game.cards import SUITS, Card, Hand
from advisor.game.conditions import Combination, Declares, Lacks
from advisor.game.seats import OTHERS
from advisor.language import _
from advisor.question.card_play import CardPlay
from advisor.question.record import fault_at, laxer_rules
from advisor.question.situation import Situation

NO_DECLARATIONS = Declares(Combination.ANY, held=False)


def _can_be_dealt(play: CardPlay) -> bool:
    return possible_deals(replace(play.as_seen(), conditions={})) > 0


def refuse_impossible_play(play: CardPlay) -> None:
    """Raises `InputError` if no deal fits the play and the conditions, and names the first card or the conditions."""
    if possible_deals(seen := play.as_seen()):
        return
    if _can_be_dealt(play):
        refuse_impossible(seen)
    stages = (replace(play, played=play.played[: count + 1]) for count in range(len(play.played)))
    then = next(stage for stage in stages if not _can_be_dealt(stage))
    cause = _("the cards that are left could not then be in the hands that may still hold them.")
    for rules, hint in laxer_rules(play.situation.rules):
        if _can_be_dealt(replace(then, situation=replace(then.situation, rules=rules))):
            cause = _("{problem} {hint}", problem=cause, hint=hint)
            break
    *earlier, (place, _trick, card) = then.tricks.plays()
    raise fault_at(play.situation, len(earlier), place, card, cause)


def silent_players(play: CardPlay) -> Iterator[str]:
    """The players who have had their turn to announce, and of whom no declaration and no card has been given."""
    situation = play.situation
    for other in (other for other in OTHERS if play.tricks.cards_of(situation.seat_of(other))):
        said = (
            each.combination for each in situation.conditions.get(other, ()) if isinstance(each, Declares) and each.held
        )
        if other not in situation.known and set(said) <= {Combination.BELOTE}:
            yield other


def _unsaid(play: CardPlay) -> Iterator[tuple[str, Lacks | Declares]]:
    """What follows from silence."""
    situation, trump = play.situation, play.contract.bid.strain
    if trump in SUITS and situation.rules.belote:
        pair = {Card("K", trump), Card("Q", trump)}
        for other in OTHERS:
            if len(unplayed := pair - set(play.tricks.cards_of(situation.seat_of(other)))) == 1:
                yield other, Lacks(unplayed.pop())
    if play.silent:
        yield from ((other, NO_DECLARATIONS) for other in silent_players(play))


def _assuming(seen: Situation, claim: tuple[str, Lacks | Declares]) -> Situation:
    other, condition = claim
    if isinstance(condition, Lacks):
        return replace(seen, barred={**seen.barred, other: Hand.of([*seen.barred[other], condition.card])})
    return replace(seen, conditions={**seen.conditions, other: (*seen.conditions.get(other, ()), condition)})


def believed(play: CardPlay) -> Situation:
    """All that is known, and what silence suggests unless that is known to be false."""
    seen, claims = play.as_seen(), list(_unsaid(play))
    if possible_deals(with_all := reduce(_assuming, claims, seen)):
        return with_all
    refuse_impossible_play(play)
    for claim in claims:
        seen = more if possible_deals(more := _assuming(seen, claim)) else seen
    return seen
