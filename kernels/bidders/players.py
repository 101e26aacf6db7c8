"""Who sits at the table.

Nobody knows exactly how another player bids. So in each deal a player is of one *kind*: sound, or a natural bidder
with one of eight tempers. The calls heard say which kind is likely.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from kernels.auction.habits import LEAST, MOST, TOLD_HABITS, Habits, in_bytes, packed
from kernels.auction.state import AUCTION_SIZE, PLACES, new_auction
from kernels.bidders.styles import NATURAL, SOUND
from kernels.deals.cards import SEATS
from kernels.deals.dealing import SUIT_PLACES
from kernels.simd.arrays import Floats, Words
from kernels.simd.compiled import kernel

# What a stranger may be like. These are chosen to span a real table, and are fitted to nobody's calls.
TEMPERS = {
    "timid": Habits(-1.2, 0.2, 0.5, -1.0, -0.4, -1.0, 0.3, -3.5, -1.0, 0.0),
    "blunt": Habits(-0.4, -0.2, 1.0, -1.0, 0.0, -0.5, 0.05, -2.5, -0.5, 0.0),
    "modest": Habits(-0.2, 0.9, 0.2, -0.8, -0.2, -0.5, 0.3, -1.5, -0.5, 0.0),
    "cautious": Habits(-0.7, -0.3, 1.0, 0.0, 0.4, -0.5, 0.7, -1.5, 0.0, 0.0),
    "counting": Habits(0.0, 0.0, 0.9, 0.6, 0.4, 0.0, 0.9, 0.0, 0.0, 0.0),
    "creeping": Habits(0.0, 0.4, 0.1, 1.3, 0.0, 1.0, 1.0, -0.5, 0.0, 0.0),
    "bold": Habits(0.7, 0.4, 0.9, 1.0, 0.3, 0.0, 0.9, 1.0, 0.5, 0.0),
    "reckless": Habits(1.8, 0.6, 0.5, 0.7, 0.3, 1.5, 0.9, 0.5, 1.5, 0.0),
}
USUAL = Habits(0.0, 0.25, 0.65, 0.1, 0.1, 0.0, 0.65, -1.0, 0.0, 0.0)  # about their mean

SOUND_KIND = len(TEMPERS)
_LEANINGS = np.array([*TEMPERS.values(), USUAL]) - USUAL

# A reputation's bytes have this many steps from one end of a habit's range to the other.
REPUTATION_STEPS = 120

# A character is a seat's style and habits, which are neighbours in an auction.
CHARACTER_SIZE = 1 + len(PLACES.seats[0].habits)
_CHARACTERS = tuple(seat.style for seat in PLACES.seats)
_HANDS = tuple(seat.hand for seat in PLACES.seats)


class Player(NamedTuple):
    """What is believed of one player. Each field may also have a first axis, with a player for each deal."""

    habits: Any  # in the order of `Habits`
    sound: Any  # the chance that they bid by what each call is worth, and not by their habits
    spread: Any  # how far from those habits they may be: 1 is as far as a stranger

    def shares(self) -> Floats:
        """The chance of each kind, along the first axis."""
        return np.array([*[(1 - self.sound) / len(TEMPERS)] * len(TEMPERS), self.sound])

    def characters(self, kinds: Any) -> Words:
        """For each of these kinds, a row with a `Seat`'s style and habits."""
        if np.ndim(self.habits) == 1 and len(kinds) > len(_LEANINGS):  # one player in many deals
            by_deal: Words = self.characters(np.arange(len(_LEANINGS))).take(kinds, axis=0)
            return by_deal
        habits = np.add(self.habits, np.expand_dims(self.spread, -1) * _LEANINGS[kinds])
        return np.column_stack([np.where(kinds == SOUND_KIND, SOUND, NATURAL), packed(habits)]).astype(np.int32)

    def reputation(self) -> Words:
        """What a sound player knows of them. It is all 0 for a stranger."""
        sound = np.expand_dims(self.sound, -1)
        spread = np.expand_dims(self.spread, -1)
        habits = ((1 - sound) * np.subtract(self.habits, USUAL) / np.subtract(MOST, LEAST))[..., :TOLD_HABITS]
        return in_bytes(REPUTATION_STEPS * np.hstack([habits, (sound - STRANGER.sound) / 2, (1 - spread) / 4]))


STRANGER = Player(USUAL, sound=0.3, spread=1.0)

Table: TypeAlias = Sequence[Player]  # by seat

STRANGERS: Table = (STRANGER,) * SEATS


def drawn_kinds(shares: Floats, dice: Words) -> Words:
    """A kind for each random word. `shares` has a row for each kind, and may have a column for each word."""
    running = shares.reshape(len(shares), -1).cumsum(axis=0)
    kinds: Words = (running[:-1] <= dice.view(np.uint32) / 2**32 * running[-1]).sum(axis=0, dtype=np.int32)
    return kinds


def auction_at(table: Table, needs: Sequence[int] = ()) -> Words:
    """Before the first call, with no cards dealt. It has one row, unless the players differ from deal to deal."""
    reputations = [np.atleast_2d(player.reputation()) for player in table]
    auctions = new_auction(*needs).repeat(max(map(len, reputations)), axis=0)
    for places, reputation in zip(PLACES.seats, reputations, strict=True):
        auctions[:, places.reputation] = reputation
    return auctions


@kernel
def _seat(starts: Words, deals: Words, characters: Words, dice: Words, auctions: Words) -> None:
    for start in range(len(starts)):
        for deal in range(len(dice)):
            source = starts[start, min(deal, starts.shape[1] - 1)]
            auction = auctions[start * len(dice) + deal]
            for word in range(AUCTION_SIZE):
                auction[word] = source[word]
            auction[PLACES.deal] = deal
            auction[PLACES.dice] = dice[deal]
            auction[PLACES.suit_places] = deals[SUIT_PLACES, deal]
            for turns_later in range(SEATS):
                seat = (source[PLACES.turn] + turns_later) % SEATS
                auction[_HANDS[turns_later]] = deals[seat, deal]
                for word in range(CHARACTER_SIZE):
                    auction[_CHARACTERS[turns_later] + word] = characters[seat, deal, word]


def seated(auction: Words, deals: Words, characters: Sequence[Words] | Words, dice: Words) -> Words:
    """The auction in each deal. `characters` are by seat, as `Player` gives them, and `dice` has a word a deal.

    `auction` is as `auction_at` gives it. With a first axis more it is several, and each has all the deals in turn.
    """
    starts = auction.reshape(-1, *auction.shape[-2:])
    auctions = np.empty((len(starts) * len(dice), AUCTION_SIZE), np.int32)
    _seat(starts, np.ascontiguousarray(deals), np.ascontiguousarray(characters), np.ascontiguousarray(dice), auctions)
    return auctions
