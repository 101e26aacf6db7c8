"""Which calls are worth playing the auction on for. The first chunk of deals decides."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from advisor.analysis.call_prices import CallPrices
from advisor.analysis.contracts import Contracts
from advisor.analysis.engine import Instinct
from advisor.game.auction import Auction
from advisor.game.calls import Bid, Call

_MOST_BY_INSTINCT, _PLAUSIBLE_LOSS = 5, 4.0

# A call that a sound player makes this often is listed, however it does.
_USUAL = 0.1

# A call stays in the race unless it is behind by this many points, and this many errors more.
_CLOSE, _ERRORS = 1.0, 2.5
_MOST_CLIMBERS, _MOST_CLIMBS = 3, 8
_LEVELS_ABOVE = 2


class Candidates(NamedTuple):
    listed: list[Call]  # in the order of the auction's legal calls
    contenders: list[Call]  # those of them that may yet be best, the leader first


def neighbours(call: Call, legal: Sequence[Call]) -> list[Call]:
    """The legal levels on either side of a bid."""
    if not isinstance(call, Bid):
        return []
    return [bid for bid in (Bid(call.level + step, call.strain, call.capot) for step in (-1, 1)) if bid in legal]


def _best_at_face_value(bids: Sequence[Bid], ours: Contracts) -> Iterable[Bid]:
    """Calls that the model seldom makes, such as a long jump on a carré, are found by what they would score."""
    nets = ours.nets(bids)
    for capot in (False, True):
        paying = [place for place, bid in enumerate(bids) if bid.capot == capot and nets[place] > 0]
        yield from (bids[place] for place in sorted(paying, key=lambda place: -nets[place])[:1])


def _higher_raises(leader: Call, legal: Sequence[Call], ours: Contracts) -> list[Call]:
    """A player wants to know what it costs to go higher, for as long as the contract would mostly make."""
    if not isinstance(leader, Bid):
        return []
    higher = (Bid(leader.level + step, leader.strain, leader.capot) for step in range(1, _LEVELS_ABOVE + 1))
    return [bid for bid in higher if bid in legal and ours.row(bid).make_chance > 1 / 2]


def candidates(
    auction: Auction,
    instincts: Mapping[Call, Instinct],
    ours: Contracts,
    price: Callable[[Sequence[Call]], CallPrices],
    point_value: float | None,
) -> Candidates:
    """Start from the model's own choices, and climb a level at a time while the leaders have an untried one."""
    bids = auction.legal_bids()
    legal: list[Call] = [*auction.legal_words(), *bids]
    always: set[Call] = {*auction.legal_words(), *auction.lowest_bids()}
    by_instinct = sorted(instincts, key=lambda call: instincts[call].loss)[:_MOST_BY_INSTINCT]
    tried = always | {call for call in by_instinct if instincts[call].loss < _PLAUSIBLE_LOSS}
    tried.update(_best_at_face_value(bids, ours))
    for _climb in range(_MOST_CLIMBS):
        prices = price([call for call in legal if call in tried])
        costs, errors = prices.costs(point_value)
        contenders = [prices.calls[at] for at in prices.ranking() if costs[at] <= _CLOSE + _ERRORS * errors[at]]
        beside = {bid for call in contenders[:_MOST_CLIMBERS] for bid in neighbours(call, legal)}
        if beside <= tried:
            break
        tried |= beside
    wanted = always | beside | {*contenders, *(call for call in by_instinct if instincts[call].chance >= _USUAL)}
    wanted.update(_higher_raises(contenders[0], legal, ours))
    return Candidates([call for call in legal if call in wanted], contenders)
