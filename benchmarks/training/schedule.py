"""A whole training, round by round, with a checkpoint to resume from."""

import pickle
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import jax
import numpy as np

from advisor import Rules
from advisor.analysis.encoding import game_of, house_rules
from benchmarks.training.experience import House, Positions
from benchmarks.training.houses import TARGET, houses
from benchmarks.training.learner import Learner, taught
from benchmarks.training.narrowing import narrowed
from kernels.auction.state import PLACES
from kernels.bidders.continuation import play_on
from kernels.bidders.players import STRANGER
from kernels.bidders.styles import BEST
from kernels.deals.cards import SEATS
from kernels.deals.random import stream_key
from kernels.network.layers import pack
from kernels.network.model import Weights, build_model
from kernels.results.runs import play
from kernels.rollouts.outcomes import final_scores
from kernels.rollouts.self_play import match_chances, new_auctions, uniform_deals

_HOUSES_A_ROUND = 6
_DEALS_A_HOUSE = 3584
_MATCH_DEALS = 4096
_TEST_DEALS = 30_000
_ROUNDING_DEALS = 150_000
_PEAK_RATE = 8e-3
_WARM_UP = 3


class Progress(NamedTuple):
    terms: tuple[int, ...]  # the seed, the rounds in all, and the rounds in a stage
    rounds: int
    learner: Learner

    @property
    def weights(self) -> Weights:
        return self.learner.rounded()


def margin_over_naturals(weights: Weights, rules: Rules) -> float:
    """A deal, for a pair that makes the network's first choices, on deals that training never sees."""
    game = game_of(rules)
    key = stream_key(0, 1)
    margin = 0.0
    model = build_model(house_rules(rules), game.bonuses, weights)
    deals = uniform_deals(key, _TEST_DEALS)
    played = play(game, deals, (0, 1), _TEST_DEALS)
    for side in (0, 1):
        auctions = new_auctions(deals, key, _TEST_DEALS, [STRANGER._replace(sound=0.0)] * SEATS)
        for places in PLACES.seats:
            auctions[:, places.reputation] = 0
        for places in PLACES.seats[side::2]:
            auctions[:, places.style] = BEST
        play_on(model, auctions)
        scores = final_scores(model, auctions, played)
        margin += float((scores[side] - scores[1 - side]).mean()) / 2
    return margin


def _house(rules: Rules, weights: Weights, stage: int) -> House:
    told = house_rules(rules)
    game = game_of(rules)
    model = build_model(told, game.bonuses, weights)
    by_contract = bool(told.contract_wins_match)
    chances = match_chances(game, model, stream_key(stage, 2), TARGET, _MATCH_DEALS, by_contract)
    return House(game, model, chances, by_contract)


def _stage(progress: Progress) -> Progress:
    """The match is solved afresh for each stage, as the table now bids."""
    (seed, rounds, stage_rounds), start, learner = progress
    spread, shares = houses(seed)
    built: dict[int, House] = {}
    for number in range(start, min(start + stage_rounds, rounds)):
        dice = np.random.default_rng([seed, number])
        left = 1 - number / rounds
        weights = learner.rounded()
        trials = []
        network = pack(weights)
        for place in dice.choice(len(spread), _HOUSES_A_ROUND, p=shares):
            house = built[place] = built.get(place) or _house(spread[place], weights, start)
            positions = Positions(house._replace(model=house.model._replace(network=network)), _DEALS_A_HOUSE, dice)
            trials.append(positions.trials(focus=3 + 4 * left))
        rate = _PEAK_RATE * min((number + 1) / _WARM_UP, left * (1 + left) / 2)
        learner = taught(learner, trials, rate, 0.1 + 0.9 * left, dice)
    return Progress(progress.terms, min(start + stage_rounds, rounds), jax.device_get(learner))


def finished(progress: Progress) -> Weights:
    """The network in 8 bits, rounded to suit the positions that it meets under every set of rules."""
    seed, rounds, _stage_rounds = progress.terms
    weights = progress.weights
    dice = np.random.default_rng([seed, rounds])
    spread, shares = houses(seed)
    built = (_house(rules, weights, rounds) for rules in spread)
    inputs = np.vstack(
        [
            Positions(house, int(share * _ROUNDING_DEALS), dice).inputs
            for house, share in zip(built, shares, strict=True)
        ]
    )
    return narrowed(weights, inputs)


def train(seed: int, rounds: int, stage_rounds: int, checkpoint: Path) -> Iterator[Progress]:
    """The start and the end of each stage. A resumed training ends with the same weights as an unbroken one."""
    terms = (seed, rounds, stage_rounds)
    dice = np.random.default_rng(seed)
    progress = Progress(terms, 0, Learner.new(dice))
    if checkpoint.exists():
        progress = pickle.loads(checkpoint.read_bytes())
        if progress.terms != terms:
            raise ValueError(f"{checkpoint} is of another training. Delete it, or name another.")
    yield progress
    while progress.rounds < rounds:
        progress = _stage(progress)
        draft = checkpoint.with_suffix(".draft")
        draft.write_bytes(pickle.dumps(progress))
        draft.replace(checkpoint)
        yield progress
