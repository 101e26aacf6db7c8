"""Deals with a different hand of ours in each, on which calls are tried at the model's table."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from advisor.analysis.calls.merit import mixed
from advisor.analysis.encoding import game_of, model_of, players_at
from advisor.analysis.guide.following import View
from advisor.analysis.guide.shapes import Numbers
from advisor.answer.grades import THRESHOLDS
from advisor.game.cards import DECK, HAND_SIZE
from advisor.game.rules import Rules
from advisor.game.table import Table
from advisor.stopping import check_stop
from kernels.auction.calls import DOUBLE, PASS
from kernels.auction.state import PLACES
from kernels.bidders.continuation import play_on
from kernels.bidders.styles import BEST, POINT
from kernels.bidders.turn import consult, hear
from kernels.deals.cards import SEATS
from kernels.deals.dealing import new_deals
from kernels.deals.random import roll_dice
from kernels.deals.viewpoint import Viewpoint
from kernels.results.reach import Reaches, reaches
from kernels.results.runs import play
from kernels.rollouts.outcomes import Outcomes, final_outcomes
from kernels.rollouts.self_play import auctions_from
from kernels.simd.arrays import Floats, Words, words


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
        stand_ins = sittings.deals[1:SEATS].copy()
        unseen = ~hands
        sittings.deals[0] = hands
        sittings.deals[1:SEATS] = 0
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
        seat = len(self.heard)
        silence = np.full(self.size, PASS, np.int32)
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


class Worth(NamedTuple):
    """What calls bring, deal by deal or summed."""

    mix: Numbers  # of the net with the auction played on, and the net as the last call
    from_coinches: Numbers  # what their coinches add to the first of those

    def merit(self, deals: int) -> Floats:
        """From sums. A gain from coinches is taken off only where it is one on the whole."""
        return (self.mix - mixed(np.maximum(self.from_coinches, 0), 0)) / deals


class Trial:
    """Played deals on which calls are tried. As in an answer, our later calls are the network's first choices."""

    def __init__(self, sittings: Sittings, house: House) -> None:
        self.view = sittings.view
        self._count = sittings.size
        self._side = len(sittings.heard) % 2
        self._game = game_of(house.rules)
        self._model = model_of(house.rules)
        deals = new_deals(self._count)
        deals[:, : self._count] = sittings.deals
        self._played = play(self._game, deals, (0, 1), self._count)
        self._auctions = sittings.auctions(house, len(sittings.heard))
        self._auctions[:, PLACES.seats[0].style] = BEST

    @cached_property
    def first_choices(self) -> Words:
        return play_on(self._model, self._auctions.copy(), one_call=True)

    @cached_property
    def is_coinche_a_blunder(self) -> NDArray[np.bool_]:
        """As the network judges each hand. One deal of a hand could not tell a blunder from bad luck."""
        menu, merits, *_rest = consult(self._model, self._auctions)
        best, of_coinche = (np.where(entries, merits, -np.inf).max(axis=1) for entries in (menu >= 0, menu == DOUBLE))
        return np.asarray(best - of_coinche >= THRESHOLDS[-1] * POINT)

    def _outcomes(self, auctions: Words) -> Outcomes[Words]:
        check_stop()
        return Outcomes(*final_outcomes(self._model, auctions, self._played, self._side))

    def worth(self, calls: Words, places: Numbers | slice = slice(None)) -> Worth:
        auctions = hear(self._model, self._auctions[places], calls[places])
        if_last = self._outcomes(auctions)
        play_on(self._model, auctions)
        played_on = self._outcomes(auctions)
        auctions[played_on.we_declare > 0, PLACES.doubling] = 0
        net, net_if_last, uncoinched = (end.us - end.them for end in (played_on, if_last, self._outcomes(auctions)))
        return Worth(np.rint(mixed(net, net_if_last)).astype(np.int64), net - uncoinched)

    def worth_of_each(self, options: Sequence[Words]) -> Worth:
        """By option and deal. Where neighbouring options come to the same call, it is played on only once."""
        found = np.empty((len(Worth._fields), len(options), self._count), np.int64)
        found[:, 0] = self.worth(options[0])
        for place, (before, calls) in enumerate(pairwise(options), 1):
            found[:, place] = found[:, place - 1]
            if len(differing := np.flatnonzero(calls != before)):
                found[:, place, differing] = self.worth(calls, differing)
        return Worth(*found)

    def against_the_network(self, calls: Words) -> Worth:
        """A row for the network's first choices and one for the calls. Both have 0 where they agree."""
        found = np.zeros((len(Worth._fields), 2, self._count), np.int64)
        if len(differing := np.flatnonzero(calls != self.first_choices)):
            for place, each in enumerate((self.first_choices, calls)):
                found[:, place, differing] = self.worth(each, differing)
        return Worth(*found)

    def levels_made(self, strains: Numbers) -> Reaches[Numbers]:
        """The levels that we would make as declarers."""
        by_strain = reaches(self._played, self._side, self._game.top_level, self._count)
        return Reaches._make(doubled[strains, np.arange(self._count)] // 2 for doubled in by_strain)
