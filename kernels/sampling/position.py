"""A player's turn: draws deals that fit what they have heard and seen."""

from collections.abc import Sequence

import numpy as np

from kernels.bidders.continuation import play_on
from kernels.bidders.players import SOUND_KIND, STRANGER, STRANGERS, Table, auction_at, drawn_kinds, seated
from kernels.bidders.styles import BEST
from kernels.bidders.turn import Opinion, consult, hear
from kernels.deals.cards import SEATS
from kernels.deals.dealing import SUIT_ORDERS, SUIT_PLACES, WEIGHT, new_deals
from kernels.deals.random import roll_dice
from kernels.deals.viewpoint import Viewpoint
from kernels.network.model import Model, Weights
from kernels.sampling.adaptation import FIT_KEY, Evidence, SeatMapper, fit, likelihoods
from kernels.sampling.keeping import MAX_WEIGHT, Draw, Keeping, keep, new_draw
from kernels.sampling.likelihood import Batch, Heard, heard_in, new_batch, read
from kernels.simd.arrays import Words, words
from kernels.stopping import check_stop

# Only each player's last calls are read, which bounds the work and keeps chances within a float's range.
MOST_CALLS_READ = 10

_BATCH = 8192
_SPARE_DRAWS = 32

_SUIT_ORDERS = 64
_STRANGERS = 512


class Hearing:
    """The calls that a player has heard, and who they think made them."""

    def __init__(
        self,
        model: Model[Words],
        weights: Weights,
        viewpoint: Viewpoint,
        calls: Sequence[int],
        needs: Sequence[int] = (),
        table: Table = STRANGERS,
    ) -> None:
        """`needs` are those of seat 0's side and of the other, in a match."""
        self.model = model
        self.viewpoint = viewpoint
        auctions = [auction_at(table, needs)]
        for call in calls:
            auctions.append(hear(model, auctions[-1], words([call])))
        self.auction = auctions[-1]
        self.heard = dict[int, Heard]()
        self.shares = np.array([player.shares() for player in table])
        self.characters = np.array([player.characters(np.arange(SOUND_KIND + 1)) for player in table])
        self.characters[viewpoint.seat, :, 0] = BEST
        before = np.vstack(auctions)
        said = words(calls)
        for seat in (seat for seat in range(SEATS) if seat != viewpoint.seat):
            turns = np.arange(seat, len(calls), SEATS)[-MOST_CALLS_READ:]
            self.heard[seat] = heard_in(before[turns], said[turns], table[seat], model, weights)

    def every_deal(self, evidence: Evidence) -> tuple[Words, int]:
        """Each layout under each order of suits, with their count. The heaviest has the greatest weight there is."""
        hands = self.viewpoint.dealer.every_deal()
        layouts = hands.shape[1]
        orders = len(SUIT_ORDERS)
        deals = new_deals(layouts * orders)
        count = layouts * orders
        deals[:SEATS, :count] = np.tile(hands, orders)
        deals[SUIT_PLACES, :count] = SUIT_ORDERS[np.add.outer(np.arange(orders), np.arange(layouts)) % orders].ravel()
        # The order hardly matters to a call, so each layout's calls are read under one.
        weights = np.tile(likelihoods(self.model, self.heard, deals, layouts), orders) * evidence(deals, count)
        # What rounding takes from one deal goes to the next.
        deals[WEIGHT, :count] = np.diff(np.rint((weights * ((MAX_WEIGHT - 1) / weights.max())).cumsum()), prepend=0)
        return deals, count


class Position:
    def __init__(self, hearing: Hearing, side_by_side: SeatMapper = map, evidence: Evidence | None = None) -> None:
        self.model = hearing.model
        self.viewpoint = hearing.viewpoint
        self.heard = hearing.heard
        self._auction = hearing.auction
        self._after: dict[int, Words] = {}
        self._characters = hearing.characters
        self._evidence = evidence
        self._fit = fit(self.model, self.heard, self.viewpoint, side_by_side, evidence)
        self._keeping = Keeping(
            our_seat=self.viewpoint.seat,
            silent_seats=words(seat for seat in self.heard if seat not in self._fit.seats),
            shares=hearing.shares,
            characters=hearing.characters,
            unit=self._fit.unit,
            lightest=min(1.0, self._fit.unit / 2),
        )

    def _batch(self, key: Words, skipped: int, count: int) -> Batch:
        """Seats are read one by one, and light deals are dropped between them."""
        batch = new_batch(self._fit.source.deals(key, skipped, count), roll_dice(key, skipped, 2 * SEATS, count))
        if self._evidence:
            batch.weights[:] = self._evidence(batch.deals, count) * self._fit.evidence_scale
        for seat, (tilt, scale) in self._fit.seats.items():
            check_stop()
            read(self.model, self.heard[seat], batch, seat, tilt, scale, self._keeping.lightest)
        return batch

    def draw(self, key: Words, count: int) -> Draw:
        draw = new_draw(count)
        filled = skipped = 0
        while filled < count:
            check_stop()
            size = min(int((count - filled) * self._fit.draws_a_deal) + _SPARE_DRAWS, _BATCH)
            filled = keep(self._batch(key, skipped, size), self._keeping, draw, filled)
            skipped += size
        return draw

    def auctions(self, draw: Draw) -> Words:
        """The auction so far, in each deal."""
        return seated(self._auction, draw.deals, draw.characters, draw.dice)

    def auctions_after(self, calls: Sequence[int], draw: Draw) -> Words:
        """For each of our calls in turn, the auction just after it in each deal."""
        for call in calls:
            if call not in self._after:
                self._after[call] = hear(self.model, self._auction, words([call]))
        return seated(np.array([self._after[call] for call in calls]), draw.deals, draw.characters, draw.dice)

    def opinion(self) -> Opinion:
        """What a sound player makes of our hand, under many of the random orders that break ties between suits."""
        deals = self.viewpoint.deals(FIT_KEY, 0, _SUIT_ORDERS)
        unused = np.zeros(_SUIT_ORDERS, np.int32)
        characters = self._characters[:, :1].repeat(_SUIT_ORDERS, axis=1)
        return consult(self.model, seated(self._auction, deals, characters, unused))

    def strangers_calls(self) -> Words:
        """The call of each of many strangers, if they held our hand. That is how the other three read us."""
        deals = self.viewpoint.deals(FIT_KEY, 0, _STRANGERS)
        dice = roll_dice(FIT_KEY, 0, 2, _STRANGERS)
        strangers = STRANGER.characters(drawn_kinds(STRANGER.shares(), np.ascontiguousarray(dice[0])))
        return play_on(self.model, seated(self._auction, deals, [strangers] * SEATS, dice[1]), one_call=True)
