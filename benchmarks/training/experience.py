"""What the networks learn from: positions met in self-play, and what several calls in each then bring.

Every call tried in a position is played on with the same cards and the same dice, so the luck of the deal
drops out of their differences, and no critic is needed.
"""

from typing import Any, NamedTuple

import numpy as np

from benchmarks.training.houses import TARGET
from benchmarks.training.natural import HABITS, by_suit, count_hands, natural_calls
from kernels.bidding.auction import DOUBLE, NO_MATCH, PLACES, fields_of, level_of, strain_of
from kernels.bidding.continuation import final_scores, play_on
from kernels.bidding.house_rules import HouseRules
from kernels.bidding.menu import BIDS_A_STRAIN, FIRST_BID
from kernels.bidding.model import Model
from kernels.bidding.self_play import new_tables, uniform_deals
from kernels.bidding.styles import BEST, POINT, SOUND
from kernels.bidding.turn import Opinion, consult, hear
from kernels.deals.cards import NO_TRUMP, SEATS, SUITS
from kernels.deals.random import stream_key
from kernels.play.view import PARTNER
from kernels.results.match import CERTAIN, chances_at
from kernels.results.runs import Game, play
from kernels.results.settlement import Played
from kernels.simd.arrays import Words

CALLS_TRIED = 4

_MATCH_SHARE = 0.3
_POINTS_IN_A_MATCH = 0.02  # so that a match that is all but decided is still played sensibly
_USUAL_SCORE, _LEAST_SWING = 24, 0.1

# Deals with a rare hand are kept this many times as often, and weighted back. Such a hand has a declaration of
# this many tens, or expects this many in cards.
_RARE_BOOST, _BIG_DECLARATION, _STRONG_HAND = 3, 10, 16
_HIGH_LEVEL = 17
_SWAPPED_SHARE = 0.1

# The sound player learns as if naming a suit that it does not hold cost this much. Bluffs that gain less die
# out, and so its calls stay readable to people.
_BLUFF_COST = 1.0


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


