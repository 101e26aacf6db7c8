"""The playout with its cards in the open, for tests and arenas: dictate some cards, and read the rest."""

from collections.abc import Callable

from kernels.deals.cards import SEATS
from kernels.play.maxims import Policy
from kernels.play.no_trump_policy import NO_TRUMP_POLICY
from kernels.play.playout import play_deal
from kernels.play.suit_policy import SUIT_POLICY
from kernels.play.view import View
from kernels.simd.arrays import Words
from kernels.simd.cache import kernel
from kernels.simd.cpu import WIDTH
from kernels.simd.lanes import Lanes, where
from kernels.simd.tracing import Array, Index, lane_code

# The rows of a record, after the four hands, which are laid out for play. CARDS and LEGAL have a row a turn.
DECLARERS, RESULT, CARDS = range(SEATS, SEATS + 3)
LEGAL = CARDS + 32
RECORD_ROWS = LEGAL + 32


def _replayer(policy: Policy) -> Callable[..., None]:
    @lane_code
    def replay_block(records: Array, undertrump: Index, first: Index) -> None:
        record = records.block(first)

        def referee(turn: Index, view: View, choice: Lanes) -> Lanes:
            dictated = record[turn + CARDS]
            record[turn + CARDS] = card = where(dictated.any(), dictated, choice)
            record[turn + LEGAL] = view.legal
            return card

        hands = [record[seat] for seat in range(SEATS)]
        record[RESULT] = play_deal(hands, record[DECLARERS].none(), undertrump.spread().any(), policy, referee)

    return replay_block


_replay_suit = _replayer(SUIT_POLICY)
_replay_no_trump = _replayer(NO_TRUMP_POLICY)


@kernel
def replay(records: Words, no_trump: bool, undertrump: int, count: int) -> None:
    """Complete each record: the policy plays every turn whose card is 0."""
    for first in range(0, count, WIDTH):
        if no_trump:
            _replay_no_trump(records, undertrump, first)
        else:
            _replay_suit(records, undertrump, first)
