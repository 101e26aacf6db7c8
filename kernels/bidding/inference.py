"""The likelihood of a hand: the chance that its player would have made the calls heard from them."""

from collections.abc import Callable
from typing import Generic, NamedTuple

import numpy as np

from kernels.bidding.auction import Auction, limits_in
from kernels.bidding.features import HAND_INPUTS
from kernels.bidding.menu import MENU_SIZE, on_the_menu
from kernels.bidding.model import Model, Weights
from kernels.bidding.network import Network, biases_given, run_head, run_hidden
from kernels.bidding.proposal import Tilt
from kernels.bidding.styles import (
    BEST,
    LAPSE,
    LAPSE_CHANCE,
    SHARES,
    SOUND,
    lapse_surprise,
    natural_surprise,
    odds_of,
    sound_surprise,
)
from kernels.bidding.turn import Scratch, blocks_of, consult, new_scratch, see_hand
from kernels.deals.cards import SEATS, SUITS
from kernels.deals.dealing import SUIT_PLACES
from kernels.simd.arrays import Field, Floats, Words
from kernels.simd.cache import inlined, kernel
from kernels.simd.cpu import WIDTH
from kernels.simd.lanes import Lanes, lanes, maximum, where
from kernels.simd.lookup import gather
from kernels.simd.tracing import Array, Index, lane_code, lane_numbers, repeat

# The notes have the odds of the call heard in each style and in a lapse, and then the totals of those odds.
_TOTALS = LAPSE + 1
_ENTRY_HEARD = 2 * _TOTALS

# The rows of the chances that are kept while a vector of hands is read. Those before are by style.
_ALL_STYLES, _BEFORE, _LEAST = range(LAPSE, LAPSE + 3)


class Heard(NamedTuple, Generic[Field]):
    """One player's calls, with a row for each."""

    calls: Field
    auctions: Field  # that they were made in
    legal: Field  # how many entries of the menu were legal, and then which
    sound_biases: Field  # with which each network knows that auction already
    natural_biases: Field


def heard_in(auctions: Words, calls: Words, model: Model[Words], weights: Weights) -> Heard[Words]:
    """Calls that were forced say nothing, and are left out."""
    opinion = consult(model, auctions)
    counts = np.count_nonzero(opinion.menu >= 0, axis=1)
    legal = np.column_stack([counts, (opinion.menu < 0).argsort(axis=1, kind="stable")]).astype(np.int32)
    biases = (biases_given(layers, opinion.inputs[:, HAND_INPUTS:]) for layers in weights)
    return Heard(*(field[counts > 1] for field in (calls[:, None], auctions, legal, *biases)))


class Batch(NamedTuple):
    """Drawn deals, with what has been read of each so far."""

    deals: Words
    lots: Words  # random words, by seat: these for the roulette, and the next for styles
    style_dice: Words
    styles: Words  # by seat, drawn from what their calls suggest
    weights: Floats  # 0 for a deal that has been dropped
    least_chances: Floats  # of any one call, given that player's calls before it


def new_batch(deals: Words, dice: Words) -> Batch:
    """`dice` has two rows for each seat, and a column for each deal."""
    (lots, style_dice), count = np.ascontiguousarray(dice).reshape(2, SEATS, -1), dice.shape[1]
    styles = np.full((SEATS, count), BEST, np.int32)
    return Batch(deals, lots, style_dice, styles, np.ones(count), np.ones(count))


@lane_code
def _see(model: Model[Array], turn: tuple[Array, Array], deals: Array, seat: Index, scratch: Scratch[Array]) -> None:
    at, row_length, auction, call = blocks_of(scratch), deals.row_length.spread(), Auction.of(turn[0]), turn[1][0]
    hand, suit_places = (gather(deals, row * row_length + at.rows[0]) for row in (seat.spread(), SUIT_PLACES))
    see_hand(model, auction._replace(suit_places=suit_places, seats=(auction.seats[0]._replace(hand=hand),)), at)
    wanted = on_the_menu(call, auction, limits_in(model.limits))

    def find(found: tuple[Lanes], entry: Index) -> tuple[Lanes]:
        return (where(at.menu[entry].equals(wanted), entry.spread(), found[0]),)

    at.notes[_ENTRY_HEARD] = repeat(find, (lanes(0),), MENU_SIZE)[0]


def _noting(surprise: Callable[[Lanes], Lanes]) -> Callable[..., None]:
    @lane_code
    def note(legal: Array, scratch: Scratch[Array], style: Index) -> None:
        at = blocks_of(scratch)
        outputs = at.activity.outputs

        def over_legal(step: Callable[[Lanes, Lanes], Lanes], first: Lanes) -> Lanes:
            def take(so_far: tuple[Lanes], number: Index) -> tuple[Lanes]:
                return (step(so_far[0], outputs[legal.index(number + 1)]),)

            return repeat(take, (first,), legal.index(0))[0]

        best = over_legal(maximum, outputs[0])  # a pass is always legal
        heard = gather(scratch.activity.outputs, at.notes[_ENTRY_HEARD] * WIDTH + lane_numbers())
        at.notes[style] = odds_of(surprise(best - heard))
        at.notes[style + _TOTALS] = over_legal(lambda total, own: total + odds_of(surprise(best - own)), lanes(0))

    return note


