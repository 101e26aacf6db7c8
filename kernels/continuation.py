"""Plays auctions on to their end with the model at every seat, and scores where they stop."""

from kernels.arrays import Words, columns
from kernels.auction import (
    AUCTION_ROWS,
    BID,
    DECLARERS,
    DOUBLING,
    MULTIPLIERS_ROW,
    PASSES_LEFT,
    is_capot,
    level_of,
    new_auctions,
    strain_of,
)
from kernels.bidder import Bidder
from kernels.cache import kernel
from kernels.cards import NO_TRUMP, STRAINS
from kernels.cpu import WIDTH
from kernels.lanes import Lanes, lanes, where
from kernels.lookup import choose
from kernels.model import Model
from kernels.reading import Reader, of_strain
from kernels.settlement import settle
from kernels.tracing import Array, Block, Index, each, lane_code, repeat

# The rows of an outcome: each side's score, and the bit of one of the endings.
US, THEM, ENDING, OUTCOME_ROWS = range(4)
ENDINGS = ("stands", "we_bid_on", "they_bid_on", "they_coinche", "we_coinche")


def final_scores(model: Model[Array], auction: Block, played: tuple[Array, Array, Array], first: Index) -> list[Lanes]:
    """The declarers' score and the defenders', for finished auctions."""
    results, bonuses, scores = played[0].block(first), played[1].block(first), played[2]
    bid, side, doubling = auction[BID], auction[DECLARERS], auction[DOUBLING]
    strain = strain_of(bid)
    result = of_strain(side * STRAINS + strain, [results[row] for row in range(2 * STRAINS)])
    deal = settle(result, of_strain(strain, [bonuses[row] for row in range(STRAINS)]), side, scores)
    stake = level_of(bid) * choose(model.rules, MULTIPLIERS_ROW, (lanes(3) & strain.equals(NO_TRUMP)) + doubling)
    made, plain = deal.makes(level_of(bid), is_capot(bid)), doubling.none()
    declarers = where(made, stake + where(plain, deal.declarers, deal.pot - deal.defenders_keep), deal.declarers_keep)
    defenders = where(made, where(plain, deal.defenders, deal.defenders_keep), stake + deal.pot - deal.declarers_keep)
    return [declarers & bid.any(), defenders & bid.any()]


@lane_code
def _play_block_on(
    model: Model[Array],
    starts: tuple[Array, Index, Index],
    start: Index,
    appraisals: Array,
    played: tuple[Array, Array, Array],
    outcomes: tuple[Array, Array],
    first: Index,
) -> None:
    (auctions, next_turn, start_count), auction = starts, outcomes[1].block(Index(0))
    with each(AUCTION_ROWS) as row:
        auction[row] = auctions[auctions.row_length * row + start]
    bid_before, doubling_before = auction[BID], auction[DOUBLING]

    def take_turn(_state: tuple[Lanes], number: Index) -> tuple[Lanes]:
        reader = Reader(model, auction, next_turn + number)
        reader.hear(Bidder(reader, appraisals.block(first)).call())
        return (auction[PASSES_LEFT],)

    repeat(take_turn, (auction[PASSES_LEFT],), lambda state: state[0].none())
    declarers, defenders = final_scores(model, auction, played, first)
    we_declare = auction[DECLARERS].differs((next_turn & 1).spread())
    stands, we_bid_on, they_bid_on, they_coinche, we_coinche = range(len(ENDINGS))
    ending = where(auction[BID].equals(bid_before), stands, where(we_declare, we_bid_on, they_bid_on))
    coinched = auction[DOUBLING].any() & doubling_before.none()
    outcome = outcomes[0].block(first)
    outcome[start_count * US + start] = where(we_declare, declarers, defenders)
    outcome[start_count * THEM + start] = where(we_declare, defenders, declarers)
    outcome[start_count * ENDING + start] = 1 << where(coinched, where(we_declare, they_coinche, we_coinche), ending)


@kernel
def _play_on(
    model: Model[Words],
    starts: tuple[Words, int, int],
    appraisals: Words,
    played: tuple[Words, Words, Words],
    outcomes: tuple[Words, Words],
    count: int,
) -> None:
    for first in range(0, count, WIDTH):
        for start in range(starts[2]):
            _play_block_on(model, starts, start, appraisals, played, outcomes, first)


def play_on(
    model: Model[Words],
    starts: tuple[Words, int, int],
    appraisals: Words,
    played: tuple[Words, Words, Words],
    count: int,
) -> Words:
    """By outcome row, start and deal: how each of some auctions ends.

    `starts` is the auctions, the turn that comes next, and how many they are. We are the side whose turn
    has just passed.
    """
    outcomes = columns(OUTCOME_ROWS, starts[2], deals=count)
    _play_on(model, starts, appraisals, played, (outcomes, new_auctions(WIDTH)), count)
    return outcomes
