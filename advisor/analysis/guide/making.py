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
    count_cells,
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
    COUNT_TABLE,
    HIGHEST_COINCHE,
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
_OPENING_LEVELS = 25
_HIGHEST_RAISE = 12
_MOST_ADDED = 20
_STRETCHES = range(-6, 8)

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


def _is_weaker_count(line: int, other: int) -> bool:
    return bool(np.less_equal(np.unravel_index(line, COUNT_TABLE), np.unravel_index(other, COUNT_TABLE)).all())


def _is_weaker_no_trump(line: int, other: int) -> bool:
    aces, tens, jack = np.subtract(np.unravel_index(line, NO_TRUMP_TABLE), np.unravel_index(other, NO_TRUMP_TABLE))
    return bool(aces <= 0 and tens <= 0 and not jack)


def _safe_levels(kind: str, guide: Guide) -> Numbers:
    """By suit cell, the safe level or raise. A gap takes the nearest weaker line's, and none at all is below 0."""
    opened = [line.safe_level for line in guide.openings]
    raised = [line.safe_raise for line in guide.raises]
    lines, levels = (guide.raises, raised) if kind == "raise" else (guide.openings, opened)
    table = np.full(SUIT_TABLE, -guide.rules.max_bid)
    for line, level in zip(lines, levels, strict=True):
        stronger = table[HONOURS.index(line.honours) :, line.trumps :, line.side_aces :]
        stronger.fill(-guide.rules.max_bid if level is None else level)
    return table.ravel()


class _Maker:
    def __init__(self, house: House, finder: LineFinder) -> None:
        rules = house.rules
        self._house = house
        self._rules = rules
        self._finder = finder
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
            "coinche": (_is_suit_bid,),  # the riskiest seat for one, with the bidder's partner still unheard
        }
        return AfterCalls(sort, tests[kind], self._house, _TRIES)

    def _suit_lines(self, kind: str, view: View) -> Numbers:
        shapes = self._shapes(kind, view)
        is_plain = ~shapes.bonuses.any(axis=1) & (shapes.aces < len(SUITS))
        return np.where(is_plain, suit_cells(shapes), NO_LINE)

    def _safe_level(self, found: Finding) -> int | None:
        level = found.safe_level or 0
        return min(level, self._rules.max_bid) if level >= self._rules.min_bid else None

    def _by_count(self, kind: str, sort: Sorter, topic_of: Callable[[Source], Topic]) -> dict[int, Finding]:
        """Holdings with the same count are given one call, whose loss is then measured for each of them."""

        def pooled(view: View) -> Numbers:
            lines = sort(view)
            return np.where(lines == NO_LINE, NO_LINE, count_cells(lines.clip(0)))

        chosen = self._finder.choices(topic_of(self._source(kind, pooled))._replace(is_weaker=_is_weaker_count))
        source = self._source(kind, sort)
        places = [chosen[cell] for cell in count_cells(np.array(source.lines, int)).tolist()]
        return self._finder.measured(topic_of(source), dict(zip(source.lines, places, strict=True)))

    def _in_suits(self, kind: str, bids: list[str]) -> dict[int, Finding]:
        def base(view: View) -> Aim:
            return Aim(level_of(view.partners), self._shapes(kind, view).suit)

        def calls(option: str, view: View) -> Words:
            level, suit = base(view)
            return spoken(Aim(level + steps(option), suit), view, self._rules)

        options = ["pass", *bids, "capot"]
        return self._by_count(kind, partial(self._suit_lines, kind), lambda source: Topic(source, options, calls, base))

    def openings(self) -> Iterator[SuitLine]:
        for line, found in self._in_suits("opening", list(map(str, self._levels))).items():
            yield SuitLine(*_figures(found), *_suit_cell(line), self._safe_level(found))

    def raises(self) -> Iterator[RaiseLine]:
        bids = [f"+{levels}" for levels in range(1, min(_HIGHEST_RAISE, len(self._levels)) + 1)]
        for line, found in self._in_suits("raise", bids).items():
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
        aim_of = Follower(guide).raising if kind == "raise" else Follower(guide).opening
        safe_levels = _safe_levels(kind, guide)

        def safe_aim_of(view: View) -> Aim:
            shapes = self._shapes(kind, view)
            return Aim(level_of(view.partners) + safe_levels[suit_cells(shapes)], shapes.suit)

        def sort(view: View) -> Numbers:
            held = self._shapes(kind, view).bonuses
            return np.where(held.sum(axis=1) == 1, held.argmax(axis=1), NO_LINE)

        def calls(option: str, view: View) -> Words:
            level, strain = aim_of(view)
            counts = (strain != Strain.NT) | (sort(view) != BONUSES.index("belote"))
            return spoken(Aim(level + steps(option) * counts, strain), view, self._rules)

        options = [f"+{levels}" for levels in range(_MOST_ADDED + 1)]
        # Not the highest merit: that hides a big bonus, and counts on later calls that no page can teach.
        topic = Topic(self._source(kind, sort), options, calls, safe_aim_of)
        for line, found in self._finder.safe_raises(topic).items():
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
            shapes = shapes_of(view.hands, self._rules, strain_of(view.standing))
            return np.where(shapes.has_king_or_queen, suit_cells(shapes), NO_LINE)

        def calls(option: str, view: View) -> Words:
            return np.where(is_coinched(view, steps(option, NEVER)), DOUBLE, follower.calls("overcall", view))

        levels = range(min(HIGHEST_COINCHE, self._rules.max_bid), self._rules.min_bid - 1, -1)
        options = ["pass", *map(str, levels)]
        for line, found in self._by_count("coinche", sort, lambda source: Topic(source, options, calls)).items():
            yield CoincheLine(*_figures(found), *_suit_cell(line))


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
