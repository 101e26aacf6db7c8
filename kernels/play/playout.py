"""Plays deals out to the last card.

A *result* is the declarers' card points plus 1, or `NO_TRICKS`, or `ALL_TRICKS`: tricks decide a capot,
and points cannot tell it. `UNBID_CAPOT` is a capot that the defenders stop if the contract needs one.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from kernels.deals.cards import (
    NO_TRUMP,
    SEATS,
    SIDE_ORDER,
    STRAINS,
    SUITS,
    TRUMP_ORDER,
    card_points,
    for_trumps,
    reordered,
    with_suits_moved,
)
from kernels.deals.dealing import SUIT_PLACES
from kernels.play.maxims import Policy
from kernels.play.no_trump_policy import NO_TRUMP_POLICY
from kernels.play.suit_policy import SUIT_POLICY
from kernels.play.tricks import Trick
from kernels.play.view import View
from kernels.simd.arrays import Words
from kernels.simd.cache import kernel
from kernels.simd.cpu import WIDTH
from kernels.simd.lanes import Lanes, Mask, lanes, where
from kernels.simd.tracing import Array, Index, each, lane_code, repeat

NO_TRICKS, ALL_TRICKS, UNBID_CAPOT = 0, 164, 165
TRICKS = 8

# Sees each turn, by its number from 0 to 31, with the policy's card, and returns the card to play.
Referee: TypeAlias = Callable[[Index, View, Lanes], Lanes]


class _Table(NamedTuple):
    """A deal between tricks. The hands turn after each trick, so that the leader's is always first."""

    hands: tuple[Lanes, ...]
    lacks: tuple[Lanes, ...]
    led: tuple[Lanes, ...]
    leader_declares: Mask
    played: Lanes
    won: Lanes  # by the declarers


def _from(position: int, by_position: list[Lanes]) -> list[Lanes]:
    return by_position[position:] + by_position[:position]


def _from_winner(by_position: Sequence[Lanes], trick: Trick) -> tuple[Lanes, ...]:
    for steps, turn in ((1, trick.winner_is_odd), (2, trick.winner_is_late)):
        by_position = [where(turn, by_position[(at + steps) % SEATS], by_position[at]) for at in range(SEATS)]
    return tuple(by_position)


def play_deal(
    hands: Sequence[Lanes],
    first_side_declares: Mask,
    undertrump: Mask,
    policy: Policy,
    referee: Referee | None,
) -> Lanes:
    """The result of playing hands that are laid out for play."""

    def play_trick(table: _Table, number: Index, forced: bool = False) -> _Table:
        hands, lacks, led, played = list(table.hands), list(table.lacks), list(table.led), table.played
        trick: Trick | None = None
        for position, hand in enumerate(table.hands):
            declaring = ~table.leader_declares if position % 2 else table.leader_declares
            legal = hand if trick is None else trick.legal(hand, undertrump)
            view = View(hand, legal, played, declaring, _from(position, lacks), _from(position, led))
            card = hand if forced else policy.choose(view, trick)
            if referee:
                card = referee(number * SEATS + position, view, card)
            if trick is None:
                trick = Trick.opened(card, policy.no_trump)
                led[0] |= trick.led
            else:
                lacks[position] |= trick.shown_missing(card, undertrump)
                trick = trick.after(card)
            hands[position] ^= card
            played |= card
        assert trick is not None
        declarers_win = table.leader_declares ^ trick.winner_is_odd
        turned = [_from_winner(sets, trick) for sets in (hands, lacks, led)]
        return _Table(turned[0], turned[1], turned[2], declarers_win, played, table.won | trick.cards & declarers_win)

    table = repeat(
        play_trick,
        _Table(tuple(hands), (lanes(0),) * SEATS, (lanes(0),) * SEATS, first_side_declares, lanes(0), lanes(0)),
        TRICKS - 1,
    )
    table = play_trick(table, Index(TRICKS - 1), forced=True)
    points = card_points(table.won, table.leader_declares, policy.no_trump)
    return where(table.won.none(), NO_TRICKS, where((~table.won).none(), ALL_TRICKS, points + 1))


def in_both_orders(dealt: Sequence[Lanes], places: Lanes) -> tuple[list[Lanes], list[Lanes]]:
    """The hands with their suits at `places`: with every suit ranked as a side suit, and as trumps."""
    moved = [with_suits_moved(hand, places) for hand in dealt]
    return [reordered(hand, SIDE_ORDER) for hand in moved], [reordered(hand, TRUMP_ORDER) for hand in moved]


def every_strain(suit_policy: Policy, no_trump_policy: Policy) -> Callable[..., None]:
    """Lane code that plays a block of deals in each strain, with one side declaring."""

    @lane_code
    def play_block(deals: Array, side: Index, undertrump: Index, results: Array, first: Index) -> None:
        places = deals.block(first)[SUIT_PLACES]
        plain, ranked = in_both_orders([deals.block(first)[seat] for seat in range(SEATS)], places)
        terms = side.spread().none(), undertrump.spread().any()
        with each(SUITS) as suit:
            hands = [for_trumps(*hand, places.byte(suit.spread())) for hand in zip(plain, ranked, strict=True)]
            results.block(first)[side * STRAINS + suit] = play_deal(hands, *terms, suit_policy, None)
        results.block(first)[side * STRAINS + NO_TRUMP] = play_deal(plain, *terms, no_trump_policy, None)

    return play_block


_play_block = every_strain(SUIT_POLICY, NO_TRUMP_POLICY)


@kernel
def play_out(deals: Words, side: int, undertrump: int, results: Words, count: int) -> None:
    """Fill `results[side, strain]` with the result of each deal when that side declares."""
    for first in range(0, count, WIDTH):
        _play_block(deals, side, undertrump, results, first)
