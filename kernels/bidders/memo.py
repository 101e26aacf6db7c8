"""Remembers the calls of a player who always makes their first choice.

That is the user, whose hand is the same in every deal, so most of their turns have been met before. An entry is
one 64-bit word: a turn's digest, with the call in place of its low bits. So threads share a memo with no lock,
and it changes no result.
"""

import numpy as np

from kernels.auction.calls import DOUBLE
from kernels.auction.rules import digested
from kernels.auction.state import Auction
from kernels.deals.cards import union
from kernels.network.menu import canonical_suits
from kernels.simd.arrays import Sums
from kernels.simd.compiled import inlined
from kernels.simd.dots import paired
from kernels.simd.lanes import Lanes

UNKNOWN = -1

_CALL_BITS = 2 * DOUBLE - 1


def new_memo(size: int = 1 << 15) -> Sums:
    """An empty hash table of calls, good for one model. `size` must be a power of two."""
    return np.zeros(size, np.int64)


def digest_of(auction: Auction[Lanes]) -> tuple[Lanes, Lanes]:
    """A hash of all that the player on turn knows."""
    suits = union([suit << 8 * place for place, suit in enumerate(canonical_suits(auction))])
    digest = auction.history, auction.more_history
    for word in (auction.seats[0].hand, paired(auction.our_need, auction.their_need), suits):
        digest = digested(digest, word)
    return digest


@inlined
def recalled(memo: Sums, digest: int) -> int:
    entry = memo[digest & len(memo) - 1]
    return UNKNOWN if (entry ^ digest) & ~_CALL_BITS else entry & _CALL_BITS


@inlined
def remember(memo: Sums, digest: int, call: int) -> None:
    memo[digest & len(memo) - 1] = digest & ~_CALL_BITS | call
