"""An answer as the page shows it: a few sentences, a row for each choice, and the contracts as a heat map."""

from bisect import bisect_right
from itertools import groupby
from typing import NamedTuple

from advisor.answer.advice import Advice
from advisor.answer.cards import CardAdvice
from advisor.answer.grades import grade_of
from advisor.answer.rows import ContractRow
from advisor.game.calls import Bid
from advisor.game.cards import Strain
from advisor.game.deal import View
from advisor.game.moves import Action
from advisor.language import Phrase
from advisor.players.advised import action_named
from advisor.wording.calls.sentences import cost_of, warning_lines
from advisor.wording.calls.summary import summary
from advisor.wording.calls.useful import useful_calls
from advisor.wording.cards import sentences as cards

# The least net of each shade after the first.
_SHADES = (-20, -10, 0, 5, 15)

# Above the lowest few levels, one gets a row if some contract there makes this often.
_USEFUL_CHANCE = 0.3
_FEWEST_LEVELS = 4


class Choice(NamedTuple):
    action: Action
    cost: str
    grade: str
    make_chance: float | None


class Cell(NamedTuple):
    bid: Bid
    row: ContractRow
    shade: int
    is_legal: bool


class Shown:
    def __init__(self, advice: Advice | CardAdvice, view: View) -> None:
        self._advice = advice
        self._view = view
        self.best = self._action(advice.best)
        self.question = advice.question
        self.warnings = list(warning_lines(advice.warnings))
        short = summary(advice) if isinstance(advice, Advice) else cards.summary(advice)
        self.headline = short.headline
        self.reason = short.reason
        self.lines: list[Phrase] = list(short.reasons)

    def _action(self, name: str) -> Action:
        return action_named(name, self._view)

    @property
    def choices(self) -> list[Choice]:
        """The best first."""
        advice = self._advice
        unit = "%" if self._view.match_score else ""
        if isinstance(advice, CardAdvice):
            return [
                Choice(self._action(row.card), f"{cost_of(row):.1f}{unit}", grade_of(row), row.make_chance)
                for row in cards.choices(advice)
            ]
        chances = {row.contract: row.make_chance for row in advice.contracts}
        return [
            Choice(self._action(row.call), f"{cost_of(row):.1f}{unit}", grade_of(row), chances.get(row.call))
            for row in useful_calls(advice)
        ]

    @property
    def strains(self) -> tuple[Strain, ...]:
        return self._view.rules.strains

    @property
    def heat_map(self) -> list[list[Cell]]:
        """A row for each level that is worth a look and can still be bid. There are none for a card."""
        advice = self._advice
        auction = self._view.auction
        if isinstance(advice, CardAdvice) or auction.doubling:
            return []
        legal = set(self._view.legal)
        higher = (bid for bid in auction.rules.bids if _outbids(bid, auction.bid))
        cells = [
            Cell(bid, advice.contract(bid), bisect_right(_SHADES, advice.contract(bid).net), bid in legal)
            for bid in sorted(higher, key=_height)
        ]
        levels = [list(level) for _key, level in groupby(cells, key=lambda cell: _height(cell.bid))]
        return levels[:_FEWEST_LEVELS] + [level for level in levels[_FEWEST_LEVELS:] if any(map(self._matters, level))]

    def _matters(self, cell: Cell) -> bool:
        return cell.row.make_chance >= _USEFUL_CHANCE or cell.bid == self.best


def _outbids(bid: Bid, standing: Bid | None) -> bool:
    return standing is None or (bid.level > standing.level and bid.capot >= standing.capot)


def _height(bid: Bid) -> tuple[bool, int]:
    return bid.capot, bid.level
