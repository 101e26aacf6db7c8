"""The likelihood of a hand: the chance that its player would have made the calls heard from them."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple

import numpy as np

from kernels.bidding.auction import PLACES, Auction, limits_in
from kernels.bidding.features import HAND_INPUTS
from kernels.bidding.menu import on_the_menu
from kernels.bidding.model import Model, Weights, with_weights
from kernels.bidding.network import run_head, run_hidden, with_last_inputs
from kernels.bidding.styles import (
    LAPSE,
    LAPSE_CHANCE,
    SHARES,
    SOUND,
    lapse_surprise,
    natural_surprise,
    sound_surprise,
    weigh,
)
from kernels.bidding.turn import Scratch, blocks_of, consult, look, new_scratch
from kernels.deals.dealing import SUIT_PLACES
from kernels.simd.arrays import Field, Floats, Words, columns, words
from kernels.simd.cache import kernel
from kernels.simd.cpu import WIDTH
from kernels.simd.lanes import Lanes
from kernels.simd.tracing import Array, Index, lane_code

_STYLES_READ = LAPSE + 1


class Heard(NamedTuple, Generic[Field]):
    """A call, and the auction that it was made in."""

    model: Model[Field]  # whose networks know that auction already
    auction: Field
    call: Field


def heard_in(auction: Words, call: int, model: Model[Words], weights: Weights) -> Heard[Words] | None:
    """None if the player had no choice."""
    opinion = consult(model, auction)
    if np.count_nonzero(opinion.menu >= 0) == 1:
        return None
    told = Weights(*(with_last_inputs(layers, opinion.inputs[0, HAND_INPUTS:]) for layers in weights))
    return Heard(with_weights(model, told), auction[0], words([call]))


@lane_code
def _take_hands(heard: Heard[Array], deals: Array, seat: Index, scratch: Scratch[Array], first: Index) -> None:
    at = blocks_of(scratch)
    at.auctions[PLACES.seats[0].hand] = deals.block(first)[seat]
    at.auctions[PLACES.suit_places] = deals.block(first)[SUIT_PLACES]
    at.calls[0] = on_the_menu(heard.call[0], Auction.of(heard.auction), limits_in(heard.model.limits))


def _noting(surprise: Callable[[Lanes], Lanes]) -> Callable[..., None]:
    @lane_code
    def note(scratch: Scratch[Array], style: Index, odds: Array, first: Index) -> None:
        at = blocks_of(scratch)
        odds.block(first)[style], odds.block(first)[style + _STYLES_READ] = weigh(
            at.menu, at.outputs, surprise, at.odds, at.calls[0]
        )

    return note


_note_natural, _note_sound, _note_lapse = map(_noting, (natural_surprise, sound_surprise, lapse_surprise))


@kernel
def _odds_by_style(
    heard: Heard[Words], deals: Words, seat: int, count: int, odds: Words, scratch: Scratch[Words]
) -> None:
    model = heard.model
    for place in range(len(heard.auction)):
        scratch.auctions[place] = heard.auction[place]
    for first in range(0, count, WIDTH):
        _take_hands(heard, deals, seat, scratch, first)
        look(model, scratch)
        run_hidden(model.natural, scratch.inputs, scratch.hidden)
        for style in range(SOUND):
            run_head(model.natural, style, scratch.hidden, scratch.outputs)
            _note_natural(scratch, style, odds, first)
        run_hidden(model.sound, scratch.inputs, scratch.hidden)
        run_head(model.sound, 0, scratch.hidden, scratch.outputs)
        _note_sound(scratch, SOUND, odds, first)
        _note_lapse(scratch, LAPSE, odds, first)


class Likelihood(NamedTuple):
    """With a column for each deal."""

    by_style: Floats  # times each style's share
    total: Floats
    least_chance: Floats  # of any one call, given those before it


def likelihood(calls: Sequence[Heard[Words]], deals: Words, seat: int, count: int) -> Likelihood:
    by_style, total, least = SHARES[:, None], np.ones(count), np.ones(count)
    odds, scratch = columns(2, _STYLES_READ, deals=count), new_scratch()
    for heard in calls:
        _odds_by_style(heard, deals, seat, count, odds, scratch)
        chances = odds[0, :, :count] / odds[1, :, :count]
        by_style = by_style * ((1 - LAPSE_CHANCE) * chances[:LAPSE] + LAPSE_CHANCE * chances[LAPSE])
        before, total = total, by_style.sum(axis=0)
        least = np.minimum(least, total / before)
    return Likelihood(by_style, total, least)
