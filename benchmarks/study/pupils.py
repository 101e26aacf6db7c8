"""Players with known habits, each alone at the default table."""

from dataclasses import dataclass, replace
from functools import lru_cache, partial

from advisor import Guide
from advisor.analysis.encoding import call_word
from advisor.analysis.guide import following
from advisor.analysis.model_calls import call_of
from advisor.game.auction import Auction
from advisor.game.calls import Bid, Call, Word
from advisor.game.cards import Strain
from advisor.game.deal import View
from advisor.game.moves import Action
from advisor.game.seats import SEATS
from advisor.players.bidders import Network
from advisor.players.player import Player, PlayerMaker
from benchmarks.arena.bidding.bidders import BIDDERS, AsExpected
from benchmarks.arena.board import MIXED, Board
from benchmarks.arena.seating import after_the_auction
from kernels.simd.arrays import words

TIMID_LEVELS = 2
RECKLESS_LEVELS = 3


@lru_cache(maxsize=128)
def _choice(player: Network | AsExpected, view: View) -> Action:
    return player.choose(view)


@dataclass(frozen=True)
class _Remembering:
    """Pupils meet the same turns of a deal one after another."""

    player: Network | AsExpected

    def choose(self, view: View) -> Action:
        return _choice(self.player, view)


def network(seed: int) -> Player:
    return _Remembering(Network(seed))


def _bids_by(auction: Auction, turns_ago: int) -> list[Bid]:
    calls = auction.calls[(auction.seat - turns_ago) % SEATS :: SEATS]
    return [call for call in calls if isinstance(call, Bid)]


@dataclass(frozen=True)
class ByTheGuide:
    """It passes wherever the page is silent. It raises each of partner's suits only once."""

    follower: following.Follower

    def choose(self, view: View) -> Call:
        auction = view.auction
        own = _bids_by(auction, 0)
        partners = _bids_by(auction, 2)
        if auction.doubling or (auction.bid and auction.bid.capot):
            return Word.PASS
        if partners and partners[-1].strain not in (Strain.NT, *(bid.strain for bid in own)):
            kind = "switch" if auction.ours else "compete"
        elif auction.ours:
            return Word.PASS
        else:
            kind = "rebid" if own else "overcall" if auction.bid else "opening"
        bids = (partners[-1] if partners else Word.PASS, auction.bid or Word.PASS)
        seen = following.View(words([view.hand.bits]), *(words([call_word(call)]) for call in bids))
        if auction.bid and not auction.ours and self.follower.coinches(seen)[0]:
            return Word.COINCHE
        return call_of(int(self.follower.calls(kind, seen)[0]), auction)


@dataclass(frozen=True)
class Shifted:
    """Makes the network's bid, higher or lower. A bid that is then too low becomes a pass."""

    levels: int
    seed: int

    def choose(self, view: View) -> Action:
        call = network(self.seed).choose(view)
        if not isinstance(call, Bid) or call.capot:
            return call
        bid = replace(call, level=min(call.level + self.levels, view.rules.max_bid))
        return bid if bid in view.legal else Word.PASS


def pupils(guide: Guide) -> dict[str, PlayerMaker]:
    by_the_guide = ByTheGuide(following.Follower(guide))
    return {
        "advisor": BIDDERS["advisor"],
        "guide": lambda _seed: by_the_guide,
        "timid": partial(Shifted, -TIMID_LEVELS),
        "reckless": partial(Shifted, RECKLESS_LEVELS),
    }


def seat_in(board: Board) -> int:
    """From 0. It moves on with each deal."""
    return board.seed % SEATS


def auction_with(make: PlayerMaker, board: Board) -> Auction:
    stranger = _Remembering(AsExpected(MIXED, seat_in(board), board.seed))
    players = [make(board.seed) if seat == seat_in(board) else stranger for seat in range(SEATS)]
    return after_the_auction(board.deal, players).auction
