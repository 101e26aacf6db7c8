"""What to expect of the contract once the auction is over."""

from advisor.analysis.calls.run import AuctionRun
from advisor.analysis.calls.simulate import Query, play_chunks
from advisor.analysis.calls.totals import FinalTotals
from advisor.analysis.caveats import auction_caveats, known_card_caveats
from advisor.analysis.contracts.explanation import Explained
from advisor.analysis.contracts.worth import Contracts
from advisor.analysis.racing.estimates import Estimates
from advisor.answer.prospects import Prospects
from kernels.results.match import CERTAIN


def final_prospects(query: Query) -> Prospects:
    """The situation's auction must have ended in a contract."""
    situation = query.situation
    auction = query.situation.auction
    assert auction
    assert auction.bid
    run = AuctionRun(situation, auction, query.sampling)
    ours = auction.bidder % 2 == situation.seat % 2

    def error_of(totals: FinalTotals) -> float:
        return float(Estimates.of(totals.scores).errors()[-1])

    totals, _deals = play_chunks(query, lambda chunk: run.final_totals(ours, chunk), error_of)
    contracts = Contracts(totals.contracts, auction.rules, ours)
    us, them, net = Estimates.of(totals.scores).means.tolist()
    explained = Explained(totals.explanation, {}, auction.rules, contracts.effective_deals)
    return Prospects(
        bid=auction.bid,
        ours=ours,
        doubling=auction.doubling,
        make_chance=contracts.row(auction.bid).make_chance,
        us=us,
        them=them,
        net=net,
        win_chance=totals.wins and float(Estimates.of(totals.wins, CERTAIN).means.clip(0, 1)[0]),
        key=explained.key_bonus(auction.bid, ours) or explained.key_cards(auction.bid, ours),
        warnings=known_card_caveats(situation)
        + auction_caveats(auction.rules, float(totals.unlikely) / contracts.weight),
    )
