"""The calls in a race."""

from collections.abc import Sequence

import numpy as np

from advisor.analysis.calls.candidates import Candidates
from advisor.analysis.calls.honesty import IfLast
from advisor.analysis.calls.merit import Figures, Merits
from advisor.analysis.calls.run import AuctionRun
from advisor.analysis.calls.totals import DealTotals, SequelTotals
from advisor.analysis.contracts.worth import Contracts
from advisor.analysis.racing.ledger import Ledger
from advisor.analysis.racing.race import Standing
from advisor.answer.rows import Choice
from advisor.game.auction import Auction
from advisor.game.calls import Call, Word
from kernels.results.match import CERTAIN
from kernels.rollouts.sequels import SequelSums


class CallField:
    # As of the latest standing.
    merits: Merits
    choice: Choice
    ours: Contracts
    theirs: Contracts

    def __init__(self, run: AuctionRun, auction: Auction, asked: Call | None, bluffs: bool) -> None:
        instincts = run.instincts()
        self.point_value = run.point_value()
        self.usual = {call: instinct.chance for call, instinct in instincts.items()}
        self._expected = run.expected()
        self._auction = auction
        self._bluffs = bluffs
        self._candidates = Candidates(auction, instincts, self.point_value)
        # These are tried on every deal. One that ends the bidding is cheap to try, and the worth of a coinche may
        # depend on failures that a few deals would miss.
        after = {call: auction.after(call) for call in auction.legal_words()}
        self._always: set[Call] = {call for call, then in after.items() if then.over or call is not Word.PASS}
        if asked:
            self._always.add(asked)
        self.in_every_deal = self._always
        self.first: Sequence[Call] = self._candidates.in_order(self._candidates.first | self.in_every_deal)

    def standing(self, ledger: Ledger[Call, DealTotals, SequelTotals]) -> Standing[Call]:
        self.ours = Contracts(ledger.totals.ours, self._auction.rules)
        self.theirs = Contracts(ledger.totals.theirs, self._auction.rules, ours=False)
        plain = ledger.prices()
        sums = SequelSums(np.array([ledger.sequels[call].course.sums for call in plain.choices]))
        weights = sums.weight
        wins_if_last = sums.win_if_last / weights / CERTAIN if plain.wins else None
        if_last = IfLast.of(plain.choices, wins_if_last, self._auction, self.ours, self.theirs)
        figures = Figures(plain, if_last, sums.net_from_coinches / weights, sums.win_from_coinches / weights / CERTAIN)
        self.merits = merits = Merits.of(figures, ledger.prices("merits", "win_merits"), self._bluffs)
        self.choice = merits.choose(self._expected, self.point_value)
        # The call that would win a tie stays in, or a few unlucky deals could drop it before the tie is seen.
        self.in_every_deal = self._always | {merits.choices[merits.most_expected(self._expected, self.point_value, 2)]}
        listed = self._candidates.listed(merits, self.choice.call, self.ours) | self.in_every_deal
        entrants = self._candidates.in_order({*listed, *self._candidates.best_at_face_value(self.ours)})
        best = merits.choices.index(self.choice.call)
        return Standing(merits, plain.nets.errors(), best, listed, entrants, self.ours.effective_deals)
