"""How high to go in a contested auction, from what each side's contracts are worth on the calls heard."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import takewhile

from advisor.answer.rows import ContractRow
from advisor.game.auction import Auction
from advisor.game.calls import Bid, Call
from advisor.game.cards import Strain


@dataclass(frozen=True)
class Limits:
    """How far to compete. `bid_up_to` is our highest bid that nets more than defending theirs of one level less.

    In that comparison the defenders coinche if it pays them. `coinche_from` is their lowest bid at which it pays us.
    Either is None if there is no such bid.
    """

    their_strain: str
    bid_up_to: str | None
    coinche_from: str | None


def limits(
    auction: Auction,
    best: Call,
    ours: Callable[[Bid], ContractRow],
    theirs: Callable[[Bid], ContractRow],
    lowest: int | None = None,
) -> Limits | None:
    """How far to compete and when to coinche, or None unless the opponents have bid and the bidding can go on.

    Their bids are taken from the level `lowest`, or else from the one that they are at or would have to go to.
    """
    rival = auction.last_bid(auction.seat + 1)
    standing = auction.bid
    top = auction.rules.max_bid
    if rival is None or standing is None or standing.capot or auction.doubling:
        return None
    their_bids = [Bid(level, rival.strain) for level in range(lowest or standing.level + auction.ours, top + 1)]
    if not their_bids:
        return None

    def beats_defending(strain: Strain, bid: Bid) -> bool:
        if bid.level == top:
            return False
        own = ours(Bid(bid.level + 1, strain))
        defence = theirs(bid)
        return min(own.net, own.net_coinched) > max(defence.net, defence.net_coinched)

    if own := best if isinstance(best, Bid) else auction.last_bid(auction.seat):
        strain = own.strain
    else:
        strain = max(auction.lowest_bids(), key=lambda bid: ours(bid).net, default=rival).strain
    outbid = list(takewhile(lambda bid: beats_defending(strain, bid), their_bids))
    coinched = next((str(bid) for bid in their_bids if theirs(bid).net_coinched > theirs(bid).net), None)
    return Limits(rival.strain.name, str(Bid(outbid[-1].level + 1, strain)) if outbid else None, coinched)
