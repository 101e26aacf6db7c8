"""What the networks learn from: positions met in self-play, and what several calls in each then bring.

Every call tried in a position is played on with the same cards and the same dice, so the luck of the deal
drops out of their differences, and no critic is needed.
"""

from typing import Any, NamedTuple

import numpy as np

from benchmarks.training.houses import TARGET
from benchmarks.training.natural import HABITS, by_suit, count_hands, natural_calls
from kernels.bidding.auction import (
    CAPOT,
    CAPOT_LEVEL,
    DOUBLE,
    NO_MATCH,
    PASS,
    PLACES,
    Auction,
    fields_of,
    level_of,
    strain_of,
)
from kernels.bidding.continuation import play_on
from kernels.bidding.house_rules import HouseRules
from kernels.bidding.menu import BIDS_A_STRAIN, FIRST_BID
from kernels.bidding.model import Model
from kernels.bidding.outcomes import final_scores
from kernels.bidding.self_play import new_tables, uniform_deals
from kernels.bidding.styles import BEST, POINT, SOUND
from kernels.bidding.turn import Opinion, consult, hear
from kernels.deals.cards import NO_TRUMP, SEATS, SUITS
from kernels.deals.random import stream_key
from kernels.play.capot_playout import CAPOT_MADE
from kernels.play.view import PARTNER
from kernels.results.match import CERTAIN, chances_at
from kernels.results.runs import Game, play
from kernels.results.settlement import Played
from kernels.simd.arrays import Words

CALLS_TRIED = 4

_MATCH_SHARE = 0.3
_POINTS_IN_A_MATCH = 0.02  # so that a match that is all but decided is still played sensibly
_USUAL_SCORE, _LEAST_SWING = 24, 0.1

# Far more deals are bid than are learned from, and rare positions are kept more often than common ones.
# That biases nothing, since rarity is judged only on what the player knows.
_COMMON_SHARE = 1 / 7
_BIG_DECLARATION, _FEW_LOSERS, _HIGH_LEVEL, _LONG_AUCTION = 10, 2, 17, 10
_SWAPPED_SHARE = 0.1

# However bad they seem, a double and the bid that a count of the hand suggests keep this much weight.
_LEAST_WEIGHT = 0.15

# The sound player learns as if naming a suit that it does not hold cost this much, and as if the table fell
# silent after this share of calls. Bluffs and traps that gain less die out, so people can read its calls.
_BLUFF_COST, _SILENCE = 1.0, 0.1


class House(NamedTuple):
    rules: HouseRules
    game: Game
    model: Model[Words]
    match_table: Words


class Trials(NamedTuple):
    """For the sound network, a row a position."""

    inputs: Any
    tried: Any  # entries of the menu
    returns: Any  # in points
    weights: Any
    strengths: Any  # what each side takes in each strain, in tens: a side task that teaches it to value hands


class Examples(NamedTuple):
    """For the natural network, a row a position."""

    inputs: Any
    legal: Any
    chosen: Any  # by style


def _rarity(auctions: Words, has_rare_hand: Any) -> Any:
    """How many times as often as a common position each is kept."""
    now = fields_of(auctions)
    level = level_of(now.bid)
    rare = has_rare_hand | (level >= _HIGH_LEVEL) | (level == 0) & (now.passes_left == 1)
    uncommon = (now.doubling > 0) | (now.turn >= _LONG_AUCTION) | (strain_of(now.bid) == NO_TRUMP) | (level >= 14)
    # A natural player's later turns teach the sound one to go on from calls that it would not have made.
    own_history = np.where((now.seats[0].style == SOUND) | (now.turn < SEATS), 1, 0.6)
    has_choice = np.where(now.doubling > 0, now.ours, 1)
    return (
        np.where(now.bid & CAPOT, 1 / _COMMON_SHARE, np.where(rare, 3.5, np.where(uncommon, 1.4, 1)) * own_history)
        * has_choice
    )


