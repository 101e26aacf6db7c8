"""Lets players take their turns in a deal. Each is handed its own view, and the deal checks every move."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from advisor.game.deal import Deal, View
from advisor.game.seats import SEATS
from advisor.players.player import Player

ViewOf: TypeAlias = Callable[[Deal, int], View]


def _next_turn(deal: Deal, players: Sequence[Player], view_of: ViewOf = Deal.view) -> Deal:
    seat = deal.on_turn
    assert seat is not None
    return deal.after(players[seat % len(players)].choose(view_of(deal, seat)))


def after_the_auction(deal: Deal, players: Sequence[Player]) -> Deal:
    """The players go round the table from seat 0, so two are a side each."""
    while deal.is_bidding:
        deal = _next_turn(deal, players)
    return deal


def at_the_end(deal: Deal, players: Sequence[Player], view_of: ViewOf = Deal.view) -> Deal:
    """Seated as for `after_the_auction`."""
    while not deal.over:
        deal = _next_turn(deal, players, view_of)
    return deal


def after_tricks(deal: Deal, players: Sequence[Player], tricks: int) -> Deal:
    """Seated as for `after_the_auction`."""
    while len(deal.played) < tricks * SEATS:
        deal = _next_turn(deal, players)
    return deal


def score_margin(deal: Deal, ours: Player, theirs: Player) -> float:
    """Our score less theirs, a deal, when it is played again with the sides exchanged. The keeper must be on side 0."""
    first = at_the_end(deal, [ours, theirs]).result
    second = at_the_end(deal, [theirs, ours]).result
    assert first
    assert second
    return (first.ours - first.theirs + second.theirs - second.ours) / 2
