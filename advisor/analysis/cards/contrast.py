"""Plays the best card and its rival on the same deals, and finds what tells them apart."""

from collections.abc import Callable

import numpy as np

from advisor.analysis.cards.courses import CARDS, Course, Event
from advisor.analysis.cards.ideas import PROBABLE, Idea, Ideas
from advisor.analysis.cards.run import CardRun, Sample
from advisor.answer.cards import CardAdvice, TrickChances
from advisor.answer.contrast import Claim, Contrast, Proof, Sequel, precision
from advisor.game.cards import DECK, Card, Hand
from advisor.game.play import Tricks
from advisor.game.seats import OTHERS, SEATS
from kernels.simd.arrays import Floats, Sums, Words

# Reading a solved deal's cards back is slow, so a reason in an ending rests on at most this many deals.
_SOLVED_DEALS = 96

# Two chances differ if they are so many standard errors apart.
_ERRORS = 2

# An idea is no reason unless it accounts for this share of the gain.
_LEAST_SHARE = 0.2

# A trick decides the contract if the chances of making are so far apart.
_MAKING_GAP = 0.1

# A card point counts for so much of a point of score, which settles ties.
_CARD_POINT = 0.05


def _ours(chances: dict[str, float]) -> float:
    return chances["you"] + chances["partner"]


def _theirs(chances: dict[str, float]) -> float:
    return chances["left"] + chances["right"]


# The events of the trick in progress were counted on all of the answer's deals.
_COUNTED: dict[str, Callable[[TrickChances], float]] = {
    **dict.fromkeys(("takes-trick", "needed-trick", "setting-trick"), lambda trick: _ours(trick.takes)),
    **dict.fromkeys(("avoids-ruff", "forces"), lambda trick: _theirs(trick.ruffs)),
    "cheap-loss": lambda trick: _theirs(trick.takes),
    "keeps-lead": lambda trick: trick.takes["you"],
    "points-to-partner": lambda trick: trick.takes["partner"],
    "partner-ruffs": lambda trick: trick.ruffs["partner"],
    "partners-suit": lambda trick: trick.takes["partner"] - trick.ruffs["partner"],
}


def _chosen(sample: Sample, gains: Words) -> tuple[Sums, Floats]:
    """Deals and their shares. If an ending has too many, those on which the cards part are taken more often."""
    weights = sample.weights / sample.weights.sum(dtype=np.int64)
    deals = np.flatnonzero(weights)
    if not sample.ending or len(deals) <= _SOLVED_DEALS:
        return deals, weights[deals]
    interest = abs(gains) + (weights @ abs(gains) or 1)
    order = gains.argsort(kind="stable")
    ladder = (weights * interest)[order].cumsum()
    steps = (np.arange(_SOLVED_DEALS) + 0.5) / _SOLVED_DEALS * ladder[-1]
    deals, counts = np.unique(order[np.searchsorted(ladder, steps)], return_counts=True)
    shares = counts / interest[deals]
    return deals, shares / shares.sum()


