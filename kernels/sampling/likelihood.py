"""The likelihood of a hand: the chance that its player would have made the calls heard from them."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from kernels.auction.rules import limits_in
from kernels.auction.state import PLACES, Auction, store
from kernels.bidders.natural import judge_naturally
from kernels.bidders.players import SOUND_KIND, Player
from kernels.bidders.styles import LAPSE_CHANCE, lapse_surprise, natural_surprise, odds_of, sound_surprise
from kernels.bidders.turn import (
    Scratch,
    blocks_of,
    clean_scratch,
    consult,
    fill_counts,
    fill_hand_inputs,
    fill_menu,
    judge_soundly,
)
from kernels.deals.cards import SEATS, SUITS
from kernels.deals.dealing import SUIT_PLACES, new_deals
from kernels.network.features import HAND_INPUTS
from kernels.network.layers import Network, biases_given
from kernels.network.menu import MENU_SIZE, on_the_menu
from kernels.network.model import Model, Weights
from kernels.sampling.proposal import Tilt
from kernels.simd.arrays import Floats, Words
from kernels.simd.compiled import inlined, kernel
from kernels.simd.cpu import WIDTH
from kernels.simd.lanes import Lanes, lanes, maximum, where
from kernels.simd.lookup import gather
from kernels.simd.tracing import Array, Index, lane_code, lane_numbers, repeat
from kernels.stopping import check_stop

_DEALS_BETWEEN_CHECKS = 1024

# The rows of the notes: the odds of the call heard and the total of all odds, for one kind of player and for a lapse.
_ODDS, _TOTAL, _LAPSE_ODDS, _LAPSE_TOTAL, _ENTRY_HEARD = range(5)

# While a vector of hands is read there is a row of chances for each kind, and then these: their sum, their sum
# before the latest call, and the least chance of any one call.
_SUM, _SUM_BEFORE, _LEAST = range(-3, 0)


class Heard(NamedTuple):
    """One player's calls, with a row for each, and the kinds of player that they may be."""

    calls: Words
    auctions: Words  # that they were made in
    legal: Words  # how many entries of the menu were legal, and then which
    biases: Words  # with which the network knows that auction already
    habits: Words  # packed, with a row for each natural kind
    shares: Floats  # of those kinds, and then of the sound one


def heard_in(auctions: Words, calls: Words, player: Player, model: Model[Words], weights: Weights) -> Heard:
    """Calls that were forced say nothing, and are left out."""
    opinion = consult(model, auctions)
    counts = np.count_nonzero(opinion.menu >= 0, axis=1)
    legal = np.column_stack([counts, (opinion.menu < 0).argsort(axis=1, kind="stable")]).astype(np.int32)
    by_call = calls[:, None], auctions, legal, biases_given(weights, opinion.inputs[:, HAND_INPUTS:])
    habits = player.characters(np.arange(SOUND_KIND))[:, 1:].copy()
    return Heard._make([*(field[counts > 1] for field in by_call), habits, player.shares()])


class Batch(NamedTuple):
    """Drawn deals, with what has been read of each so far."""

    deals: Words
    lots: Words  # random words, by seat: these for the roulette, and the next for kinds
    kind_dice: Words
    kinds: Words  # of player, by seat, drawn from what their calls suggest
    weights: Floats  # 0 for a deal that has been dropped
    least_chances: Floats  # of any one call, given that player's calls before it


def new_batch(deals: Words, dice: Words) -> Batch:
    """`dice` has two rows for each seat, and a column for each deal."""
    lots, kind_dice = np.ascontiguousarray(dice).reshape(2, SEATS, -1)
    count = dice.shape[1]
    return Batch(deals, lots, kind_dice, np.zeros((SEATS, count), np.int32), np.ones(count), np.ones(count))


