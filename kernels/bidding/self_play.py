"""Whole deals, bid by the model at every seat: the sample that a match is solved from."""

from kernels.bidding.appraisal import appraise, new_appraisals
from kernels.bidding.auction import new_auctions
from kernels.bidding.continuation import THEM, US, play_on
from kernels.bidding.model import Model
from kernels.deals.cards import SEATS
from kernels.deals.dealing import deal, new_deals
from kernels.results.match import solve_match
from kernels.results.runs import Game, play
from kernels.simd.arrays import Words, words

_MATCH_DEALS = 32768


def match_table(game: Game, model: Model[Words], key: Words, target: int) -> Words:
    """Solve the match from deals that model bidders bid and the policy plays."""
    deals, appraisals = new_deals(_MATCH_DEALS), new_appraisals(_MATCH_DEALS)
    deal(words([0] * SEATS), key, 0, deals, _MATCH_DEALS)
    appraise(model, game.bonuses, deals, appraisals, _MATCH_DEALS)
    played = play(game, deals, (0, 1), _MATCH_DEALS)
    outcomes = play_on(model, (new_auctions(1), 0, 1), appraisals, played, _MATCH_DEALS)[:, 0, :_MATCH_DEALS]
    return solve_match(outcomes[THEM], outcomes[US], target)
