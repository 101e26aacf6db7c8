"""The ideas that may lie behind a card. Each is an event, which one card should bring about more than the other."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple, TypeAlias

from advisor.analysis.cards.courses import PARTNER, YOU, Course, Event
from advisor.game.cards import DECK, Card, Hand, Strain
from advisor.game.play import points, strength
from advisor.question.card_play import CardPlay

Measure: TypeAlias = Callable[[Course], Event]

# Of ideas that account for the same gain, the one with the highest of these weights is given as the reason.
_FOREMOST = 1.4
_NAMED = 1.0
_USUAL = 0.8
_PLAIN = 0.6
_VAGUE = 0.3

PROBABLE = 0.6

# Cards of so many points are worth saving or catching.
_HIGH_CARD = 10


class Idea(NamedTuple):
    code: str
    event: Measure
    sign: int = 1  # or -1 if the best card makes the event rarer
    card: Card | None = None
    telling: float = _NAMED
    effect: Measure | None = None  # through which it pays, if that is not the event itself
    points: int = 0  # that the two cards differ by, if the event is merely probable and these are the difference


def _we_take(course: Course) -> Event:
    found: Event = course.ours[:, 0]
    return found


def _they_take(course: Course) -> Event:
    return ~_we_take(course)


def _takes(player: int, course: Course) -> Event:
    found: Event = course.winners[:, 0] == player
    return found


def _they_ruff_now(course: Course) -> Event:
    found: Event = course.ruffed[:, 0] & _they_take(course)
    return found


def _partner_wins_in_suit(course: Course) -> Event:
    found: Event = _takes(PARTNER, course) & ~course.ruffed[:, 0]
    return found


def _ever(by_trick: Event) -> Event:
    found: Event = by_trick.sum(axis=1) > 0
    return found


def _they_ruff(course: Course) -> Event:
    return _ever(course.ruffed & ~course.ours)


def _ruffs(player: int, course: Course) -> Event:
    return _ever(course.ruffed & (course.winners == player))


class Ideas:
    """Those that can apply to these two cards. `decides` is whether they differ much in making the contract."""

    def __init__(self, play: CardPlay, best: Course, other: Course, decides: bool) -> None:
        self._play = play
        self._best = best
        self._other = other
        self._decides = decides
        self._trump = play.tricks.trump
        self._is_lead = not play.tricks.trick.cards
        self._same_suit = best.card.suit is other.card.suit
        self._wins_the_trick = _we_take(best).mean() - _we_take(other).mean() >= 1 - PROBABLE
        self._hidden = list(Hand.of(DECK) - Hand.of((*play.hand, *play.played)))
        self._against_us = (*self._hidden, *play.tricks.trick.cards)

    def __iter__(self) -> Iterator[Idea]:
        yield from self._of_a_lead() if self._is_lead else self._of_following()
        if self._trump is not Strain.NT:
            yield from self._of_trumps()
        for card in self._play.hand:
            yield from self._of_our_card(card)
        for card in self._hidden:
            if self._is_high(card):
                yield from self._of_a_hidden_card(card)
        yield from self._of_the_end()

    def _is_high(self, card: Card) -> bool:
        """No card is worth saving or catching for its points while a capot is played for."""
        contract = self._play.contract
        only_tricks_count = contract.bid.capot and not self._play.tricks.tricks_won(1 - contract.side)
        return points(card, self._trump) >= _HIGH_CARD and not only_tricks_count

    def _is_above(self, card: Card, other: Card) -> bool:
        return card.suit is other.suit and strength(card, self._trump) > strength(other, self._trump)

    def _of_a_lead(self) -> Iterator[Idea]:
        best = self._best
        other = self._other
        yield Idea("keeps-lead", partial(_takes, YOU), telling=_VAGUE)
        yield Idea("takes-trick", _we_take, telling=_VAGUE)
        if best.points < other.points:
            yield Idea("cheap-loss", _they_take, points=other.points - best.points, telling=_VAGUE)
        if not self._same_suit:
            yield Idea("partner-ruffs", lambda course: _takes(PARTNER, course) & course.ruffed[:, 0])
            if best.card.suit is not self._trump:
                yield Idea("partners-suit", _partner_wins_in_suit, telling=_PLAIN)
                yield Idea("avoids-ruff", _they_ruff_now, -1)
            if best.points < _HIGH_CARD:
                yield Idea("forces", _they_ruff_now, telling=_PLAIN)

    def _of_following(self) -> Iterator[Idea]:
        best = self._best
        other = self._other
        decisive = "needed-trick" if self._play.we_declare else "setting-trick"
        yield Idea(decisive if self._decides else "takes-trick", _we_take, telling=_FOREMOST)
        if best.points > other.points:
            yield Idea("points-to-partner", partial(_takes, PARTNER), points=best.points - other.points)
        if best.points < other.points:
            yield Idea("cheap-loss", _they_take, points=other.points - best.points)
        if _takes(YOU, other).mean() >= PROBABLE:
            kept = partial(Course.wins, card=other.card)

            def wins_after(player: int, course: Course) -> Event:
                return _takes(player, course) & kept(course) & (course.card != other.card)

            if _takes(PARTNER, best).mean() >= PROBABLE:
                yield Idea("leaves-to-partner", partial(wins_after, PARTNER), card=other.card, telling=_PLAIN)
            if self._is_above(other.card, best.card) and _takes(YOU, best).mean() >= PROBABLE:
                yield Idea("wins-cheaply", partial(wins_after, YOU), card=other.card)

    def _of_trumps(self) -> Iterator[Idea]:
        best = self._best.card
        other = self._other.card
        draws = self._is_lead and best.suit is self._trump and not self._same_suit
        yield Idea("draws-trumps" if draws else "stops-ruff", _they_ruff, -1, telling=_FOREMOST if draws else _PLAIN)
        spares = other.suit is self._trump and not self._same_suit
        yield Idea("keeps-trump" if spares else "ruff-later", partial(_ruffs, YOU), telling=_PLAIN)
        yield Idea("ruff-for-partner", partial(_ruffs, PARTNER), telling=_PLAIN)
        length = sum(card.suit is best.suit for card in self._play.hand)
        if (
            length <= 2
            and self._best.points < _HIGH_CARD
            and self._trump not in (best.suit, other.suit)
            and not self._same_suit
        ):
            yield Idea(
                "singleton" if length == 1 else "shortens-suit",
                lambda course: _ever(course.ruffed & (course.winners == YOU) & (course.led == best.suit)),
            )

    def _of_our_card(self, card: Card) -> Iterator[Idea]:
        best = self._best.card
        other = self._other.card
        wins = partial(Course.wins, card=card)
        is_lost = partial(Course.is_lost, card=card)
        is_high = self._is_high(card)
        if card == best:
            yield Idea("cashes", partial(Course.is_ruffed, card=card), -1, card)
            yield Idea("wins-now", wins, card=card, telling=_PLAIN)
            if points(card, self._trump):
                yield Idea("banks-points", is_lost, -1, card, _NAMED if is_high else _PLAIN)
            return
        was_master = not any(self._is_above(each, card) for each in self._against_us)
        if card.suit is best.suit and not was_master and (self._is_lead or not self._wins_the_trick):
            yield Idea(
                "makes-master",
                partial(Course.is_master, card=card),
                1,
                card,
                _NAMED if card != other else _FOREMOST,
                wins,
            )
        if card == other:
            yield Idea("keeps-winner", wins, card=card, telling=_USUAL)
        elif self._is_above(card, other) and not self._same_suit and not was_master:
            yield Idea("leads-away" if self._is_lead else "keeps-guard", wins, card=card, telling=_FOREMOST)
        elif self._is_lead and card.suit is best.suit and not self._same_suit and not was_master:
            yield Idea("sets-up", wins, card=card)
        else:
            yield Idea("later-trick", wins, card=card, telling=_PLAIN)
        has_guard = any(self._is_above(card, each) for each in self._play.hand)
        is_discard = not (self._is_lead or self._same_suit)
        if has_guard and is_discard and not (was_master or card.suit in (best.suit, other.suit)):
            yield Idea("spares-guard", partial(Course.wins_late, card=card), card=card)
        if is_high:
            yield Idea("saves-card", is_lost, -1, card, _USUAL if card.suit in (best.suit, other.suit) else _VAGUE)

    def _of_a_hidden_card(self, card: Card) -> Iterator[Idea]:
        is_partners = self._best.holder(card) == PARTNER
        telling = _PLAIN if card.suit in (self._best.card.suit, self._other.card.suit) else _VAGUE
        draws = self._is_lead and card.suit is self._best.card.suit is self._trump and not self._same_suit
        code = "draws-high-trump" if draws else "catches-card"
        yield Idea(code, lambda course: ~is_partners & ~course.is_lost(card), 1, card, _NAMED if draws else telling)
        yield Idea("spares-partner", lambda course: is_partners & course.is_lost(card), -1, card, telling)
        if self._is_lead and card.suit is self._other.card.suit and not self._same_suit:
            yield Idea("leads-into", lambda course: ~is_partners & course.wins(card), -1, card, _PLAIN)

    def _of_the_end(self) -> Iterator[Idea]:
        exits = self._is_lead and min(_takes(YOU, self._other).mean(), 1 - _takes(YOU, self._best).mean()) >= PROBABLE
        yield Idea("loses-early" if exits else "last-trick", lambda course: course.ours[:, -1], telling=_PLAIN)
        side = self._play.seat % 2
        if not self._play.tricks.tricks_won(1 - side):
            yield Idea("plays-for-capot", lambda course: ~_ever(~course.ours), telling=_VAGUE)
        if not self._play.tricks.tricks_won(side):
            yield Idea("stops-capot", lambda course: ~_ever(course.ours), -1, telling=_VAGUE)
