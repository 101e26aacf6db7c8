"""Which calls are worth playing the auction on for, and how far each is to be doubted."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from advisor.auction import Auction
from advisor.call_prices import call_rows
from advisor.calls import Bid, Call, Doubling, Word
from advisor.contracts import Contracts
from advisor.figures import CallRow
from advisor.ranking import CLOSE_COST, CLOSE_WIN_COST
from advisor.statistics import Floats

if TYPE_CHECKING:
    from advisor.engine import AuctionRun

# A call within this much of the soundest is not doubted. Past it doubt bends up steeply, and then eases
# to the gap itself: that outweighs what fooling the table gains, and more would inflate the cost of a mistake.
_FREE_GAP, _BEND, _SLOPE, _PLATEAU = 1.5, 1.5, 3.0, 18.0

# The model may think a call ordinary, such as a low bid on a strong hand, but it misjudges freak hands.
_MOST_EXCUSED = 7.0

# A coinche stakes much on our reading of the other side's calls, which is the model's weakest point.
_DOUBLING_MARGIN = 14.0

_MOST_TRIED = 10
_HOPELESS_DOUBT = 8.0
_ERRORS_OF_PROSPECT = 2.0


def doubt_for(gap: Floats) -> Floats:
    beyond = np.maximum(gap - _FREE_GAP, 0)
    rising = _SLOPE * np.where(beyond < _BEND, beyond * beyond / (2 * _BEND), beyond - _BEND / 2)
    return np.maximum(_PLATEAU * rising / np.sqrt(_PLATEAU * _PLATEAU + rising * rising), np.minimum(gap, rising))


def _face_values(run: AuctionRun, auction: Auction, words: list[Word], bids: list[Bid]) -> Floats:
    """Each call's net if it ended the auction, which fools nobody. A weak bid risks a coinche."""
    ours = Contracts(run.pilot_contracts(ours=True), auction.rules)
    plain, coinched = ours.nets(bids, Doubling.PLAIN), ours.nets(bids, Doubling.COINCHED)
    standing = [0.0] * len(words)
    if auction.bid:
        declarers = ours if auction.ours else Contracts(run.pilot_contracts(ours=False), auction.rules)
        doublings = [Doubling(auction.doubling + (word is not Word.PASS)) for word in words]
        standing = [declarers.nets([auction.bid], each)[0] * (1 if auction.ours else -1) for each in doublings]
        standing[1:] = [value - _DOUBLING_MARGIN for value in standing[1:]]
    return np.concatenate([standing, (plain + np.minimum(plain, coinched)) / 2])


def _has_prospect(row: CallRow) -> bool:
    if row.win_cost is not None and row.win_cost_error is not None:
        return row.win_cost < CLOSE_WIN_COST + _ERRORS_OF_PROSPECT * row.win_cost_error
    return row.cost < CLOSE_COST + _ERRORS_OF_PROSPECT * row.cost_error


def candidates(run: AuctionRun, auction: Auction, asked: Call | None, point_value: float) -> tuple[list[Call], Floats]:
    """The calls to simulate, and their doubts.

    A call is doubted by how far its face value is below the best, less what the model bidder excuses.
    """
    words, bids = auction.legal_words(), auction.legal_bids()
    legal: list[Call] = [*words, *bids]
    face_values = _face_values(run, auction, words, bids)
    face_gaps = face_values.max() - face_values
    doubts = doubt_for(np.clip(run.regrets(legal), face_gaps - _MOST_EXCUSED, face_gaps))
    listed = {*words, *auction.lowest_bids()}

    # In a match a doubted call may still be right for the score.
    promising = [at for at in np.argsort(-face_values, kind="stable") if point_value or doubts[at] < _HOPELESS_DOUBT]
    tried = promising[: _MOST_TRIED * (2 if point_value else 1)]
    if any(legal[at] not in listed for at in tried):
        tried += [at for at in promising if legal[at] in listed and at not in tried]
        calls = [legal[at] for at in tried]
        rows = call_rows(calls, run.pilot_calls(calls), doubts[tried], point_value)
        prospects = {row.call for row in rows if _has_prospect(row)}
        listed |= {call for call in calls if str(call) in prospects}
    chosen = [at for at, call in enumerate(legal) if call in listed or call == asked]
    return [legal[at] for at in chosen], doubts[chosen]
