"""Deals with a different hand of ours in each, on which calls are tried at the model's table."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from advisor.analysis.encoding import game_of, model_of, players_at
from advisor.analysis.guide.following import View
from advisor.analysis.guide.shapes import Numbers
from advisor.game.cards import DECK, HAND_SIZE
from advisor.game.rules import Rules
from advisor.game.table import Table
from advisor.stopping import check_stop
from kernels.auction.calls import PASS
from kernels.auction.state import PLACES
from kernels.bidders.continuation import play_on
from kernels.bidders.styles import BEST
from kernels.bidders.turn import hear
from kernels.deals.cards import SEATS
from kernels.deals.dealing import new_deals
from kernels.deals.random import roll_dice
from kernels.deals.viewpoint import Viewpoint
from kernels.results.reach import Reaches, reaches
from kernels.results.runs import play
from kernels.rollouts.outcomes import final_scores
from kernels.rollouts.self_play import auctions_from
from kernels.simd.arrays import Words, words


class House(NamedTuple):
    rules: Rules
    table: Table


class Sittings(NamedTuple):
    """A column for each deal. It is our turn after the calls heard."""

    deals: Words
    dice: Words  # a row for the calls, and one for each seat's kind
    heard: Words

    @classmethod
    def dealt(cls, key: Words, skipped: int, count: int, first_hand: int = 0) -> Self:
        check_stop()
        deals = Viewpoint(0, words([first_hand, 0, 0, 0])).deals(key, skipped, count)
        return cls(deals[:, :count], roll_dice(key, skipped, 1 + SEATS, count), np.zeros((0, count), np.int32))

    @classmethod
    def around(cls, hands: Words, key: Words, skipped: int) -> Self:
        """Random deals with these hands in the first seat."""
        # The kernel deals around one hand only. So each card that it deals stands for one that ours leave unseen.
        sittings = cls.dealt(key, skipped, len(hands), (1 << HAND_SIZE) - 1)
        stand_ins, unseen = sittings.deals[1:SEATS].copy(), ~hands
        sittings.deals[0], sittings.deals[1:SEATS] = hands, 0
        for place in range(HAND_SIZE, len(DECK)):
            card = unseen & -unseen
            sittings.deals[1:SEATS] |= card * (stand_ins >> place & 1)
            unseen ^= card
        return sittings

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        return cls(*(np.concatenate(arrays, axis=1) for arrays in zip(*parts, strict=True)))

    @property
    def size(self) -> int:
        return int(self.deals.shape[1])

    @property
    def view(self) -> View:
        seat, silence = len(self.heard), np.full(self.size, PASS, np.int32)
        standing = silence
        for calls in self.heard:
            standing = np.where(calls == PASS, standing, calls)
        return View(self.deals[seat % SEATS], self.heard[-2] if seat > 1 else silence, standing)

    def only(self, places: Numbers) -> Self:
        return type(self)(*(array[:, places] for array in self))

    def auctions(self, house: House, our_place: int) -> Words:
        auctions = auctions_from(self.dice, self.deals, players_at(house.table, our_place))
        for calls in self.heard:
            auctions = hear(model_of(house.rules), auctions, calls)
        return auctions

    def one_call_later(self, house: House, our_place: int) -> Self:
        calls = play_on(model_of(house.rules), self.auctions(house, our_place), one_call=True)
        return self._replace(heard=np.vstack([self.heard, calls]))


class Trial:
    """Played deals on which calls are tried. As in an answer, our later calls are the network's first choices."""

    def __init__(self, sittings: Sittings, house: House) -> None:
        self.view, self._count, self._side = sittings.view, sittings.size, len(sittings.heard) % 2
        self._game, self._model = game_of(house.rules), model_of(house.rules)
        deals = new_deals(self._count)
        deals[:, : self._count] = sittings.deals
        self._played = play(self._game, deals, (0, 1), self._count)
        self._auctions = sittings.auctions(house, len(sittings.heard))
        self._auctions[:, PLACES.seats[0].style] = BEST

    @cached_property
    def first_choices(self) -> Words:
        return play_on(self._model, self._auctions.copy(), one_call=True)

    def nets(self, calls: Words, places: Numbers | slice = slice(None)) -> Numbers:
        check_stop()
        auctions = hear(self._model, self._auctions[places], calls[places])
        play_on(self._model, auctions)
        scores = final_scores(self._model, auctions, self._played)
        nets: Numbers = (scores[self._side] - scores[1 - self._side]).astype(np.int64)
        return nets

    def nets_of_each(self, options: Sequence[Words]) -> Numbers:
        """The nets, by option and deal. Where neighbouring options come to the same call, it is played on only once."""
        nets = np.empty((len(options), self._count), np.int64)
        nets[0] = self.nets(options[0])
        for place, (before, calls) in enumerate(pairwise(options), 1):
            nets[place] = nets[place - 1]
            if len(differing := np.flatnonzero(calls != before)):
                nets[place, differing] = self.nets(calls, differing)
        return nets

    def losses(self, calls: Words) -> Numbers:
        """What the calls lose against the network's first choices, deal by deal."""
        losses = np.zeros(self._count, np.int64)
        if len(differing := np.flatnonzero(calls != self.first_choices)):
            losses[differing] = self.nets(self.first_choices, differing) - self.nets(calls, differing)
        return losses

    def levels_made(self, strains: Numbers) -> Reaches[Numbers]:
        """The levels that we would make as declarers."""
        by_strain = reaches(self._played, self._side, self._game.top_level, self._count)
        return Reaches._make(doubled[strains, np.arange(self._count)] // 2 for doubled in by_strain)
