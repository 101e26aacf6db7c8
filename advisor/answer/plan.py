"""What to do at a later turn, if the opponents bid again after the best call."""

from itertools import takewhile
from typing import NamedTuple

from advisor.answer.advice import Advice
from advisor.answer.limits import limits
from advisor.game.calls import Bid, Doubling, Word
from advisor.game.cards import Strain
from advisor.game.scoring import POT
from advisor.notation import parse_call


class Plan(NamedTuple):
    """We outbid those of their bids that are below `compete_to`, and coinche none of those."""

    over: Bid  # the standing bid, once the best call is made
    compete_to: str | None
    lets_play: bool  # whether their next bid is best left alone
    coinche_from: str | None  # it pays at every higher level too


def _may_end_match(advice: Advice, bid: Bid) -> bool:
    score = advice.situation.match_score
    rules = advice.situation.rules
    return score is not None and max(score) + rules.stake(bid, Doubling.COINCHED) + POT >= rules.target


def plan(advice: Advice) -> Plan | None:
    """The plan after the best call. None if they cannot bid again, or if the deal may end the match."""
    auction = advice.situation.auction
    rules = advice.situation.rules
    if auction is None or advice.limits is None:
        return None
    best = parse_call(advice.best, rules)
    after = auction.after(best)
    theirs = {row.contract: row for row in advice.their_contracts}
    if after.over or after.doubling or after.bid is None or after.bid.capot:
        return None
    rows = [row for row in theirs.values() if row.strain == advice.limits.their_strain and not row.capot]
    rows = [row for row in rows if row.level > after.bid.level]
    found = limits(auction, best, advice.contract, lambda bid: theirs[str(bid)], after.bid.level + 1)
    if found is None or _may_end_match(advice, Bid(rows[0].level, Strain[rows[0].strain])):
        return None
    if found.bid_up_to:
        rows = [row for row in rows if row.level >= advice.contract(found.bid_up_to).level]
    paying = list(takewhile(lambda row: row.net_coinched > row.net, reversed(rows)))
    # If passing beats outbidding them at this level, the plan must not advise outbidding them at a higher one.
    compete_to = None if best is Word.PASS and not auction.ours else found.bid_up_to
    lets_play = found.bid_up_to is None and len(paying) < len(rows)
    return Plan(after.bid, compete_to, lets_play, paying[-1].contract if paying else None)
