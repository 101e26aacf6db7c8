"""Which calls are worth playing the auction on for, and how far each is to be doubted."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from advisor.analysis.call_prices import CERTAIN, Moments
from advisor.analysis.contracts import Contracts
from advisor.analysis.doubt import beyond_losses, doubts_for
from advisor.analysis.ranking import CLOSE_COST, CLOSE_WIN_COST
from advisor.analysis.statistics import Floats
from advisor.game.auction import Auction
from advisor.game.calls import Bid, Call, Doubling, Word

if TYPE_CHECKING:
    from advisor.analysis.engine import AuctionRun

# A coinche stakes much on our reading of the other side's calls, which is the model's weakest point.
_DOUBLING_MARGIN = 14.0

_MOST_TRIED = 10
_HOPELESS_DOUBT = 8.0
_PILOT_ERRORS = 2.0


def _face_values(run: AuctionRun, auction: Auction, ours: Contracts, words: list[Word], bids: list[Bid]) -> Floats:
    """Each call's net if it ended the auction, which fools nobody. A weak bid risks a coinche."""
    plain, coinched = ours.nets(bids, Doubling.PLAIN), ours.nets(bids, Doubling.COINCHED)
    standing = [0.0] * len(words)
    if auction.bid:
        declarers = ours if auction.ours else Contracts(run.pilot_contracts(ours=False), auction.rules)
        doublings = [Doubling(auction.doubling + (word is not Word.PASS)) for word in words]
        standing = [declarers.nets([auction.bid], each)[0] * (1 if auction.ours else -1) for each in doublings]
        standing[1:] = [value - _DOUBLING_MARGIN for value in standing[1:]]
    return np.concatenate([standing, (plain + np.minimum(plain, coinched)) / 2])


def _added_risks(auction: Auction, ours: Contracts, bids: list[Bid]) -> Floats:
    """How much more often each bid fails than the cheapest way to play in its strain. A capot is for its own sake."""
    cheapest = {bid.strain: bid for bid in auction.lowest_bids()}
    if auction.bid and auction.ours:
        cheapest[auction.bid.strain] = auction.bid
    return ours.make_chances([bid if bid.capot else cheapest[bid.strain] for bid in bids]) - ours.make_chances(bids)


def _sure_costs(run: AuctionRun, calls: list[Call], doubts: Floats, rivals: int, point_value: float) -> Floats:
    """The least that each call costs in the pilot, in score, against the best of the first `rivals`."""
    totals = run.pilot_calls(calls)
    figures = Moments(totals.wins, CERTAIN * point_value) if point_value else Moments(totals.nets)
    worth = figures.means - doubts
    best = int(worth[:rivals].argmax())
    return np.asarray(worth[best] - worth - _PILOT_ERRORS * figures.errors_against(best))


def candidates(run: AuctionRun, auction: Auction, asked: Call | None, point_value: float) -> tuple[list[Call], Floats]:
    """The calls to simulate, and their doubts. Asking about a call changes nothing for the others."""
    words, bids = auction.legal_words(), auction.legal_bids()
    legal: list[Call] = [*words, *bids]
    ours = Contracts(run.pilot_contracts(ours=True), auction.rules)
    face_values = _face_values(run, auction, ours, words, bids)
    risks = np.concatenate([np.zeros(len(words)), _added_risks(auction, ours, bids)])
    doubts = doubts_for(face_values, run.regrets(legal), risks)
    if auction.after(Word.PASS).over:
        doubts[legal.index(Word.PASS)] = 0  # nobody is left to fool

    # In a match a doubted call may still be right for the score.
    promising = [at for at in np.argsort(-face_values, kind="stable") if point_value or doubts[at] < _HOPELESS_DOUBT]
    listed = {*range(len(words)), *map(legal.index, auction.lowest_bids())}
    rivals = sorted(listed.union(promising[: _MOST_TRIED * (2 if point_value else 1)]))
    if asked:
        listed.add(legal.index(asked))
    tried = [*rivals, *listed.difference(rivals)]
    costs = _sure_costs(run, [legal[at] for at in tried], doubts[tried], len(rivals), point_value)
    doubts[tried] = beyond_losses(doubts[tried], np.maximum(costs - doubts[tried], 0))

    close = CLOSE_WIN_COST / point_value if point_value else CLOSE_COST
    chosen = sorted(listed.union(at for at, cost in zip(tried, costs, strict=True) if cost < close))
    return [legal[at] for at in chosen], doubts[chosen]
