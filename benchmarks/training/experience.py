"""What the network learns from: positions met in self-play, and what several calls in each then bring.

Every call tried in a position is played on with the same cards and the same dice, so the luck of the deal
drops out of their differences, and no critic is needed.
"""

from typing import Any, NamedTuple

import numpy as np

from benchmarks.training.houses import TARGET
from benchmarks.training.survey import counts_in, outcomes_if_last
from benchmarks.training.tables import random_tables
from kernels.auction.calls import CAPOT, CAPOT_LEVEL, DOUBLE, PASS, level_of, strain_of
from kernels.auction.habits import LEVEL
from kernels.auction.state import NO_MATCH, PLACES, Auction, fields_of
from kernels.bidders.continuation import play_on
from kernels.bidders.counting import TRICK, Count
from kernels.bidders.styles import BEST, POINT, SOUND
from kernels.bidders.turn import Opinion, consult, hear
from kernels.deals.cards import NO_TRUMP, SEATS, SUITS
from kernels.deals.random import stream_key
from kernels.network.menu import BIDS_A_STRAIN, FIRST_BID
from kernels.network.model import Model
from kernels.play.capot_playout import CAPOT_MADE
from kernels.play.view import PARTNER
from kernels.results.match import CERTAIN, chances_at
from kernels.results.runs import Game, play
from kernels.results.settlement import Played
from kernels.rollouts.outcomes import final_outcomes
from kernels.rollouts.self_play import new_auctions, uniform_deals
from kernels.simd.arrays import Words

CALLS_TRIED = 4

_MATCH_SHARE = 0.3
_POINTS_IN_A_MATCH = 0.02  # so that a match that is all but decided is still played sensibly
_USUAL_SCORE = 24
_LEAST_SWING = 0.1

# Far more deals are bid than are learned from, and rare positions are kept more often than common ones.
# That biases nothing, since rarity is judged only on what the player knows.
_COMMON_SHARE = 1 / 7
_BIG_DECLARATION = 10
_FEW_LOSERS = 2
_HIGH_LEVEL = 17
_LONG_AUCTION = 10

# However bad they seem, a double and the bid that a count of the hand suggests keep this much weight.
_LEAST_WEIGHT = 0.15

# The sound player learns as if naming a suit that it does not hold cost this much. Against a bid that is sure to make,
# such a call loses little even as the last, so honesty alone would let it become a code that no person could read.
_BLUFF_COST = 1.0


class House(NamedTuple):
    game: Game
    model: Model[Words]
    match_chances: Words
    by_contract: bool  # whether the contract decides a match in which both sides reach the target


class Trials(NamedTuple):
    """A row for each position."""

    inputs: Any
    tried: Any  # entries of the menu
    returns: Any  # in points
    weights: Any
    legal: Any  # these two for the whole menu
    if_last: Any
    strengths: Any  # what each side takes in each strain, in tens: a side task that teaches it to value hands