class Positions:
    """Every turn with a choice in some self-played deals."""

    def __init__(self, house: House, count: int, dice: np.random.Generator) -> None:
        self._house, self._dice = house, dice
        key = stream_key(int(dice.integers(1 << 63)), 0)
        dealt = _RARE_BOOST * count
        deals = uniform_deals(key, dealt)
        self._played, self._hands = play(house.game, deals, (0, 1), dealt), deals[:SEATS, :dealt].ravel()
        self._counts = count_hands(self._hands, house.game.bonuses)
        rare = (self._counts.bonus.max(axis=0) >= _BIG_DECLARATION) | (self._counts.alone.max(axis=0) >= _STRONG_HAND)
        self._is_rare = rare.reshape(SEATS, dealt)
        tables = new_tables(deals, key, dealt)[self._is_rare.any(axis=0) | (np.arange(dealt) < count)]
        needs = 1 + (TARGET * dice.random((len(tables), 2)) ** 1.7).astype(int)
        in_match = dice.random((len(tables), 1)) < _MATCH_SHARE
        tables[:, [PLACES.our_need, PLACES.their_need]] = np.where(in_match, needs, NO_MATCH)
        turns = []
        while len(tables):
            turns.append(tables.copy())
            play_on(house.model, tables, one_call=True)
            tables = tables[tables[:, PLACES.passes_left] > 0]
        auctions = np.vstack(turns)
        # A natural player's later turns teach the sound one to go on from calls that it would not have made.
        now = fields_of(auctions)
        wanted = (now.seats[0].style == SOUND) | (dice.random(len(auctions)) < 0.6)
        self._auctions = auctions[wanted & ((now.doubling == 0) | (now.ours == 1))]
        self._opinion: Opinion = consult(house.model, self._auctions)

    def examples(self) -> Examples:
        """A teacher sees one hand only, so some can be swapped for the rare ones that bid capots."""
        auctions, swapped = self._auctions.copy(), self._dice.random(len(self._auctions)) < _SWAPPED_SHARE
        strongest = self._hands[self._counts.losers.min(axis=0) <= 2]
        auctions[swapped, PLACES.seats[0].hand] = self._dice.choice(strongest, swapped.sum())
        now, opinion = fields_of(auctions), consult(self._house.model, auctions)
        menu = opinion.menu
        count, chosen = count_hands(now.seats[0].hand, self._house.game.bonuses), []
        for habits in HABITS.values():
            call = natural_calls(habits, now, count, self._house.rules, self._dice)[:, None]
            fits = (menu >> 8 == call >> 8) & (menu <= call)
            chosen.append((fits * np.arange(menu.shape[1], dtype=np.int8)).max(axis=1))
        return Examples(opinion.inputs, menu >= 0, np.stack(chosen, axis=1).astype(np.int32))

    def trials(self, focus: float) -> Trials:
        """A call that seems to lose `focus` points counts half as much as the best."""
        menu, now = self._opinion.menu, fields_of(self._auctions)
        values = np.where(menu >= 0, self._opinion.values.astype(np.float32) / POINT, -np.inf)
        losses = values.max(axis=1, keepdims=True) - values
        # Drawn without replacement, by a power law, so that no call dies out.
        reluctance = (1 + losses / 2) * np.where(menu == DOUBLE, np.float32(0.4), np.float32(1))
        waits = reluctance * reluctance * reluctance * (self._dice.standard_exponential(menu.shape, np.float32) + 1e-9)
        waits[losses == 0] = 0
        tried = waits.argpartition(CALLS_TRIED, axis=1)[:, :CALLS_TRIED]
        calls, losses = (np.take_along_axis(each, tried, axis=1) for each in (menu, losses))
        position, column = np.nonzero(calls >= 0)
        branches = self._auctions[position]
        branches[:, PLACES.seats[0].style] = BEST
        returns = np.zeros(tried.shape, np.float32)
        returns[position, column] = self._returns(branches, calls[position, column])
        # A weight that depends on what the player knows biases nothing, so rare positions keep their boost.
        rare = self._is_rare[now.turn % SEATS, now.deal] | (level_of(now.bid) >= _HIGH_LEVEL)
        weights = np.where(rare, _RARE_BOOST, 1) / np.where(self._is_rare.any(axis=0)[now.deal], _RARE_BOOST, 1)
        weights = weights[:, None] / (1 + (losses / focus) ** 2)
        return Trials(
            self._opinion.inputs, tried.astype(np.int32), returns, weights.astype(np.float32), self._strengths()
        )

    def _returns(self, branches: Words, calls: Words) -> Any:
        model, before = self._house.model, fields_of(branches)
        finished = hear(model, branches, calls)
        play_on(model, finished)
        scores = final_scores(model, finished, self._played)
        second = before.turn % 2 == 1
        nets = (scores[0] - scores[1]).astype(np.float32)
        at = np.flatnonzero(before.our_need < NO_MATCH)
        needs = np.stack([before.our_need[at], before.their_need[at]])
        standing = TARGET - np.where(second[at], needs[::-1], needs)
        nets[at] = _POINTS_IN_A_MATCH * nets[at] + self._wins_as_points(standing, scores[:, at])
        return np.where(second, -nets, nets) - _BLUFF_COST * is_bluff(branches, calls)

    def _wins_as_points(self, standing: Any, scores: Any) -> Any:
        def chance(gains: Any) -> Any:
            ours, theirs = (standing + gains).astype(np.int32)
            return chances_at(self._house.match_table, True, ours, theirs) / CERTAIN

        swing = chance(np.array([[_USUAL_SCORE], [0]])) - chance(np.array([[0], [_USUAL_SCORE]]))
        return (chance(scores) - chance(0)) * 2 * _USUAL_SCORE / np.maximum(swing, _LEAST_SWING)

    def _strengths(self) -> Any:
        now, strains = fields_of(self._auctions), strain_of(self._opinion.menu[:, FIRST_BID::BIDS_A_STRAIN])
        sides = [_tens(self._played, ((now.turn + later) % 2)[:, None], strains, now.deal[:, None]) for later in (0, 1)]
        return np.hstack(sides).astype(np.float32)


def _tens(played: Played[Words], side: Any, strain: Any, deal: Any) -> Any:
    bonuses = played.bonuses[strain, deal] >> 8 * side
    return played.results[side, strain, deal] / 10 + np.minimum((bonuses & 0xFF) + (bonuses >> 16 & 0xFF), 20) - 9


def is_bluff(auctions: Words, calls: Words) -> Any:
    """Whether each call is the side's first in a suit, on one card or none, or on two without the jack."""
    seats, suit, each = fields_of(auctions).seats, strain_of(calls) % SUITS, np.arange(len(calls))
    holding, named = by_suit(seats[0].hand)[suit, each], by_suit(seats[0].first_levels | seats[PARTNER].first_levels)
    length, has_jack = np.bitwise_count(holding), holding >> 4 & 1
    return (level_of(calls) > 0) & (strain_of(calls) != NO_TRUMP) & (named[suit, each] == 0) & (length + has_jack < 3)
