"""Which calls deceive. A call does if it would lose much as the last call, and so counts on being misread.

Any table that does not bluff can be bluffed, so such a call may well have the highest net. That gain is gone once the
table has seen it, and partner is misled too.
"""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from advisor.analysis.contracts import Contracts
from advisor.game.auction import Auction
from advisor.game.calls import Bid, Call, Word
from kernels.simd.arrays import Floats

# A deceptive call is this many points below the best last call, and in a match this much of a chance too.
MOST_LOSS, MOST_WIN_LOSS = 10.0, 0.05

# A pass hides something only if there was a call worth this much. Below that, any call would be a sacrifice or a try.
WORTH_SAYING = 10.0


class IfLast(NamedTuple):
    """What some calls bring if the auction stops with them, with nothing inferred from that."""

    nets: Floats
    wins: Floats | None
    make_chances: Floats  # of a bid, and NaN for any other call
    deceptive: NDArray[np.bool_]

    @classmethod
    def of(
        cls, calls: Sequence[Call], wins: Floats | None, auction: Auction, ours: Contracts, theirs: Contracts
    ) -> Self:
        """Nets are held against those of all legal calls, and chances of winning against `wins` alone."""

        def net_of(call: Call) -> float:
            if isinstance(call, Bid):
                return ours.net(call)
            standing = ours if auction.ours else theirs
            return standing.net(auction.bid, auction.after(call).doubling) if auction.bid else 0.0

        highest = max(*map(net_of, auction.legal_words()), ours.nets(auction.legal_bids()).max(initial=-np.inf))
        nets, can_hide = np.array(list(map(net_of, calls))), highest > WORTH_SAYING
        deceptive = (highest - nets > MOST_LOSS) & [can_hide or call is not Word.PASS for call in calls]
        if wins is not None:
            deceptive &= wins.max() - wins > MOST_WIN_LOSS
        chances = [ours.row(call).make_chance if isinstance(call, Bid) else np.nan for call in calls]
        return cls(nets, wins, np.array(chances), deceptive)