class Positions:
    """Some of the turns of self-played deals."""

    def __init__(self, house: House, count: int, dice: np.random.Generator) -> None:
        self._house, self._dice = house, dice
        key = stream_key(int(dice.integers(1 << 63)), 0)
        deals = uniform_deals(key, count)
        self._played, self._hands = play(house.game, deals, (0, 1), count), deals[:SEATS, :count].ravel()
        counts = count_hands(self._hands, house.game.bonuses)
        self._is_strong = counts.losers.min(axis=0) <= _FEW_LOSERS
        is_rare = (self._is_strong | (counts.bonus.max(axis=0) >= _BIG_DECLARATION)).reshape(SEATS, count)
        tables, kept = new_tables(deals, key, count), list[Words]()
        needs = 1 + (TARGET * dice.random((count, 2)) ** 1.7).astype(int)
        in_match = dice.random((count, 1)) < _MATCH_SHARE
        tables[:, [PLACES.our_need, PLACES.their_need]] = np.where(in_match, needs, NO_MATCH)
        while len(tables):
            chances = _COMMON_SHARE * _rarity(tables, is_rare[len(kept) % SEATS, tables[:, PLACES.deal]])
            kept.append(tables[dice.random(len(tables)) < chances])
            play_on(house.model, tables, one_call=True)
            tables = tables[tables[:, PLACES.passes_left] > 0]
        self._auctions = np.vstack(kept)
        self._opinion: Opinion = consult(house.model, self._auctions)

    @property
    def inputs(self) -> Any:
        return self._opinion.inputs

    def examples(self) -> Examples:
        """A teacher sees one hand only, so some can be swapped for the rare ones that bid capots."""
        auctions, swapped = self._auctions.copy(), self._dice.random(len(self._auctions)) < _SWAPPED_SHARE
        auctions[swapped, PLACES.seats[0].hand] = self._dice.choice(self._hands[self._is_strong], swapped.sum())
        now, opinion = fields_of(auctions), consult(self._house.model, auctions)
        menu = opinion.menu
        count = count_hands(now.seats[0].hand, self._house.game.bonuses)
        calls = (natural_calls(habits, now, count, self._house.rules, self._dice) for habits in HABITS.values())
        chosen = [_entries_for(each, menu) for each in calls]
        return Examples(opinion.inputs, menu >= 0, np.stack(chosen, axis=1).astype(np.int32))

    def trials(self, focus: float) -> Trials:
        """A call that seems to lose `focus` points counts half as much as the best."""
        menu = self._opinion.menu
        values = np.where(menu >= 0, self._opinion.values.astype(np.float32) / POINT, -np.inf)
        losses = values.max(axis=1, keepdims=True) - values
        # Drawn without replacement, by a power law, so that no call dies out.
        reluctance = (1 + losses / 2) * np.where(menu == DOUBLE, np.float32(0.4), np.float32(1))
        waits = reluctance * reluctance * reluctance * (self._dice.standard_exponential(menu.shape, np.float32) + 1e-9)
        suggested = self._suggested()
        waits[(losses == 0) | suggested] = 0
        tried = waits.argpartition(CALLS_TRIED, axis=1)[:, :CALLS_TRIED]
        calls, losses = (np.take_along_axis(each, tried, axis=1) for each in (menu, losses))
        position, column = np.nonzero(calls >= 0)
        branches = self._auctions[position]
        branches[:, PLACES.seats[0].style] = BEST
        returns = np.zeros(tried.shape, np.float32)
        returns[position, column] = self._returns(branches, calls[position, column])
        watched = (calls == DOUBLE) | np.take_along_axis(suggested, tried, axis=1)
        weights = np.maximum(1 / (1 + (losses / focus) ** 2), _LEAST_WEIGHT * watched)
        return Trials(
            self._opinion.inputs, tried.astype(np.int32), returns, weights.astype(np.float32), self._strengths()
        )

    def _suggested(self) -> Any:
        """For a big hand, a bid near what it counts up to. The network would seldom come upon so long a jump."""
        menu, now = self._opinion.menu, fields_of(self._auctions)
        count, each = count_hands(now.seats[0].hand, self._house.game.bonuses), np.arange(len(menu))
        strain = (count.alone + count.bonus + self._dice.logistic(0, 0.5, count.alone.shape)).argmax(axis=0)
        bonus, capot = count.bonus[strain, each], count.losers[strain, each] <= self._dice.uniform(0, 3, len(menu))
        level = np.where(capot, CAPOT_LEVEL, np.minimum(count.alone[strain, each], 16) - 1) + bonus
        call = (level + self._dice.uniform(-1, 3, len(menu))).astype(int) | strain << 8 | CAPOT * capot
        entry = _entries_for(np.where(capot | (bonus >= 5), call, PASS), menu)
        return (np.arange(menu.shape[1]) == entry[:, None]) & (entry[:, None] > 0)

    def _returns(self, branches: Words, calls: Words) -> Any:
        auctions, before = hear(self._house.model, branches, calls), fields_of(branches)
        if_silent = self._worth(auctions, before)
        play_on(self._house.model, auctions)
        worth = _SILENCE * if_silent + (1 - _SILENCE) * self._worth(auctions, before)
        return worth - _BLUFF_COST * is_bluff(branches, calls)

    def _worth(self, auctions: Words, before: Auction[Words]) -> Any:
        """To the side that was on turn `before`, if the auctions end as they now stand."""
        scores, second = final_scores(self._house.model, auctions, self._played), before.turn % 2 == 1
        nets, at = (scores[0] - scores[1]).astype(np.float32), np.flatnonzero(before.our_need < NO_MATCH)
        needs = np.stack([before.our_need[at], before.their_need[at]])
        match_score = TARGET - np.where(second[at], needs[::-1], needs)
        nets[at] = _POINTS_IN_A_MATCH * nets[at] + self._wins_as_points(match_score, scores[:, at])
        return np.where(second, -nets, nets)

    def _wins_as_points(self, match_score: Any, scores: Any) -> Any:
        def chance(gains: Any) -> Any:
            ours, theirs = (match_score + gains).astype(np.int32)
            return chances_at(self._house.match_table, True, ours, theirs) / CERTAIN

        swing = chance(np.array([[_USUAL_SCORE], [0]])) - chance(np.array([[0], [_USUAL_SCORE]]))
        return (chance(scores) - chance(0)) * 2 * _USUAL_SCORE / np.maximum(swing, _LEAST_SWING)

    def _strengths(self) -> Any:
        now, strains = fields_of(self._auctions), strain_of(self._opinion.menu[:, FIRST_BID::BIDS_A_STRAIN])
        sides = [_tens(self._played, ((now.turn + later) % 2)[:, None], strains, now.deal[:, None]) for later in (0, 1)]
        return np.hstack(sides).astype(np.float32)


