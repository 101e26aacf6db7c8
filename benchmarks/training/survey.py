"""What training needs to know of a position beyond the network's opinion."""

import numpy as np

from kernels.auction.calls import DOUBLE, level_of
from kernels.bidders.counting import Count
from kernels.bidders.turn import COUNTS, Scratch, clean_scratch, count_hands, take_block, take_rows
from kernels.deals.cards import STRAINS
from kernels.network.menu import MENU_SIZE
from kernels.network.model import Model
from kernels.results.settlement import Played
from kernels.rollouts.outcomes import outcome_of
from kernels.simd.arrays import Words, columns
from kernels.simd.compiled import uncached_kernel
from kernels.simd.cpu import WIDTH
from kernels.simd.lanes import lanes, maximum, where
from kernels.simd.rows import load_rows, store_rows
from kernels.simd.tracing import Array, Index, each, lane_code

_FIELDS = 3  # of `Outcomes`: the two scores, and who won the contract


@lane_code
def _store_counts(scratch: Scratch[Array], found: Array) -> None:
    store_rows(scratch.counts, found, COUNTS, scratch.rows)


@uncached_kernel
def _count(model: Model[Words], auctions: Words, found: Words, scratch: Scratch[Words]) -> None:
    for first in range(0, len(auctions), WIDTH):
        take_block(auctions, scratch, first, len(auctions))
        count_hands(model, scratch)
        _store_counts(scratch, found)


def counts_in(model: Model[Words], auctions: Words) -> Count[Words]:
    """A natural player's, by auction and by strain in the menu's order."""
    found = np.empty((len(auctions), COUNTS), np.int32)
    _count(model, auctions, found, clean_scratch())
    return Count(*np.moveaxis(found.reshape(-1, STRAINS, len(Count._fields)), -1, 0))


@lane_code
def _score_menus(
    model: Model[Array],
    arrays: tuple[Array, Array, Array],
    played: Played[Array],
    scratch: Scratch[Array],
    places: tuple[Index, Index],
) -> None:
    auctions, menus, found = arrays
    auction = take_rows(auctions, scratch, *places)
    load_rows(menus, MENU_SIZE, scratch.rows, scratch.menu)
    with each(MENU_SIZE) as entry:
        call = maximum(scratch.menu.only_block()[entry], 0)
        bids = level_of(call).any()
        ended = auction._replace(
            bid=where(bids, call, auction.bid),
            ours=where(bids, 1, auction.ours),
            doubling=auction.doubling + where(call.equals(DOUBLE), 1, 0),
        )
        for field, value in enumerate(outcome_of(ended, model, played, lanes(0))[:_FIELDS]):
            found.block(places[0])[entry + field * MENU_SIZE] = value


@uncached_kernel
def _score(
    model: Model[Words], auctions: Words, menus: Words, played: Played[Words], found: Words, scratch: Scratch[Words]
) -> None:
    for first in range(0, len(auctions), WIDTH):
        _score_menus(model, (auctions, menus, found), played, scratch, (first, len(auctions)))


def outcomes_if_last(model: Model[Words], auctions: Words, menus: Words, played: Played[Words]) -> Words:
    """Side 0's, by field, entry of the menu and auction, if that call were the last. An illegal one is a pass."""
    found = columns(_FIELDS, MENU_SIZE, deals=len(auctions))
    _score(model, auctions, menus, played, found, clean_scratch())
    return found[..., : len(auctions)]
