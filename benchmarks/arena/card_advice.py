"""`blot play` against another card player: `python -m benchmarks.arena.card_advice --against policy`.

The model's table bids each deal. It is then played twice, with the sides exchanged, and the margin is our score less
theirs, a deal. The advisor holds both seats of a side, and each is told what a player there would have heard and seen.
With `--card-points` it takes the card with the most of those, in deals with no auction, and they are the margin.
"""

import statistics
from functools import partial
from itertools import count

import click

from advisor import Hand, Rules
from advisor.analysis.cards.simulate import advise_on_card
from advisor.game.auction import Auction, Contract
from advisor.game.calls import Bid
from advisor.game.cards import Card, Strain
from advisor.game.deal import Deal
from advisor.game.declarations import bonuses_of, counted_declarations
from advisor.game.scoring import score
from advisor.question.card_play import CardPlay
from advisor.question.reading import read_card
from advisor.question.sampling import Sampling
from benchmarks.arena.bidders import BIDDERS, CONTREE, DECISION_DEALS, MIXED
from benchmarks.arena.board import Board, bid_out, needs_every_trick
from benchmarks.arena.colver_table import ColverPlayer
from benchmarks.arena.margins import arena_options, jobs_option, mean_and_error, on_all_cores, report, seeds_of
from benchmarks.arena.players import Player, PolicyPlayer, play
from benchmarks.arena.trial_deals import TrialDeal, trial_deals
from benchmarks.reference.open_deal import OpenDeal


class AdvisedPlayer:
    def __init__(self, trial: TrialDeal, auction: Auction | Contract, rules: Rules, for_points: bool = False) -> None:
        hands = [Hand.of(hand) for hand in trial.hands]
        self._start = Deal.of(tuple(hands), 0, rules).after(
            *(auction.calls if isinstance(auction, Auction) else [auction])
        )
        self._sampling, self._for_points = Sampling.read(DECISION_DEALS, seed=trial.seed, threads=1), for_points

    def observe(self, deal: OpenDeal, card: Card) -> None:
        """The deal itself holds all that this player remembers."""

    def choose(self, deal: OpenDeal) -> Card:
        now = CardPlay(self._start.after(*deal.cards).view(deal.turn), MIXED)
        if len(now.choices) == 1:
            return now.choices[0][0]
        advice = advise_on_card(now, self._sampling)
        best = max(advice.cards, key=lambda row: row.card_points).card if self._for_points else advice.best
        return read_card(best, now.view)


class ContractPolicy(PolicyPlayer):
    """Plays for every trick while a contract that needs them can still get them, as the playouts do."""

    def choose(self, deal: OpenDeal) -> Card:
        self.every_trick &= not deal.tricks_won(1 - deal.declarers)
        return super().choose(deal)


def _bid_deal(rules: Rules, no_trump: bool, seed: int) -> tuple[Board, Auction]:
    """The first deal, of those that the seed gives, that ends in a contract of that kind."""
    boards = (Board(rules, seed + (attempt << 48)) for attempt in count())
    ends = ((board, bid_out(board, [BIDDERS["table"]])) for board in boards)
    return next((board, end) for board, end in ends if end.bid and (end.bid.strain is Strain.NT) == no_trump)


def _score_margin(against: str, rules: Rules, no_trump: bool, seed: int) -> float:
    board, auction = _bid_deal(rules, no_trump, seed)
    assert auction.contract
    (bid, declarer, doubling), side = auction.contract, auction.contract.side
    trial = TrialDeal([list(hand) for hand in board.hands], bid.strain, declarer, seed % 2**31)
    counted = counted_declarations(board.hands, bid.strain, rules)
    declarers, defenders = bonuses_of(counted, side), bonuses_of(counted, 1 - side)

    def them() -> Player:
        if against == "policy":
            return ContractPolicy(trial, needs_every_trick(bid, declarers))
        return ColverPlayer(trial, against, bid.level)

    def declarers_net(declaring: Player, defending: Player) -> int:
        result = score(bid, doubling, play(trial, declaring, defending).taken(), declarers, defenders, rules)
        return result.declarers - result.defenders

    we = AdvisedPlayer(trial, auction, rules)
    return statistics.fmean([declarers_net(we, them()), -declarers_net(them(), we)])


def _points_margin(against: str, trial: TrialDeal) -> float:
    contract = Contract(Bid(CONTREE.min_bid, trial.strain), trial.bidder)
    we = AdvisedPlayer(trial, contract, CONTREE, for_points=True)
    them = partial(PolicyPlayer, trial) if against == "policy" else partial(ColverPlayer, trial, against)
    ours, theirs = (play(trial, *sides).card_points(contract.side) for sides in ((we, them()), (them(), we)))
    return ours - theirs


@click.command(help=__doc__)
@click.option("--against", type=click.Choice(["policy", "rule", "isdd"]), default="policy", show_default=True)
@click.option("--no-trump", is_flag=True, help="Take no-trump contracts, which only our own policy knows.")
@click.option("--card-points", is_flag=True, help="Play suits for card points, and not for the score.")
@jobs_option
@arena_options(deals=500)
def main(
    against: str,
    no_trump: bool,
    card_points: bool,
    jobs: int,
    deals: int,
    seed: int,
    floor: float | None,
    as_json: bool,
) -> None:
    if no_trump and (card_points or against != "policy"):
        raise click.UsageError("--no-trump is played against the policy, for the score.")
    if card_points:
        margins = on_all_cores(partial(_points_margin, against), trial_deals(deals, seed, False), jobs)
    else:
        rules = Rules() if against == "policy" else CONTREE
        margins = on_all_cores(partial(_score_margin, against, rules, no_trump), seeds_of(seed, deals), jobs)
    terms = {"against": against, "no_trump": no_trump, "card_points": card_points, "deals": deals, "seed": seed}
    report(terms, mean_and_error(margins), floor, as_json)


if __name__ == "__main__":
    main()
