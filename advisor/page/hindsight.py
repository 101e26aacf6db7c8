"""A finished deal with all four hands open: the table, the best line, and what was only luck."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from advisor.answer.solved import ReviewedCard
from advisor.game.cards import Card, Hand
from advisor.game.deal import View
from advisor.game.play import Trick
from advisor.game.seats import SEATS, name_of
from advisor.game.spelling import RankText, StrainText
from advisor.language import Phrase, _, joined
from advisor.page.replay import Decision, Replay
from advisor.page.scene import Place, Scene, in_order
from advisor.wording.solved import either, luck_sentence, outcome_sentences
from advisor.wording.spelling import PlayerName, card_text


class OpenScene(Scene):
    """Beside each other player stands what they still hold, suit by suit."""

    def __init__(self, view: View, hands: Sequence[Hand]) -> None:
        super().__init__(view)
        self._left = {name_of(seat, view.seat): hand - Hand.of(view.played) for seat, hand in enumerate(hands)}

    @property
    def places(self) -> list[Place]:
        return [
            place if place.player == "you" else place._replace(facts=self._suits(place.player))
            for place in super().places
        ]

    def _suits(self, player: str) -> list[Phrase]:
        suits = groupby(in_order(self._left[player], self.trump), key=lambda card: card.suit)
        return [joined(" ", [StrainText(suit), *(RankText(card.rank) for card in cards)]) for suit, cards in suits]


class Laid(NamedTuple):
    """A card of the best line."""

    card: Card
    leads: bool
    wins: bool
    is_played: bool  # already


class Remark(NamedTuple):
    turn: int
    text: Phrase


class Hindsight:
    """Making one waits for the solver, and for the grade of each decision."""

    def __init__(self, replay: Replay) -> None:
        self._replay = replay
        self._seat = replay.deal.seat
        self._calls = len(replay.deal.auction.calls)
        self._decisions = list(map(replay.graded, replay.decisions))
        self._whole = replay.studies.solved(replay.deal, replay.deal.turn)
        self._now = replay.studies.solved(replay.deal, max(replay.turn, self._calls))

    @property
    def outlook(self) -> Phrase:
        """What perfect play gives from this step."""
        return list(outcome_sentences(self._now))[-1]

    @property
    def outcomes(self) -> list[Phrase]:
        return list(outcome_sentences(self._whole))

    @property
    def best_next(self) -> Phrase | None:
        if self._replay.turn < self._calls or not (cards := self._now.cards):
            return None
        best = either([row.card for row in cards if row.net == cards[0].net])
        return _("{player}: best is {cards}.", player=self._player(self._now.so_far.turn), cards=best)

    def _player(self, seat: int) -> PlayerName:
        return PlayerName(name_of(seat, self._seat))

    def _luck(self, decision: Decision) -> Phrase | None:
        if not (decision.verdict and decision.verdict.on_card):
            return None
        return luck_sentence(ReviewedCard(decision.verdict.on_card, self._whole))

    @property
    def remarks(self) -> list[Remark]:
        """On each card that lost something, and each mistake that went unpunished."""
        said = {decision.turn: self._luck(decision) for decision in self._decisions}
        for turn, card in enumerate(self._whole.played, self._calls + 1):
            if card.loss and turn not in said:
                said[turn] = _(
                    "Trick {trick}, {player}: {card} lost {loss} against {best}.",
                    trick=card.trick,
                    player=self._player(card.seat - 1),
                    card=card_text(card.card),
                    loss=card.loss,
                    best=either(card.best),
                )
        return [Remark(turn, text) for turn, text in sorted(said.items()) if text]

    @property
    def remark(self) -> Phrase | None:
        """On the last card."""
        return dict(self.remarks).get(self._replay.turn)

    @property
    def line(self) -> dict[int, list[Laid]]:
        """By trick, from the one that is being played. Each has its cards in the order of the seats."""
        done = len(self._now.so_far.tricks)
        tricks = self._now.to_the_end.tricks[done:]
        return {number: self._by_seat(trick) for number, trick in enumerate(tricks, done + 1)}

    def _by_seat(self, trick: Trick) -> list[Laid]:
        so_far = self._now.so_far
        cards = {seat % SEATS: card for seat, card in enumerate(trick.cards, trick.leader)}
        winner = trick.winning_seat(so_far.trump)
        return [
            Laid(cards[seat], seat == trick.leader, seat == winner, cards[seat] in so_far.cards)
            for seat in range(SEATS)
        ]

    @property
    def players(self) -> list[PlayerName]:
        return list(map(self._player, range(SEATS)))
