"""Whole deals, bid by the model at every seat: the sample that a match is solved from."""

from kernels.bidding.auction import new_auction
from kernels.bidding.continuation import play_on, seated
from kernels.bidding.model import Model
from kernels.bidding.outcomes import Outcomes, final_outcomes
from kernels.bidding.styles import SHARES, drawn_styles
from kernels.deals.cards import SEATS
from kernels.deals.dealing import deal, new_deals
from kernels.deals.random import roll_dice
from kernels.results.match import solve_match
from kernels.results.runs import Game, play
from kernels.simd.arrays import Words, words

_MATCH_DEALS = 16384


def uniform_deals(key: Words, count: int) -> Words:
    deals = new_deals(count)
    deal(words([0] * SEATS), key, 0, deals, count)
    return deals


def new_tables(deals: Words, key: Words, count: int) -> Words:
    """An auction for each deal, before its first call, with strangers in all four seats."""
    dice, *by_seat = roll_dice(key, 0, 1 + SEATS, count)
    return seated(new_auction(), deals, [drawn_styles(SHARES[:, None], seat) for seat in by_seat], dice)


def match_table(
    game: Game, model: Model[Words], key: Words, target: int, count: int = _MATCH_DEALS, by_contract: bool = False
) -> Words:
    deals = uniform_deals(key, count)
    auctions = new_tables(deals, key, count)
    play_on(model, auctions)
    ends = Outcomes(*final_outcomes(model, auctions, play(game, deals, (0, 1), count)))
    return solve_match(ends.us, ends.them, target, ends.contract_won if by_contract else 0)