def _is_rare(count: Count[Words]) -> Any:
    return ((count.losers <= _FEW_LOSERS * TRICK) | (count.bonus >= _BIG_DECLARATION * LEVEL)).any(axis=1)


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
        self._house = house
        self._dice = dice
        key = stream_key(int(dice.integers(1 << 63)), 0)
        deals = uniform_deals(key, count)
        self._played = play(house.game, deals, (0, 1), count)
        auctions = new_auctions(deals, key, count, random_tables(count, dice))
        kept = list[Words]()
        needs = 1 + (TARGET * dice.random((count, 2)) ** 1.7).astype(int)
        in_match = dice.random((count, 1)) < _MATCH_SHARE
        auctions[:, [PLACES.our_need, PLACES.their_need]] = np.where(in_match, needs, NO_MATCH)
        while len(auctions):
            chances = _COMMON_SHARE * _rarity(auctions, _is_rare(counts_in(house.model, auctions)))
            kept.append(auctions[dice.random(len(auctions)) < chances])
            play_on(house.model, auctions, one_call=True)
            auctions = auctions[auctions[:, PLACES.passes_left] > 0]
        self._auctions = np.vstack(kept)
        self._opinion: Opinion = consult(house.model, self._auctions)

    @property
    def inputs(self) -> Any:
        return self._opinion.inputs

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
        ends = outcomes_if_last(self._house.model, self._auctions, menu, self._played)
        return Trials(
            inputs=self._opinion.inputs,
            tried=tried.astype(np.int32),
            returns=returns,
            weights=weights.astype(np.float32),
            legal=menu >= 0,
            if_last=self._worth(ends, fields_of(self._auctions)).T,
            strengths=self._strengths(),
        )

    def _suggested(self) -> Any:
        """For a big hand, a bid near what it counts up to. The network would seldom come upon so long a jump."""
        menu = self._opinion.menu
        count = counts_in(self._house.model, self._auctions)
        dice = self._dice
        each = np.arange(len(menu))
        place = (count.cards + count.bonus + dice.logistic(0, 5, count.cards.shape)).argmax(axis=1)
        cards, bonus, losers = (field[each, place] for field in (count.cards, count.bonus, count.losers))
        capot = losers <= dice.uniform(0, 3 * TRICK, len(menu))
        level = np.where(capot, CAPOT_LEVEL, np.minimum(cards / LEVEL, 15)) + bonus / LEVEL
        strain = strain_of(menu[each, FIRST_BID + BIDS_A_STRAIN * place])
        call = (level + dice.uniform(-1, 3, len(menu))).astype(int) | strain << 8 | CAPOT * capot
        entry = _entries_for(np.where(capot | (bonus >= 5 * LEVEL), call, PASS), menu)
        return (np.arange(menu.shape[1]) == entry[:, None]) & (entry[:, None] > 0)

    def _returns(self, branches: Words, calls: Words) -> Any:
        play_on(self._house.model, auctions := hear(self._house.model, branches, calls))
        ends = final_outcomes(self._house.model, auctions, self._played)
        return self._worth(ends, fields_of(branches)) - _BLUFF_COST * is_bluff(branches, calls)

    def _worth(self, ends: Words, before: Auction[Words]) -> Any:
        """To the side that was on turn `before`. `ends` has side 0's `Outcomes`, with the auctions on its last axis."""
        first, second, won = ends[:3]
        is_second = before.turn % 2 == 1
        nets = (first - second).astype(np.float32)
        at = np.flatnonzero(before.our_need < NO_MATCH)
        needs = np.stack([before.our_need[at], before.their_need[at]])
        match_score = TARGET - np.where(is_second[at], needs[::-1], needs)

        def chance(first: Any, second: Any, edge: Any = 0) -> Any:
            totals = match_score[0] + first, match_score[1] + second
            ours, theirs = (np.ascontiguousarray(each, np.int32) for each in totals)
            return chances_at(self._house.match_chances, True, ours, theirs, edge * self._house.by_contract) / CERTAIN

        swing = np.maximum(chance(_USUAL_SCORE, 0) - chance(0, _USUAL_SCORE), _LEAST_SWING)
        gain = chance(first[..., at], second[..., at], won[..., at]) - chance(0, 0)
        nets[..., at] = _POINTS_IN_A_MATCH * nets[..., at] + gain * 2 * _USUAL_SCORE / swing
        return np.where(is_second, -nets, nets)

    def _strengths(self) -> Any:
        now = fields_of(self._auctions)
        strains = strain_of(self._opinion.menu[:, FIRST_BID::BIDS_A_STRAIN])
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
    seats = fields_of(auctions).seats
    suit = strain_of(calls) % SUITS
    holding, named = (
        word >> 8 * suit & 0xFF for word in (seats[0].hand, seats[0].first_levels | seats[PARTNER].first_levels)
    )
    length = np.bitwise_count(holding)
    has_jack = holding >> 4 & 1
    return (level_of(calls) > 0) & (strain_of(calls) != NO_TRUMP) & (named == 0) & (length + has_jack < 3)