@lane_code
def _see(model: Model[Array], turn: tuple[Array, Array], deals: Array, seat: Index, scratch: Scratch[Array]) -> None:
    at = blocks_of(scratch)
    row_length = deals.row_length.spread()
    heard = Auction.of(turn[0])
    call = turn[1][0]
    hand, suit_places = (gather(deals, row * row_length + at.rows[0]) for row in (seat.spread(), SUIT_PLACES))
    auction = heard._replace(suit_places=suit_places, seats=(heard.seats[0]._replace(hand=hand), *heard.seats[1:]))
    store(auction, at.auctions)
    suits = fill_menu(model, auction, at)
    wanted = on_the_menu(call, auction, limits_in(model.limits))
    fill_hand_inputs(model, auction, suits, at)
    fill_counts(model, auction, suits, at)

    def find(found: tuple[Lanes], entry: Index) -> tuple[Lanes]:
        return (where(at.menu[entry].equals(wanted), entry.spread(), found[0]),)

    at.notes[_ENTRY_HEARD] = repeat(find, (lanes(0),), MENU_SIZE)[0]


@lane_code
def _take_on(habits: Array, scratch: Scratch[Array]) -> None:
    for word, row in enumerate(PLACES.seats[0].habits):
        blocks_of(scratch).auctions[row] = habits[word]


def _noting(surprise: Callable[[Lanes], Lanes], rows: tuple[int, int] = (_ODDS, _TOTAL)) -> Callable[..., None]:
    @lane_code
    def note(legal: Array, scratch: Scratch[Array]) -> None:
        at = blocks_of(scratch)
        outputs = at.activity.outputs

        def over_legal(step: Callable[[Lanes, Lanes], Lanes], first: Lanes) -> Lanes:
            def take(so_far: tuple[Lanes], number: Index) -> tuple[Lanes]:
                return (step(so_far[0], outputs[legal.index(number + 1)]),)

            return repeat(take, (first,), legal.index(0))[0]

        best = over_legal(maximum, outputs[0])  # a pass is always legal
        heard = gather(scratch.activity.outputs, at.notes[_ENTRY_HEARD] * WIDTH + lane_numbers())
        at.notes[rows[0]] = odds_of(surprise(best - heard))
        at.notes[rows[1]] = over_legal(lambda total, own: total + odds_of(surprise(best - own)), lanes(0))

    return note


_note_natural = _noting(natural_surprise)
_note_sound = _noting(sound_surprise)
_note_lapse = _noting(lapse_surprise, (_LAPSE_ODDS, _LAPSE_TOTAL))


@inlined
def _take_in(notes: Words, chances: Floats, kind: int) -> None:
    for lane in range(WIDTH):
        own = notes[_ODDS, lane] / notes[_TOTAL, lane]
        lapse = notes[_LAPSE_ODDS, lane] / notes[_LAPSE_TOTAL, lane]
        chances[kind, lane] *= (1 - LAPSE_CHANCE) * own + LAPSE_CHANCE * lapse
        chances[_SUM, lane] += chances[kind, lane]


@inlined
def _hear_out(
    model: Model[Words], heard: Heard, deals: Words, seat: int, chances: Floats, scratch: Scratch[Words]
) -> None:
    """Fill in the chances, for the deals that the lanes' rows name."""
    for row in range(len(chances)):
        for lane in range(WIDTH):
            chances[row, lane] = heard.shares[row] if row < len(heard.shares) else 1
    for turn in range(len(heard.calls)):
        for lane in range(WIDTH):
            chances[_SUM_BEFORE, lane] = chances[_SUM, lane]
            chances[_SUM, lane] = 0
        _see(model, (heard.auctions[turn], heard.calls[turn]), deals, seat, scratch)
        judge_soundly(Network(model.network.weights, heard.biases[turn], *model.network[2:]), scratch)
        _note_lapse(heard.legal[turn], scratch)
        _note_sound(heard.legal[turn], scratch)
        _take_in(scratch.notes, chances, len(heard.habits))
        for kind in range(len(heard.habits)):
            _take_on(heard.habits[kind], scratch)
            judge_naturally(model, scratch)
            _note_natural(heard.legal[turn], scratch)
            _take_in(scratch.notes, chances, kind)
        for lane in range(WIDTH):
            chances[_LEAST, lane] = min(chances[_LEAST, lane], chances[_SUM, lane] / chances[_SUM_BEFORE, lane])


