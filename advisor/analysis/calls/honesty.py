"""Which calls deceive. A call does if it would lose much as the last call, and so counts on being misread.

Any table that does not bluff can be bluffed, so such a call may well have the highest net. That gain is gone once the
table has seen it, and partner is misled too.
"""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from advisor.analysis.contracts.worth import Contracts
from advisor.game.auction import Auction
from advisor.game.calls import Bid, Call, Word
from kernels.bidders.merit import MOST_LOSS, WORTH_SAYING
from kernels.simd.arrays import Floats

# In a match, a call is deceptive only if it also lowers the chance of winning by this much, or halves it.
MOST_WIN_LOSS = 0.05


class IfLast(NamedTuple):
    """What some calls bring if the auction stops with them, with nothing inferred from that."""

    nets: Floats
    wins: Floats | None
    deceptive: NDArray[np.bool_]

    @classmethod
    def of(
        cls, calls: Sequence[Call], wins: Floats | None, auction: Auction, ours: Contracts, theirs: Contracts
    ) -> Self:
        """Nets are held against those of all legal calls, and chances of winning against those tried."""

        def net_of(call: Call) -> float:
            if isinstance(call, Bid):
                return ours.net(call)
            standing = ours if auction.ours else theirs
            return standing.net(auction.bid, auction.after(call).doubling) if auction.bid else 0.0

        highest = max(*map(net_of, auction.legal_words()), ours.legal_nets(auction).max(initial=-np.inf))
        nets = np.array(list(map(net_of, calls)))
        deceptive = (highest - nets > MOST_LOSS) & [highest > WORTH_SAYING or call is not Word.PASS for call in calls]
        if wins is not None:
            deceptive &= wins.max() - wins > min(MOST_WIN_LOSS, wins.max() / 2)
        return cls(nets, wins, deceptive)
