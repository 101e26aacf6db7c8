"""Tries cards on deals that fit the auction and the play so far."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from advisor.analysis.cards.courses import Traced
from advisor.analysis.cards.ducks import Ducks
from advisor.analysis.cards.endings import Ending
from advisor.analysis.encoding import game_of
from advisor.analysis.positions import hearing_of, match_of, position_of
from advisor.analysis.racing.sums import ChoiceTotals, added
from advisor.game.cards import DECK, Card, Strain
from advisor.game.scoring import CARD_POINTS, POT
from advisor.game.seats import SEATS
from advisor.question.card_play import CardPlay
from advisor.question.sampling import Chunk, Sampling
from advisor.question.situation import Situation
from advisor.stopping import check_stop
from kernels.deals.cards import STRAINS
from kernels.deals.dealing import WEIGHT
from kernels.deals.declarations import declare
from kernels.deals.random import stream_key
from kernels.play.onward import Play
from kernels.play.replay import OFF_POLICY, Line, Record, Replay
from kernels.results.census import moments, weight_by_bit
from kernels.results.contract import Scores, Stakes, bonus_tens, contract_scores
from kernels.simd.arrays import Floats, Sums, Words, columns

# Bonuses are kept in a byte each for declarations and for belote.
_MOST_TENS = 2 * 0xFF

# In a match the solver plays for the chance of winning. Its least step counts as this many points of net.
_POINTS_IN_A_CHANCE = 16


class LayoutTotals(NamedTuple):
    """Weights of the deals, whatever card is played next."""

    weight: Floats
    square: Floats  # the sum of the squares of the weights
    holdings: Floats  # by seat and card
    bonuses: Floats  # by the declarers' bonuses that count, in tens


class LineTotals(NamedTuple):
    """Weighted sums of where one card leads."""

    made: Floats
    card_points: Floats  # the declarers', at the end
    by_the_maxims: Floats  # our net if all four played on so, which counts on mistakes that perfect play has not
    winners: Floats  # by whether the trick is ruffed, and by its winner's place from the leader


class Sample:
    def __init__(self, deals: Words, count: int, bonuses: Words, replay: Replay) -> None:
        self.deals = deals
        self.count = count
        self.bonuses = bonuses
        self.replay = replay
        self.weights: Words = deals[WEIGHT, :count]
        self.lines: dict[Card, tuple[Line, Scores]] = {}  # by the maxims
        self.solved: dict[Card, tuple[Line, Scores]] = {}  # which counts in their place
        self.ending: Ending | None = None


class CardRun:
    def __init__(self, play: CardPlay, believed: Situation, off_policy: float = OFF_POLICY) -> None:
        """With `off_policy` at 1, the cards that the others chose say only what the rules of play make them."""
        bid, _declarer, doubling = play.contract
        rules = believed.rules
        self._play = play
        self._believed = believed
        self._off_policy = off_policy
        self._game = game_of(rules)
        self._match = match_of(believed)
        self._stakes = Stakes(play.contract.side, bid.level, int(bid.capot), int(doubling), rules.stake(bid, doubling))
        self.point_value = self._match.point_value() if self._match else None
        winners = [trick.winning_seat(bid.strain) % 2 for trick in play.tricks.tricks]
        capot_was_on = [set(winners[:number]) <= {play.contract.side} for number in range(len(winners) + 1)]
        self._capot_is_on = capot_was_on[-1]
        self._ducks = Ducks(play)
        self._record = Record(
            int(bid.strain),
            play.contract.side,
            [card.bit for card in play.played],
            [place != play.seat for place, _trick, _card in play.tricks.plays()],
            [self._policy(bid.capot and is_on) for is_on in capot_was_on],
        )

    def _policy(self, every_trick: bool) -> Play:
        return Play(self._play.contract.bid.strain is Strain.NT, every_trick, self._game.duties)

    def _evidence(self, deals: Words, count: int) -> Floats:
        check_stop()
        weights = Replay(self._record, deals, count).likelihoods(self._off_policy)
        if self._ducks and self._off_policy < 1:
            tens = bonus_tens(self._bonuses(deals, count), self._stakes.side)
            weights *= self._ducks.likelihoods(deals[:SEATS, :count], tens)
        return weights

    def _bonuses(self, deals: Words, count: int) -> Words:
        bonuses = columns(STRAINS, deals=count)
        declare(deals, self._game.bonuses, bonuses, count)
        return bonuses[self._record.strain, :count]

    def prepare_to_draw(self, sampling: Sampling) -> None:
        evidence = self._evidence if any(self._record.are_theirs) else None
        self._position = position_of(self._believed, sampling.threads, evidence)
        self._seed = sampling.seed

    def sample(self, chunk: Chunk) -> Sample:
        return self._sample_of(
            self._position.draw(stream_key(self._seed, chunk.stream), chunk.deals).deals, chunk.deals
        )

    def every_deal(self) -> Sample:
        return self._sample_of(*hearing_of(self._believed).every_deal(self._evidence))

    def _sample_of(self, deals: Words, count: int) -> Sample:
        check_stop()
        return Sample(deals, count, self._bonuses(deals, count), Replay(self._record, deals, count))

    def _needs_all(self, sample: Sample) -> Words:
        """While the declarers can still take every trick and need to, all play for that."""
        stakes = self._stakes
        needs_all: Words = stakes.capot | (stakes.level >= POT + bonus_tens(sample.bonuses, stakes.side))
        return needs_all & self._capot_is_on

    def _line(self, sample: Sample, card: Card) -> Line:
        needs_all = self._needs_all(sample)
        first, *other = (sample.replay.line(card.bit, self._policy(bool(all_))) for all_ in np.unique(needs_all))
        return Line(*np.where(needs_all, other[0], first)) if other else first

    def _scores(self, results: Words, bonuses: Words) -> Scores:
        check_stop()
        return contract_scores(results, bonuses, self._stakes, self._game.scores)

    def _by_the_maxims(self, sample: Sample, card: Card) -> tuple[Line, Scores]:
        if card not in sample.lines:
            line = self._line(sample, card)
            sample.lines[card] = line, self._scores(line.result, sample.bonuses)
        return sample.lines[card]

    def _tried(self, sample: Sample, card: Card) -> tuple[Line, Scores]:
        return sample.solved.get(card) or self._by_the_maxims(sample, card)

    def _for_us(self, scores: Scores) -> tuple[Words, Words, Words]:
        """Our score, theirs, and 1 where we win the contract or else -1."""
        declarers, defenders, made = scores
        return (declarers, defenders, 2 * made - 1) if self._play.we_declare else (defenders, declarers, 1 - 2 * made)

    def _payoffs(self, results: Words, bonuses: Words) -> tuple[Sums, Words]:
        """What we play for, and whether we win the contract. The match comes first, and then the net."""
        us, them, won = self._for_us(self._scores(results, bonuses))
        payoffs = (us - them).astype(np.int64)
        if self._match:
            payoffs += _POINTS_IN_A_CHANCE * self._match.chances(us, them, won)
        return payoffs, won.clip(0)

    def solve(self, sample: Sample, cards: Sequence[Card], threads: int) -> None:
        """Play the ending after each card perfectly, in place of the maxims."""
        hands = sample.deals[:SEATS, : sample.count]
        sample.ending = Ending(self._play, self._game.duties, hands, sample.weights, sample.bonuses, self._payoffs)
        for card, line in sample.ending.lines(cards, threads).items():
            sample.solved[card] = line, self._scores(line.result, sample.bonuses)

    def outcomes(self, sample: Sample, card: Card) -> tuple[Words, Words]:
        """By deal, our net after this card, and whether the contract is made."""
        scores = self._tried(sample, card)[1]
        us, them, _won = self._for_us(scores)
        return us - them, scores.made

    def played_out(self, sample: Sample, deals: Sums, card: Card) -> Sums:
        """For some deals, the numbers of the cards from the trick in progress on, as this card's figures have them."""
        if sample.ending:
            return sample.ending.played_out(deals, card)
        needs_all = self._needs_all(sample)
        traced = Traced(self._record, sample.deals, sample.count)
        first, *other = (traced.onward(card.bit, self._policy(bool(all_))) for all_ in np.unique(needs_all))
        cards: Sums = np.where(needs_all[:, None], other[0], first) if other else first
        return cards[deals]

    def deal_totals(self, sample: Sample) -> LayoutTotals:
        weights = sample.weights.astype(np.int64)
        holdings = weight_by_bit(sample.deals[:SEATS], len(DECK), sample.deals, sample.count)
        bonuses = np.bincount(bonus_tens(sample.bonuses, self._stakes.side), weights, _MOST_TENS + 1)
        return LayoutTotals._make(added(None, part) for part in (weights.sum(), weights @ weights, holdings, bonuses))

    def choice_totals(self, sample: Sample, cards: Sequence[Card]) -> ChoiceTotals:
        ends = [self._for_us(self._tried(sample, card)[1]) for card in cards]
        nets = moments([us - them for us, them, _won in ends], sample.weights)
        wins = moments([self._match.chances(*end) for end in ends], sample.weights) if self._match else None
        return ChoiceTotals(added(None, nets), added(None, wins))

    def sequel_totals(self, sample: Sample, card: Card) -> LineTotals:
        (winner, is_ruffed, result), scores = self._tried(sample, card)
        weights = sample.weights.astype(np.int64)
        winners = np.bincount(SEATS * is_ruffed + winner, weights, 2 * SEATS).reshape(2, SEATS)
        us, them, _won = self._for_us(self._by_the_maxims(sample, card)[1])
        sums = scores.made @ weights, (result - 1).clip(0, CARD_POINTS) @ weights, (us - them) @ weights, winners
        return LineTotals._make(added(None, part) for part in sums)
