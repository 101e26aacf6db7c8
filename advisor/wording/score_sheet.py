"""The score of a match, deal by deal, with the arithmetic behind each."""

from collections.abc import Iterator
from typing import NamedTuple

from advisor.game.calls import Doubling
from advisor.game.deal import Deal
from advisor.game.declarations import Declaration
from advisor.game.game import Game
from advisor.game.scoring import CAPOT_BONUS
from advisor.game.seats import name_of
from advisor.game.spelling import CallText
from advisor.language import Phrase, _, joined
from advisor.wording.calls.declarations import declaration_text
from advisor.wording.cards.position import contract_text
from advisor.wording.spelling import PlayerName, labelled


class Sum(NamedTuple):
    """A line of arithmetic."""

    label: Phrase
    ours: int | None
    theirs: int | None
    is_total: bool = False


class ScoredDeal:
    """It must be over, so that nothing here gives a hidden card away."""

    def __init__(self, deal: Deal, number: int) -> None:
        assert deal.over
        self._deal = deal
        self.number = number
        self.result = deal.result
        self.totals = deal.totals
        self.went_our_way = None if deal.made is None else deal.made == deal.we_declare

    @property
    def contract(self) -> Phrase:
        if (contract := self._deal.contract) is None:
            return _("All passed") if self._deal.is_passed_out else _("No contract given")
        declarer = PlayerName(name_of(contract.declarer, self._deal.seat))
        return labelled(declarer, contract_text(contract.bid, contract.doubling))

    @property
    def outcome(self) -> Phrase:
        if self._deal.made is None:
            return self.contract
        return _("The contract is made.") if self._deal.made else _("The contract fails.")

    @property
    def unconfirmed(self) -> Phrase | None:
        asked = self._deal.reckoning and self._deal.reckoning.unconfirmed
        return self._declared(*asked) if asked else None

    def _declared(self, seat: int, declaration: Declaration) -> Phrase:
        return labelled(PlayerName(name_of(seat, self._deal.seat)), declaration_text(declaration))

    def _for(self, side: int, label: Phrase, amount: int) -> Sum:
        return Sum(label, amount, None) if side % 2 == self._deal.seat % 2 else Sum(label, None, amount)

    @property
    def sums(self) -> list[Sum]:
        """From the card points to the score, if the cards were all played."""
        if self._deal.reckoning is None or self.result is None:
            return []
        points = list(self._points())
        ours, theirs = (sum(line[column] or 0 for line in points) for column in (1, 2))  # type: ignore[misc]
        return [*points, Sum(self._needed(), ours, theirs, True), *self._score(), Sum(_("Score"), *self.result, True)]

    def _needed(self) -> Phrase:
        assert self._deal.contract
        bid = self._deal.contract.bid
        if bid.capot:
            return _("Points")
        return _("Points, of which {bid} needs {points}", bid=CallText(bid), points=10 * bid.level)

    def _points(self) -> Iterator[Sum]:
        deal = self._deal
        assert deal.tricks
        assert deal.reckoning
        side = deal.seat % 2
        yield Sum(_("Card points"), deal.tricks.card_points(side), deal.tricks.card_points(1 - side))
        yield from (self._for(each, _("Capot"), CAPOT_BONUS) for each in (0, 1) if deal.tricks.taken(each) == "all")
        for seat, declaration in deal.reckoning.declared:
            yield self._for(seat, self._declared(seat, declaration), declaration.points)

    def _score(self) -> Iterator[Sum]:
        deal = self._deal
        result = self.result
        assert deal.contract
        assert result
        bid, _declarer, doubling = deal.contract
        stake = deal.rules.stake(bid, doubling)
        multiplier = deal.rules.multiplier(bid.strain, doubling)
        winners = deal.contract.side if deal.made else 1 - deal.contract.side
        ours = result.ours - stake * bool(self.went_our_way)
        theirs = result.theirs - stake * (not self.went_our_way)
        if deal.made and doubling is Doubling.PLAIN:
            yield Sum(_("In tens, rounded"), ours, theirs)
        else:
            yield Sum(_("The whole pot, in tens"), ours or None, theirs or None)
        yield self._for(winners, joined("", [_("Stake"), f" {bid.level} × {multiplier}" * (multiplier > 1)]), stake)


class ScoreSheet:
    def __init__(self, game: Game) -> None:
        self.deals = [ScoredDeal(deal, number) for number, deal in enumerate(game.deals, 1) if deal.over]
        self.score = game.score
        self.target = game.rules.target
        self.won = game.won
