"""Players with known habits, each alone at the default table."""

from dataclasses import replace
from functools import lru_cache, partial

from advisor import Guide
from advisor.analysis.encoding import call_word
from advisor.analysis.guide.following import Follower, View
from advisor.analysis.practice import call_of
from advisor.game.auction import Auction
from advisor.game.calls import Bid, Call, Word
from advisor.game.cards import Strain
from advisor.game.seats import SEATS
from benchmarks.arena.bidders import BIDDERS, MIXED, the_others
from benchmarks.arena.board import Bidder, Board, bid_out
from kernels.simd.arrays import words

TIMID_LEVELS, RECKLESS_LEVELS = 2, 3

# Pupils meet the same turns of a deal one after another.
network: Bidder = lru_cache(maxsize=64)(BIDDERS["network"])


@lru_cache(maxsize=64)
def _stranger(board: Board, auction: Auction) -> Call:
    return the_others(MIXED, seat_in(board), board, auction)


def _bids_by(auction: Auction, turns_ago: int) -> list[Bid]:
    calls = auction.calls[(auction.seat - turns_ago) % SEATS :: SEATS]
    return [call for call in calls if isinstance(call, Bid)]


def by_the_guide(follower: Follower, board: Board, auction: Auction) -> Call:
    """It passes wherever the page is silent. It counts its hand for partner only once."""
    own, partners = _bids_by(auction, 0), _bids_by(auction, 2)
    if auction.doubling or (auction.bid and auction.bid.capot) or (own and auction.ours):
        return Word.PASS
    if partners and partners[-1].strain != Strain.NT and not own:
        kind = "switch" if auction.ours else "compete"
    elif auction.ours:
        return Word.PASS
    else:
        kind = "rebid" if own else "overcall" if auction.bid else "opening"
    bids = (partners[-1] if partners else Word.PASS, auction.bid or Word.PASS)
    view = View(words([board.hands[auction.seat].bits]), *(words([call_word(call)]) for call in bids))
    if auction.bid and not auction.ours and follower.coinches(view)[0]:
        return Word.COINCHE
    return call_of(int(follower.calls(kind, view)[0]), auction)


def _shifted(levels: int, board: Board, auction: Auction) -> Call:
    """The network's bid, higher or lower. A bid that is then too low becomes a pass."""
    call = network(board, auction)
    if not isinstance(call, Bid) or call.capot:
        return call
    bid = replace(call, level=min(call.level + levels, board.rules.max_bid))
    return bid if bid in auction.legal_bids() else Word.PASS


def pupils(guide: Guide) -> dict[str, Bidder]:
    return {
        "advisor": BIDDERS["advisor"],
        "guide": partial(by_the_guide, Follower(guide)),
        "timid": partial(_shifted, -TIMID_LEVELS),
        "reckless": partial(_shifted, RECKLESS_LEVELS),
    }


def seat_in(board: Board) -> int:
    """From 0. It moves on with each deal."""
    return board.seed % SEATS


def auction_with(player: Bidder, board: Board) -> Auction:
    return bid_out(board, [player if seat == seat_in(board) else _stranger for seat in range(SEATS)])
