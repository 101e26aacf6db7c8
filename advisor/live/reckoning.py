"""The score of a deal whose cards have all been played, and what a deal does to the match."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from advisor.game.cards import Hand
from advisor.game.conditions import Combination, Declares
from advisor.game.declarations import BELOTE, Declaration, bonuses_of, counted_declarations, declarations
from advisor.game.rules import Rules
from advisor.game.scoring import score
from advisor.game.seats import SEATS
from advisor.question.card_play import CardPlay


class Declared(NamedTuple):
    player: str  # "you", or one of `OTHERS`
    declaration: Declaration


class Reckoning(NamedTuple):
    made: bool
    scores: tuple[int, int]  # ours first, here and below
    card_points: tuple[int, int]
    declared: list[Declared]  # all that count
    doubt: Declared | None  # one of those, which nobody has said was announced


def _was_entered(play: CardPlay, player: str, held: Declaration) -> bool:
    situation = play.situation
    said = {
        each.combination.value
        for each in situation.conditions.get(player, ())
        if isinstance(each, Declares) and each.held
    }
    return player == "you" or held.kind in said or situation.known.get(player, Hand()) & held.cards == held.cards


def _denies(denial: Declares, held: Declaration) -> bool:
    is_of_the_kind = (
        held.kind != BELOTE if denial.combination is Combination.ANY else held.kind == denial.combination.value
    )
    return is_of_the_kind and all(denial.suit in (None, card.suit) for card in held.cards)


def reckon(
    play: CardPlay, announced: Mapping[Declaration, bool], denials: Mapping[str, Sequence[Declares]]
) -> Reckoning:
    """The cards show what each player held. All of it counts, unless an answer or a denial says otherwise."""
    (bid, _declarer, doubling), tricks, rules = play.contract, play.tricks, play.situation.rules
    hands, side = [Hand.of(tricks.cards_of(place)) for place in range(SEATS)], play.contract.side
    unsaid = [each for each, was in announced.items() if not was]
    for other, denied in denials.items():
        held = declarations(hands[play.situation.seat_of(other)], bid.strain, rules)
        unsaid += [each for each in held if any(_denies(denial, each) for denial in denied)]
    counted = counted_declarations(hands, bid.strain, rules, unsaid)
    result = score(bid, doubling, tricks.taken(), bonuses_of(counted, side), bonuses_of(counted, 1 - side), rules)
    declared = [Declared(play.situation.name_of(place), each) for place, own in enumerate(counted) for each in own]
    doubts = (each for each in declared if each.declaration not in announced and not _was_entered(play, *each))
    return Reckoning(
        result.made,
        (result.declarers, result.defenders) if play.we_declare else (result.defenders, result.declarers),
        (tricks.card_points(play.seat % 2), tricks.card_points(1 - play.seat % 2)),
        declared,
        next(doubts, None),
    )


def match_won(totals: tuple[int, int], rules: Rules, won_contract: bool | None = None) -> bool | None:
    """Whether we have won the match, or None if it goes on. `won_contract` is of the last deal, if that is known."""
    if min(totals) >= rules.target and rules.both_reach_target == "contract" and won_contract is not None:
        return won_contract
    return None if max(totals) < rules.target or totals[0] == totals[1] else totals[0] > totals[1]