def _new_chances(heard: Heard) -> Floats:
    return np.empty((len(heard.shares) - _SUM, WIDTH))


@inlined
def fraction(word: int) -> float:
    """From 0 up to 1, for a random word."""
    return float(np.uint32(word) / 2**32)


@inlined
def survives_roulette(batch: Batch, deal: int, seat: int, lightest: float) -> bool:
    """A deal below `lightest` is dropped or raised to that, which keeps its mean."""
    survives: bool = batch.weights[deal] > lightest * fraction(batch.lots[seat, deal])
    batch.weights[deal] = survives * max(batch.weights[deal], lightest)
    return survives


@inlined
def drawn_kind(chances: Floats, lot: float) -> int:
    """`chances` are by kind, and `lot` is below their sum."""
    running = 0.0
    kind = 0
    for other in range(SOUND_KIND):
        running += chances[other]
        kind += running <= lot
    return kind


@inlined
def _weigh_deal(batch: Batch, deal: int, seat: int, tilt: Tilt, scale: float, chances: Floats) -> None:
    hand = batch.deals[seat, deal]
    total = chances[_SUM]
    product = 1.0
    carres = 0xFF
    for suit in range(SUITS):
        holding = hand >> 8 * suit & 0xFF
        product = product * tilt.by_holding[suit, holding]
        carres = carres & holding
    if carres:
        product += tilt.by_carres[carres] * np.sqrt(product)
    batch.weights[deal] = batch.weights[deal] * scale * total / product
    batch.kinds[seat, deal] = drawn_kind(chances, fraction(batch.kind_dice[seat, deal]) * total)
    batch.least_chances[deal] = min(batch.least_chances[deal], chances[_LEAST])


@kernel
def _read(
    model: Model[Words],
    heard: Heard,
    batch: Batch,
    seat: int,
    tilt: Tilt,
    terms: tuple[float, float],
    chances: Floats,
    scratch: Scratch[Words],
) -> None:
    scale, lightest = terms
    deal = 0
    while True:
        count = 0
        while count < WIDTH and deal < len(batch.weights):
            scratch.rows[0, count] = deal
            count = count + survives_roulette(batch, deal, seat, lightest)
            deal = deal + 1
        if not count:
            return
        _hear_out(model, heard, batch.deals, seat, chances, scratch)
        for lane in range(count):
            _weigh_deal(batch, scratch.rows[0, lane], seat, tilt, scale, chances[:, lane])


def read(
    model: Model[Words],
    heard: Heard,
    batch: Batch,
    seat: int,
    tilt: Tilt,
    scale: float = 1.0,
    lightest: float = 0.0,
) -> None:
    """Multiply each weight by `scale`, and by the likelihood of the seat's hand over its chance of being drawn.

    Deals below `lightest` first go through Russian roulette.
    """
    _read(model, heard, batch, seat, tilt, (scale, lightest), _new_chances(heard), clean_scratch())


@kernel
def _by_kind(
    model: Model[Words], heard: Heard, deals: Words, seat: int, found: Floats, chances: Floats, scratch: Scratch[Words]
) -> None:
    count = found.shape[1]
    for first in range(0, count, WIDTH):
        for lane in range(WIDTH):
            scratch.rows[0, lane] = min(first + lane, count - 1)
        _hear_out(model, heard, deals, seat, chances, scratch)
        for kind in range(len(found)):
            for lane in range(WIDTH):
                found[kind, scratch.rows[0, lane]] = chances[kind, lane]


def likelihoods_by_kind(model: Model[Words], heard: Heard, deals: Words, seat: int, count: int) -> Floats:
    """By kind and deal: that kind's share, times the chance that it would have made the calls with the seat's hand."""
    found = []
    for first in range(0, count, _DEALS_BETWEEN_CHECKS):
        check_stop()
        size = min(count - first, _DEALS_BETWEEN_CHECKS)
        block = new_deals(size)
        block[:, :size] = deals[:, first : first + size]
        found.append(np.empty((len(heard.shares), size)))
        _by_kind(model, heard, block, seat, found[-1], _new_chances(heard), clean_scratch())
    return np.hstack(found)