def _entries_for(calls: Any, menu: Words) -> Any:
    """The highest legal entry of each call's kind that is not above it, or else the pass."""
    fits = (menu >> 8 == calls[:, None] >> 8) & (menu <= calls[:, None])
    return (fits * np.arange(menu.shape[1], dtype=np.int8)).max(axis=1)


def _tens(played: Played[Words], side: Any, strain: Any, deal: Any) -> Any:
    bonuses = played.bonuses[strain, deal] >> 8 * side
    result = played.results[side, strain, deal] % CAPOT_MADE
    return result / 10 + np.minimum((bonuses & 0xFF) + (bonuses >> 16 & 0xFF), 20) - 9


def is_bluff(auctions: Words, calls: Words) -> Any:
    """Whether each call is the side's first in a suit, on one card or none, or on two without the jack."""
    seats, suit, each = fields_of(auctions).seats, strain_of(calls) % SUITS, np.arange(len(calls))
    holding, named = by_suit(seats[0].hand)[suit, each], by_suit(seats[0].first_levels | seats[PARTNER].first_levels)
    length, has_jack = np.bitwise_count(holding), holding >> 4 & 1
    return (level_of(calls) > 0) & (strain_of(calls) != NO_TRUMP) & (named[suit, each] == 0) & (length + has_jack < 3)