class Comparison:
    def __init__(self, run: CardRun, sample: Sample, advice: CardAdvice) -> None:
        assert advice.rival
        self._advice = advice
        rows = advice.cards[0], advice.rival
        cards = [next(each[0] for each in advice.play.choices if row.card in map(str, each)) for row in rows]
        nets, made = zip(*(run.outcomes(sample, card) for card in cards), strict=True)
        gains = nets[0] - nets[1]
        self.deals, self.shares = _chosen(sample, gains)
        self._is_whole = advice.exact and len(self.deals) == np.count_nonzero(sample.weights)
        self._least_gap = 1.5 * precision(None if self._is_whole else len(self.deals))
        self.best, self.other = (Course(advice.play, card, run.played_out(sample, self.deals, card)) for card in cards)
        self._made = [each[self.deals] for each in made]
        self._points_gained = self.best.card_points - self.other.card_points
        self._gains = gains[self.deals] + _CARD_POINT * self._points_gained
        making_gap = (rows[0].make_chance - rows[1].make_chance) * (1 if advice.play.we_declare else -1)
        self._decides = making_gap >= _MAKING_GAP

    def _chance(self, event: Event) -> float:
        return 1.0 if event.all() else float(self.shares @ event)

    def _claim(self, idea: Idea) -> Claim:
        courses = self.best, self.other
        if counted := _COUNTED.get(idea.code):
            chance, otherwise = (counted(self._advice.findings.tricks[str(course.card)]) for course in courses)
            return Claim(idea.code, idea.card, chance, otherwise, None)
        chance, otherwise = (self._chance(idea.event(course)) for course in courses)
        return Claim(idea.code, idea.card, chance, otherwise, None if self._is_whole else len(self.deals))

    def _changes(self, idea: Idea) -> Floats:
        """By deal, 1 where the best card has its effect and the other has not, and -1 for the reverse."""
        effect = idea.effect or idea.event
        changes: Floats = idea.sign * (effect(self.best).astype(float) - effect(self.other))
        return changes

    def _accounts_for(self, idea: Idea) -> float:
        """How much of the best card's gain comes with the idea: what the event is worth, times how much likelier."""
        if idea.points:
            claim = self._claim(idea)
            chance = claim.otherwise if idea.code == "cheap-loss" else claim.chance
            if chance < PROBABLE or abs(claim.chance - claim.otherwise) > 1 - PROBABLE:
                return 0
            share = chance * idea.points / max(self.shares @ self._points_gained, idea.points)
            return float(share * abs(self.shares @ self._gains))
        changes = self._changes(idea)
        gap = self.shares @ changes
        error = 0 if self._is_whole else np.linalg.norm(self.shares * (changes - gap))
        if gap < max(self._least_gap, _ERRORS * error):
            return 0
        claim = self._claim(idea)
        if idea.sign * (claim.chance - claim.otherwise) < self._least_gap:
            return 0
        return float(gap * (self.shares @ (changes * self._gains)) / (self.shares @ changes**2))

    def _sequel(self, course: Course, deal: int, made: Words) -> Sequel:
        tricks = self._advice.play.tricks
        later = (CARDS[number] for number in course.numbers[deal, len(tricks.trick.cards) :])
        return Sequel(course.card, Tricks.of([*tricks.cards, *later], tricks.trump, tricks.rules), bool(made[deal]))

    def _proof(self, idea: Idea | None) -> Proof | None:
        """The most usual layout of those where the best card gains, if possible by the idea and in the contract."""
        play = self._advice.play
        wanted = self._gains > 0
        if not wanted.any():
            return None
        shows_idea = idea.event(self.best) if idea and idea.points else idea and self._changes(idea) > 0
        for narrower in (shows_idea, self._made[0] != self._made[1] if self._decides else None):
            if narrower is not None and (wanted & narrower).any():
                wanted &= narrower
        holdings = np.roll(self._advice.findings.holdings, -play.seat, axis=0)
        hidden: list[Card] = [card for card in DECK if card not in play.played]
        fit = np.prod([holdings[self.best.holder(card), CARDS.index(card)] for card in hidden], axis=0)
        deal = int(np.where(wanted, fit, -1).argmax())
        best = self._sequel(self.best, deal, self._made[0])
        seats = {name: (play.seat + turns) % SEATS for name, turns in {"you": 0, **OTHERS}.items()}
        hands = {name: best.tricks.played_by[seat] - Hand.of(play.played) for name, seat in seats.items()}
        return Proof(hands, best, self._sequel(self.other, deal, self._made[1]))

    def contrast(self) -> Contrast:
        ideas = Ideas(self._advice.play, self.best, self.other, self._decides)
        least = max(_LEAST_SHARE * float(self.shares @ self._gains), 0)
        found = [(idea.telling * gain, idea) for idea in ideas if (gain := self._accounts_for(idea)) > least]
        idea = max(found, key=lambda pair: pair[0])[1] if found else None
        return Contrast(idea and self._claim(idea), self._proof(idea))
