"""Whole deals, bid by the model at every seat: the sample that a match is solved from."""

import numpy as np

from kernels.bidders.continuation import play_on
from kernels.bidders.players import STRANGERS, Table, auction_at, drawn_kinds, seated
from kernels.deals.cards import SEATS
from kernels.deals.dealing import deal, new_deals
from kernels.deals.random import roll_dice
from kernels.network.model import Model
from kernels.results.match import solve_match
from kernels.results.runs import Game, play
from kernels.rollouts.outcomes import Outcomes, final_outcomes
from kernels.simd.arrays import Words, words
from kernels.stopping import check_stop

_MATCH_DEALS = 16384
_AUCTIONS_BETWEEN_CHECKS = 4096


def uniform_deals(key: Words, count: int) -> Words:
    deals = new_deals(count)
    deal(words([0] * SEATS), key, 0, deals, count)
    return deals


def auctions_from(dice: Words, deals: Words, table: Table) -> Words:
    """An auction for each deal, before its first call. `dice` has a row for the calls, and then one for each seat."""
    characters = [
        player.characters(drawn_kinds(player.shares(), np.ascontiguousarray(own)))
        for player, own in zip(table, dice[1:], strict=True)
    ]
    return seated(auction_at(table), deals, characters, dice[0])


def new_auctions(deals: Words, key: Words, count: int, table: Table = STRANGERS) -> Words:
    return auctions_from(roll_dice(key, 0, 1 + SEATS, count), deals, table)


def match_chances(
    game: Game, model: Model[Words], key: Words, target: int, count: int = _MATCH_DEALS, by_contract: bool = False
) -> Words:
    deals = uniform_deals(key, count)
    auctions = new_auctions(deals, key, count)
    for first in range(0, count, _AUCTIONS_BETWEEN_CHECKS):
        check_stop()
        play_on(model, auctions[first : first + _AUCTIONS_BETWEEN_CHECKS])
    check_stop()
    ends = Outcomes(*final_outcomes(model, auctions, play(game, deals, (0, 1), count)))
    return solve_match(ends.us, ends.them, target, ends.contract_won if by_contract else 0)
