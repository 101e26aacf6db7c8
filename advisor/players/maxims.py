"""A card player who follows the maxims, as the playouts do."""

from dataclasses import dataclass
from random import Random

from advisor.game.cards import SUITS, Card, Hand
from advisor.game.conditions import Combination, Declares
from advisor.game.deal import View
from advisor.game.declarations import bonuses_of, counted_declarations
from advisor.game.moves import Action
from advisor.game.scoring import POT
from advisor.game.seats import SEATS
from advisor.game.table import Table
from advisor.question.card_play import CardPlay
from kernels.forking import no_fork


def _known_bonus_tens(view: View) -> int:
    """The declarers'. Which side's declarations count is known once they are shown, after the first trick."""
    play = CardPlay(view, Table())
    if not play.tricks.tricks:
        return play.known_bonus // 10
    trump = play.tricks.trump
    hands = [play.known_cards(seat) for seat in range(SEATS)]
    for seat in range(SEATS):
        if Declares(Combination.BELOTE, trump) in view.described(seat).conditions:
            hands[seat] |= Hand.of([Card("K", trump), Card("Q", trump)])
    return bonuses_of(counted_declarations(hands, trump, view.rules), play.contract.side).tens


def every_trick_is_at_stake(view: View) -> bool:
    """Whether the declarers need every trick, as far as this player knows, and can still take them."""
    assert view.contract
    assert view.tricks
    bid = view.contract.bid
    needs_all = bid.capot or (bid.level >= POT and bid.level >= POT + _known_bonus_tens(view))
    return needs_all and not view.tricks.tricks_won(1 - view.contract.side)


@dataclass(frozen=True)
class Maxims:
    seed: int  # settles ties between suits

    def choose(self, view: View) -> Action:
        if len(view.legal) == 1:
            return view.legal[0]
        with no_fork:
            from advisor.analysis.model_cards import maxims_card

        return maxims_card(view, Random(self.seed).sample(SUITS, len(SUITS)), every_trick_is_at_stake(view))