_note_natural, _note_sound, _note_lapse = map(_noting, (natural_surprise, sound_surprise, lapse_surprise))


@inlined
def _note_odds(
    model: Model[Words], heard: Heard[Words], turn: int, deals: Words, seat: int, scratch: Scratch[Words]
) -> None:
    natural = Network(model.natural.weights, heard.natural_biases[turn], *model.natural[2:])
    sound = Network(model.sound.weights, heard.sound_biases[turn], *model.sound[2:])
    _see(model, (heard.auctions[turn], heard.calls[turn]), deals, seat, scratch)
    run_hidden(natural, scratch.activity)
    for style in range(SOUND):
        run_head(natural, style, scratch.activity)
        _note_natural(heard.legal[turn], scratch, style)
    run_hidden(sound, scratch.activity)
    run_head(sound, 0, scratch.activity)
    _note_sound(heard.legal[turn], scratch, SOUND)
    _note_lapse(heard.legal[turn], scratch, LAPSE)


@inlined
def _take_in(odds: Words, chances: Floats) -> None:
    """One more call."""
    for lane in range(WIDTH):
        chances[_BEFORE, lane], chances[_ALL_STYLES, lane] = chances[_ALL_STYLES, lane], 0
    for style in range(LAPSE):
        for lane in range(WIDTH):
            own = odds[style, lane] / odds[style + _TOTALS, lane]
            lapse = odds[LAPSE, lane] / odds[LAPSE + _TOTALS, lane]
            chances[style, lane] *= (1 - LAPSE_CHANCE) * own + LAPSE_CHANCE * lapse
            chances[_ALL_STYLES, lane] += chances[style, lane]
    for lane in range(WIDTH):
        chances[_LEAST, lane] = min(chances[_LEAST, lane], chances[_ALL_STYLES, lane] / chances[_BEFORE, lane])


@inlined
def _weigh_deal(batch: Batch, deal: int, seat: int, tilt: Tilt, scale: float, chances: Floats) -> None:
    hand, total = batch.deals[seat, deal], chances[_ALL_STYLES]
    product, carres = 1.0, 0xFF
    for suit in range(SUITS):
        holding = hand >> 8 * suit & 0xFF
        product, carres = product * tilt.by_holding[suit, holding], carres & holding
    if carres:
        product += tilt.by_carres[carres] * np.sqrt(product)
    running, style, lot = 0.0, 0, np.uint32(batch.style_dice[seat, deal]) / 2**32 * total
    for other in range(SOUND):
        running += chances[other]
        style += running <= lot
    batch.weights[deal], batch.styles[seat, deal] = batch.weights[deal] * scale * total / product, style
    batch.least_chances[deal] = min(batch.least_chances[deal], chances[_LEAST])


@kernel
def _read(
    model: Model[Words],
    heard: Heard[Words],
    batch: Batch,
    seat: int,
    tilt: Tilt,
    terms: tuple[float, float],
    chances: Floats,
    scratch: Scratch[Words],
) -> None:
    (scale, lightest), deal = terms, 0
    while True:
        count = 0
        while count < WIDTH and deal < len(batch.weights):
            survives = batch.weights[deal] > lightest * (np.uint32(batch.lots[seat, deal]) / 2**32)
            batch.weights[deal], scratch.rows[0, count] = survives * max(batch.weights[deal], lightest), deal
            count, deal = count + survives, deal + 1
        if not count:
            return
        for row in range(len(chances)):
            for lane in range(WIDTH):
                chances[row, lane] = SHARES[row] if row < LAPSE else 1
        for turn in range(len(heard.calls)):
            _note_odds(model, heard, turn, batch.deals, seat, scratch)
            _take_in(scratch.notes, chances)
        for lane in range(count):
            _weigh_deal(batch, scratch.rows[0, lane], seat, tilt, scale, chances[:, lane])


def read(
    model: Model[Words],
    heard: Heard[Words],
    batch: Batch,
    seat: int,
    tilt: Tilt,
    scale: float = 1.0,
    lightest: float = 0.0,
) -> None:
    """Multiply each weight by `scale`, and by the likelihood of the seat's hand over its chance of being drawn.

    First comes Russian roulette: a deal below `lightest` is dropped or raised to that, which keeps its mean.
    """
    _read(model, heard, batch, seat, tilt, (scale, lightest), np.empty((_LEAST + 1, WIDTH)), new_scratch())
