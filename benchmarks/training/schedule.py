"""A whole training, round by round, with a checkpoint to resume from."""

import pickle
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import jax
import numpy as np

from advisor import Rules
from advisor.analysis.tables import game_of, house_rules
from benchmarks.training.experience import House, Positions
from benchmarks.training.houses import TARGET, houses
from benchmarks.training.learner import NATURAL_SIZES, SOUND_SIZES, Learner, imitation_loss, taught, trial_loss
from benchmarks.training.narrowing import narrowed
from kernels.bidding.auction import PLACES
from kernels.bidding.continuation import play_on
from kernels.bidding.model import Weights, build_model, with_weights
from kernels.bidding.outcomes import final_scores
from kernels.bidding.self_play import match_table, new_tables, uniform_deals
from kernels.bidding.styles import BEST, NATURALS
from kernels.bidding.turn import OUTPUTS
from kernels.deals.random import stream_key
from kernels.results.runs import play

_HOUSES_A_ROUND, _DEALS_A_HOUSE = 6, 3584
_MATCH_DEALS, _TEST_DEALS, _ROUNDING_DEALS = 4096, 30_000, 150_000
_PEAK_RATE, _WARM_UP = 8e-3, 3

# The natural network has a fixed teacher, so after its first rounds it only has to keep up with the table.
_IMITATION_ROUNDS, _IMITATE_EVERY = 150, 10


class Progress(NamedTuple):
    terms: tuple[int, ...]  # the seed, the rounds in all, and the rounds in a stage
    rounds: int
    sound: Learner
    natural: Learner

    @property
    def weights(self) -> Weights:
        return Weights(self.sound.rounded(OUTPUTS), self.natural.rounded(NATURAL_SIZES[-1]))


def margin_over_naturals(weights: Weights, rules: Rules) -> float:
    """A deal, for a pair that makes the sound network's first choices, on deals that training never sees."""
    game, key, margin = game_of(rules), stream_key(0, 1), 0.0
    model, deals = build_model(house_rules(rules), game.bonuses, weights), uniform_deals(key, _TEST_DEALS)
    played = play(game, deals, (0, 1), _TEST_DEALS)
    for side in (0, 1):
        auctions = new_tables(deals, key, _TEST_DEALS)
        for seat, places in enumerate(PLACES.seats):
            auctions[:, places.style] = BEST if seat % 2 == side else np.arange(_TEST_DEALS) % len(NATURALS)
        play_on(model, auctions)
        scores = final_scores(model, auctions, played)
        margin += float((scores[side] - scores[1 - side]).mean()) / 2
    return margin


def _house(rules: Rules, weights: Weights, stage: int) -> House:
    told, game = house_rules(rules), game_of(rules)
    model = build_model(told, game.bonuses, weights)
    return House(told, game, model, match_table(game, model, stream_key(stage, 2), TARGET, _MATCH_DEALS))


def _stage(progress: Progress) -> Progress:
    """The match is solved afresh for each stage, as the table now bids."""
    (seed, rounds, stage_rounds), start, sound, natural = progress
    spread, shares = houses(seed)
    built: dict[int, House] = {}
    for number in range(start, min(start + stage_rounds, rounds)):
        dice, left = np.random.default_rng([seed, number]), 1 - number / rounds
        weights, positions = Progress(progress.terms, number, sound, natural).weights, []
        for place in dice.choice(len(spread), _HOUSES_A_ROUND, p=shares):
            house = built[place] = built.get(place) or _house(spread[place], weights, start)
            positions.append(Positions(house._replace(model=with_weights(house.model, weights)), _DEALS_A_HOUSE, dice))
        rates = _PEAK_RATE * min((number + 1) / _WARM_UP, left * (1 + left) / 2), 0.1 + 0.9 * left
        if number < _IMITATION_ROUNDS or number % _IMITATE_EVERY == 0:
            examples = [each.examples() for each in positions]
            natural = taught(natural, imitation_loss, examples, (1.5 * rates[0], 0.0), dice)
        sound = taught(sound, trial_loss, [each.trials(focus=3 + 4 * left) for each in positions], rates, dice)
    return Progress(progress.terms, min(start + stage_rounds, rounds), *jax.device_get((sound, natural)))


def finished(progress: Progress) -> Weights:
    """The networks in 8 bits, rounded to suit the positions that they meet under every set of rules."""
    (seed, rounds, _stage_rounds), weights = progress.terms, progress.weights
    dice, (spread, shares) = np.random.default_rng([seed, rounds]), houses(seed)
    built = (_house(rules, weights, rounds) for rules in spread)
    inputs = np.vstack(
        [
            Positions(house, int(share * _ROUNDING_DEALS), dice).inputs
            for house, share in zip(built, shares, strict=True)
        ]
    )
    return Weights(*(narrowed(layers, inputs) for layers in weights))


def train(seed: int, rounds: int, stage_rounds: int, checkpoint: Path) -> Iterator[Progress]:
    """The start and the end of each stage. A resumed training ends with the same weights as an unbroken one."""
    terms, dice = (seed, rounds, stage_rounds), np.random.default_rng(seed)
    progress = Progress(terms, 0, Learner.new(SOUND_SIZES, dice), Learner.new(NATURAL_SIZES, dice))
    if checkpoint.exists():
        progress = pickle.loads(checkpoint.read_bytes())
        if progress.terms != terms:
            raise ValueError(f"{checkpoint} is of another training. Delete it, or name another.")
    yield progress
    while progress.rounds < rounds:
        progress, draft = _stage(progress), checkpoint.with_suffix(".draft")
        draft.write_bytes(pickle.dumps(progress))
        draft.replace(checkpoint)
        yield progress
