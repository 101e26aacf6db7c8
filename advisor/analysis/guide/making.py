"""The tables of a guide: which hands share a line, and what a line may say. Each builds on those before it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from advisor.analysis.guide.following import (
    NEVER,
    NO_TRUMP_TABLE,
    REBIDS,
    SUIT_TABLE,
    Aim,
    Follower,
    View,
    is_coinched,
    no_trump_cells,
    spoken,
    steps,
    suit_cells,
)
from advisor.analysis.guide.lines import Finding, LineFinder, Topic
from advisor.analysis.guide.shapes import Numbers, Shapes, shapes_of
from advisor.analysis.guide.sources import NO_LINE, AfterCalls, FirstToSpeak, Sorter, Source
from advisor.analysis.guide.trial import House
from advisor.answer.guide import (
    BONUSES,
    HIGHEST_COINCHE,
    MOST_DEFENDING,
    MOST_SUPPORT,
    MOST_TRUMPS,
    BonusLine,
    CoincheLine,
    ContestLine,
    Guide,
    NoTrumpLine,
    RaiseLine,
    SuitLine,
)
from advisor.game.cards import SUITS, Strain
from advisor.game.holdings import HONOURS
from advisor.game.rules import Rules
from advisor.game.table import Table
from advisor.question.sampling import Sampling
from kernels.auction.calls import CAPOT, DOUBLE, PASS, level_of, strain_of
from kernels.simd.arrays import Words

_TOPICS = 10
_OPENING_LEVELS, _HIGHEST_RAISE, _MOST_ADDED, _STRETCHES = 25, 12, 20, range(-6, 8)

# How many deals may be dealt for each that a line wants.
_TRIES = 48


def _is_pass(calls: Words) -> NDArray[np.bool_]:
    return np.asarray(calls == PASS)


def _is_pass_or_plain_bid(calls: Words) -> NDArray[np.bool_]:
    return np.asarray(calls & (CAPOT | DOUBLE) == 0)


def _is_plain_bid(calls: Words) -> NDArray[np.bool_]:
    return np.asarray((level_of(calls) > 0) & (calls & CAPOT == 0))


def _is_suit_bid(calls: Words) -> NDArray[np.bool_]:
    return np.asarray(_is_plain_bid(calls) & (strain_of(calls) != Strain.NT))


def _one_line(view: View) -> Numbers:
    return np.zeros(len(view.hands), int)


def _figures(found: Finding) -> tuple[str, float, float, int]:
    return found.call, found.loss, found.loss_error, found.deals


def _suit_cell(line: int) -> tuple[str, int, int]:
    honours, trumps, side_aces = map(int, np.unravel_index(line, SUIT_TABLE))
    return HONOURS[honours], trumps, side_aces


def _is_weaker_suit(line: int, other: int) -> bool:
    return bool(np.less_equal(np.unravel_index(line, SUIT_TABLE), np.unravel_index(other, SUIT_TABLE)).all())


def _is_weaker_no_trump(line: int, other: int) -> bool:
    aces, tens, jack = np.subtract(np.unravel_index(line, NO_TRUMP_TABLE), np.unravel_index(other, NO_TRUMP_TABLE))
    return bool(aces <= 0 and tens <= 0 and not jack)


def _at_safe_levels(guide: Guide) -> Guide:
    """With a level below 0 for a line that has no safe one, and in suits alone."""

    def call(levels: int | None) -> str:
        return str(-guide.rules.max_bid if levels is None else levels)

    openings = tuple(replace(line, call=call(line.safe_level)) for line in guide.openings)
    raises = tuple(replace(line, call=call(line.safe_raise)) for line in guide.raises)
    return Guide(guide.rules, guide.seed, openings, raises=raises)


class _Maker:
    def __init__(self, house: House, finder: LineFinder) -> None:
        rules = house.rules
        self._house, self._rules, self._finder = house, rules, finder
        top = min(rules.max_bid, rules.min_bid + _OPENING_LEVELS) if rules.jumps else rules.min_bid
        self._levels = range(rules.min_bid, top + 1)

    def _shapes(self, kind: str, view: View) -> Shapes:
        return shapes_of(view.hands, self._rules, strain_of(view.partners) if kind == "raise" else None)

    def _source(self, kind: str, sort: Sorter) -> Source:
        if kind == "opening":
            return FirstToSpeak(sort)
        tests = {
            "raise": (_is_suit_bid, _is_pass),
            "switch": (_is_suit_bid, _is_pass),
            "overcall": (_is_plain_bid,),
            "compete": (_is_suit_bid, _is_plain_bid),
            "rebid": (_is_suit_bid, _is_pass_or_plain_bid, _is_pass_or_plain_bid, _is_plain_bid),
            "coinche": (_is_pass_or_plain_bid, _is_pass_or_plain_bid, _is_suit_bid),
        }
        return AfterCalls(sort, tests[kind], self._house, _TRIES)

    def _suit_lines(self, kind: str, most_trumps: int, view: View) -> Numbers:
        shapes = self._shapes(kind, view)
        is_plain = ~shapes.bonuses.any(axis=1) & (shapes.aces < len(SUITS))
        return np.where(is_plain, suit_cells(shapes, most_trumps), NO_LINE)

    def _safe_level(self, found: Finding) -> int | None:
        level = found.safe_level or 0
        return min(level, self._rules.max_bid) if level >= self._rules.min_bid else None

    def _in_suits(self, kind: str, most_trumps: int, bids: list[str]) -> dict[int, Finding]:
        def base(view: View) -> Aim:
            return Aim(level_of(view.partners), self._shapes(kind, view).suit)

        def calls(option: str, view: View) -> Words:
            level, suit = base(view)
            return spoken(Aim(level + steps(option), suit), view, self._rules)

        source = self._source(kind, partial(self._suit_lines, kind, most_trumps))
        return self._finder.findings(Topic(source, ["pass", *bids, "capot"], calls, base, _is_weaker_suit))

    def openings(self) -> Iterator[SuitLine]:
        for line, found in self._in_suits("opening", MOST_TRUMPS, list(map(str, self._levels))).items():
            yield SuitLine(*_figures(found), *_suit_cell(line), self._safe_level(found))

    def raises(self) -> Iterator[RaiseLine]:
        bids = [f"+{levels}" for levels in range(1, min(_HIGHEST_RAISE, len(self._levels)) + 1)]
        for line, found in self._in_suits("raise", MOST_SUPPORT, bids).items():
            yield RaiseLine(*_figures(found), *_suit_cell(line), self._safe_level(found), found.safe_raise)

    def no_trump(self, follower: Follower) -> Iterator[NoTrumpLine]:
        def sort(view: View) -> Numbers:
            shapes = self._shapes("opening", view)
            return np.where(~shapes.bonuses.any(axis=1) & (shapes.aces > 1), no_trump_cells(shapes), NO_LINE)

        def at(level: int, view: View) -> Aim:
            return Aim(np.full(len(view.hands), level), np.full(len(view.hands), int(Strain.NT)))

        def calls(option: str, view: View) -> Words:
            if option == "suit":
                return follower.calls("opening", view)
            return spoken(at(steps(option), view), view, self._rules)

        options = ["suit", *(f"{level}NT" for level in self._levels), "capot-NT"]
        topic = Topic(FirstToSpeak(sort), options, calls, partial(at, 0), _is_weaker_no_trump)
        for line, found in self._finder.findings(topic).items():
            aces, tens, jack = map(int, np.unravel_index(line, NO_TRUMP_TABLE))
            yield NoTrumpLine(*_figures(found), aces, tens, bool(jack), self._safe_level(found))

    def bonuses(self, kind: str, guide: Guide) -> Iterator[BonusLine]:
        aim_of, safe_aim_of = (
            follower.raising if kind == "raise" else follower.opening
            for follower in (Follower(guide), Follower(_at_safe_levels(guide)))
        )

        def sort(view: View) -> Numbers:
            held = self._shapes(kind, view).bonuses
            return np.where(held.sum(axis=1) == 1, held.argmax(axis=1), NO_LINE)

        def calls(option: str, view: View) -> Words:
            level, strain = aim_of(view)
            counts = (strain != Strain.NT) | (sort(view) != BONUSES.index("belote"))
            return spoken(Aim(level + steps(option) * counts, strain), view, self._rules)

        options = [f"+{levels}" for levels in range(_MOST_ADDED + 1)]
        # Not the call that scores best: that hides a big bonus, to set a trap.
        for line, found in self._finder.safe_raises(
            Topic(self._source(kind, sort), options, calls, safe_aim_of)
        ).items():
            yield BonusLine(*_figures(found), BONUSES[line], kind, found.safe_raise)

    def contest(self, kind: str, follower: Follower) -> Iterator[ContestLine]:
        def calls(option: str, view: View) -> Words:
            return follower.calls(kind, view, steps(option))

        topic = Topic(self._source(kind, _one_line), [f"{levels:+}" for levels in _STRETCHES], calls)
        return (ContestLine(*_figures(found), kind) for found in self._finder.findings(topic).values())

    def rebids(self, follower: Follower) -> Iterator[ContestLine]:
        def sort(view: View) -> Numbers:
            return follower.is_raised(view).astype(int)

        def calls(option: str, view: View) -> Words:
            return follower.calls("rebid", view, steps(option))

        topic = Topic(self._source("rebid", sort), [f"{levels:+}" for levels in _STRETCHES], calls)
        return (ContestLine(*_figures(found), REBIDS[line]) for line, found in self._finder.findings(topic).items())

    def coinches(self, follower: Follower) -> Iterator[CoincheLine]:
        def sort(view: View) -> Numbers:
            return suit_cells(shapes_of(view.hands, self._rules, strain_of(view.standing)), MOST_DEFENDING)

        def calls(option: str, view: View) -> Words:
            has_suit = _is_suit_bid(view.partners)
            raising = follower.calls("compete", view._replace(partners=view.partners * has_suit))
            otherwise = np.where(has_suit, raising, follower.calls("overcall", view))
            return np.where(is_coinched(view, steps(option, NEVER)), DOUBLE, otherwise)

        levels = range(min(HIGHEST_COINCHE, self._rules.max_bid), self._rules.min_bid - 1, -1)
        topic = Topic(self._source("coinche", sort), ["pass", *map(str, levels)], calls, is_weaker=_is_weaker_suit)
        return (
            CoincheLine(*_figures(found), *_suit_cell(line)) for line, found in self._finder.findings(topic).items()
        )


def make_guide(rules: Rules, table: Table, sampling: Sampling, progress: Callable[[float], None]) -> Guide:
    house = House(rules, table)
    maker = _Maker(house, LineFinder(house, sampling, lambda topics: progress(topics / _TOPICS)))
    guide = Guide(rules, sampling.seed, tuple(maker.openings()), raises=tuple(maker.raises()), table=table.to_json())
    if rules.no_trump:
        guide = replace(guide, no_trump=tuple(maker.no_trump(Follower(guide))))
    guide = replace(guide, bonuses=(*maker.bonuses("opening", guide), *maker.bonuses("raise", guide)))
    for kind in ("overcall", "compete", "switch"):
        guide = replace(guide, contests=(*guide.contests, *maker.contest(kind, Follower(guide))))
    guide = replace(guide, contests=(*guide.contests, *maker.rebids(Follower(guide))))
    return replace(guide, coinches=tuple(maker.coinches(Follower(guide))))
