"""Solves one deal whose four hands are known."""

from collections.abc import Sequence

import numpy as np

from advisor.answer.solved import SIDES, Outcome, Perfect, PlayedCard, SolvedCard, Take
from advisor.game.auction import Contract
from advisor.game.cards import Card, Hand, Strain
from advisor.game.play import Tricks, legal_cards
from advisor.game.rules import Rules
from advisor.game.scoring import CAPOT_BONUS, CARD_POINTS, Bonuses, Taken, score
from advisor.game.seats import SEATS
from kernels.play.tricks import Duties
from kernels.solver import layouts

# A prize that makes a capot worse for its side than any count of card points.
_UNWANTED = -CARD_POINTS - 1


class _OpenHands:
    """The solver for one strain. The declarers play for the highest value, and the defenders for the lowest."""

    def __init__(self, hands: Sequence[Hand], start: Tricks, declarers: int, prizes: tuple[int, int]) -> None:
        duties = Duties(int(start.rules.undertrump), int(start.rules.beat_trump_lead))
        self._hands = hands
        self._layout = np.array([[hand.bits for hand in hands]], np.int64)
        self._declarers = declarers
        self._declarers_prize, self._defenders_prize = prizes
        self._strain = layouts.Strain(int(start.trump), duties)
        self._solver = self._strain.solver(self._board(start))

    def _board(self, tricks: Tricks) -> layouts.Board:
        board = self._strain.board(self._declarers, [card.bit for card in tricks.cards], self._declarers_prize)
        return board._replace(defenders_prize=self._defenders_prize) if board.defenders_prize else board

    def _taken(self, value: int) -> Taken:
        if value == CARD_POINTS + self._declarers_prize:
            return "all"
        return "none" if value == -self._defenders_prize else value

    def choices(self, tricks: Tricks) -> dict[Card, Taken]:
        """What the declarers take after each legal card, with the best for the seat on turn first."""
        held = list(self._hands[tricks.turn] - tricks.played_by[tricks.turn])
        cards = legal_cards(held, tricks.trick.cards, tricks.trump, tricks.rules)
        found = self._strain.card_values(self._solver, self._board(tricks), self._layout, [card.bit for card in cards])
        values = dict(zip(cards, found[0].tolist(), strict=True))
        best_first = sorted(cards, key=values.__getitem__, reverse=tricks.turn % 2 == self._declarers)
        return {card: self._taken(values[card]) for card in best_first}

    def played_out(self, tricks: Tricks) -> Tricks:
        for bit in self._strain.best_line(self._solver, self._board(tricks), self._layout[0]):
            tricks = tricks.after(*Hand(bit))
        return tricks


def _card_points(taken: Taken) -> int:
    return taken if isinstance(taken, int) else CARD_POINTS if taken == "all" else 0


def solve_strains(hands: Sequence[Hand], rules: Rules) -> dict[str, dict[str, Take]]:
    """Seat 1 leads whoever declares, so one search serves both sides."""
    takes = {}
    for strain in Strain:
        if strain is not Strain.NT or rules.no_trump:
            start = Tricks(strain, rules)
            end = _OpenHands(hands, start, 0, (CAPOT_BONUS, CAPOT_BONUS)).played_out(start)
            takes[strain.name] = {
                name: Take(end.card_points(side), end.taken(side) == "all") for side, name in enumerate(SIDES)
            }
    return takes


def solve_contract(
    hands: Sequence[Hand], contract: Contract, bonuses: tuple[Bonuses, Bonuses], so_far: Tricks
) -> Perfect:
    """`bonuses` are the declarers' and the defenders'. The cards so far must be legal."""

    def outcome(taken: Taken) -> Outcome:
        scored = score(contract.bid, contract.doubling, taken, *bonuses, so_far.rules)
        net = scored.declarers - scored.defenders
        if isinstance(taken, int):
            return Outcome(taken, None, scored.made, net)
        return Outcome(_card_points(taken), "declarers" if taken == "all" else "defenders", scored.made, net)

    def choices(tricks: Tricks) -> list[SolvedCard]:
        return [SolvedCard(**vars(outcome(taken)), card=str(card)) for card, taken in table.choices(tricks).items()]

    # The score rises with the card points, but a capot swells the pot. A side that must give up the pot shuns one.
    declarers_prize = _UNWANTED if outcome("all").net < outcome(CARD_POINTS).net else CAPOT_BONUS
    defenders_prize = _UNWANTED if outcome("none").net > outcome(0).net else CAPOT_BONUS
    tricks = Tricks(so_far.trump, so_far.rules)
    table = _OpenHands(hands, tricks, contract.side, (declarers_prize, defenders_prize))
    start = outcome(table.played_out(tricks).taken(contract.side))
    played = []
    for card in so_far.cards:
        played.append(_judged(card, choices(tricks), tricks))
        tricks = tricks.after(card)
    if so_far.over:
        return Perfect(contract, bonuses, so_far, so_far, start, played, [])
    return Perfect(contract, bonuses, so_far, table.played_out(so_far), start, played, choices(so_far))


def _judged(card: Card, choices: Sequence[SolvedCard], before: Tricks) -> PlayedCard:
    best = choices[0]
    chosen = next(row for row in choices if row.card == str(card))
    return PlayedCard(
        **vars(chosen),
        seat=before.turn + 1,
        trick=len(before.cards) // SEATS + 1,
        loss=abs(best.net - chosen.net),
        best=tuple(row.card for row in choices if row.net == best.net),
        decisive=chosen.made != best.made,
    )
