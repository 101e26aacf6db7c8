"""Scores finished auctions on their played deals."""

from typing import Generic, NamedTuple

from kernels.auction.calls import is_capot, level_of, strain_of
from kernels.auction.state import PLACES, Auction
from kernels.bidders.turn import Scratch, clean_scratch, take_rows
from kernels.deals.cards import STRAINS
from kernels.network.model import Model, stake_of
from kernels.results.settlement import Played, Scorer
from kernels.simd.arrays import Field, Words, columns
from kernels.simd.compiled import kernel
from kernels.simd.cpu import WIDTH
from kernels.simd.lanes import Lanes, always, lanes, where
from kernels.simd.lookup import gather
from kernels.simd.tracing import Array, Index, lane_code


class Outcomes(NamedTuple, Generic[Field]):
    """How each auction ends, as one side sees it."""

    us: Field  # the scores
    them: Field
    contract_won: Field  # 1 by us, -1 by them, or 0 if there is none
    contract: Field  # the final bid, or PASS
    we_declare: Field
    doubling: Field
    us_if_plain: Field  # the scores if any coinche were taken back
    them_if_plain: Field


OUTCOME_ROWS = Outcomes(*range(len(Outcomes._fields)))


def outcome_of(auction: Auction[Lanes], model: Model[Array], played: Played[Array], our_side: Lanes) -> Outcomes[Lanes]:
    """The scores of each deal, as if its auction were over."""
    bid = auction.bid
    side = (auction.turn + auction.ours + 1) & 1
    row_length = played.results.row_length.spread()
    results = gather(played.results, (side * STRAINS + strain_of(bid)) * row_length + auction.deal)
    scorer = Scorer(gather(played.bonuses, strain_of(bid) * row_length + auction.deal), side, played.scores)
    deal = scorer.contract(results, level_of(bid), is_capot(bid))
    made = deal.makes(level_of(bid), is_capot(bid))
    declarers, defenders = deal.scores(stake_of(auction, model), made, auction.doubling.none())
    if_plain = deal.scores(stake_of(auction._replace(doubling=lanes(0)), model), made, always(True))
    ours = side.equals(our_side)
    outcomes = Outcomes(
        us=where(ours, declarers, defenders),
        them=where(ours, defenders, declarers),
        contract_won=where(ours ^ made, -1, 1),
        contract=bid,
        we_declare=where(ours, 1, 0),
        doubling=auction.doubling,
        us_if_plain=where(ours, *if_plain),
        them_if_plain=where(ours, *reversed(if_plain)),
    )
    return Outcomes(*(value & bid.any() for value in outcomes))


@lane_code
def _score_block(
    model: Model[Array],
    auctions: Array,
    played: Played[Array],
    our_side: Index,
    found: Array,
    scratch: Scratch[Array],
    places: tuple[Index, Index],
) -> None:
    auction = take_rows(auctions, scratch, *places, words=PLACES.doubling + 1)  # no later field bears on a score
    for row, value in enumerate(outcome_of(auction, model, played, our_side.spread())):
        found.block(places[0])[row] = value


@kernel
def _score(
    model: Model[Words], auctions: Words, played: Played[Words], our_side: int, found: Words, scratch: Scratch[Words]
) -> None:
    for first in range(0, len(auctions), WIDTH):
        _score_block(model, auctions, played, our_side, found, scratch, (first, len(auctions)))


def padded_outcomes(model: Model[Words], auctions: Words, played: Played[Words], our_side: int) -> Words:
    """A row for each field of `Outcomes`, and a column for each auction, padded as kernels take it."""
    found = columns(len(OUTCOME_ROWS), deals=len(auctions))
    _score(model, auctions, played, our_side, found, clean_scratch())
    return found


def final_outcomes(model: Model[Words], auctions: Words, played: Played[Words], our_side: int = 0) -> Words:
    """A row for each field of `Outcomes`, and a column for each auction."""
    return padded_outcomes(model, auctions, played, our_side)[:, : len(auctions)]


def final_scores(model: Model[Words], auctions: Words, played: Played[Words]) -> Words:
    """A row for side 0's score and one for side 1's."""
    return final_outcomes(model, auctions, played)[:2]
