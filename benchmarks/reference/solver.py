"""The exact outcome of a deal with all hands open, and both sides playing perfectly.

A deal is worth the declarers' card points, with the capot's 90 added if they take every trick and taken off if they
take none. The search is alpha-beta, with a table of the bounds found between tricks. It shares no code with the
playouts. Here a card is a number: eight times its suit, plus its strength.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from advisor.game.cards import DECK, Card
from advisor.game.play import LAST_TRICK, points, strength, winner
from advisor.game.scoring import CAPOT_BONUS
from benchmarks.reference.open_deal import OpenDeal
from kernels.simd.compiled import inlined, uncached_kernel

_NOTHING = -1
_UNBOUNDED = 1000

# Bits of `scored`: which sides have taken a trick.
_DECLARERS = 1
_DEFENDERS = 2


class _Game(NamedTuple):
    hands: Any  # by seat, as bits. The search takes cards out, and puts them back
    points: Any  # by card
    bounds: Any  # by slot: a position's key, and the least and the most that the rest of the deal is worth
    trump: int
    declarers: int
    undertrump: bool
    beat_trump_lead: bool


@inlined
def _suit_of(card: int) -> int:
    return 0xFF << (card & ~7)


@inlined
def _beating(best: int, trump: int) -> int:
    higher = _suit_of(best) & -(2 << best)
    return higher if best >> 3 == trump else higher | 0xFF << 8 * trump


@inlined
def _legal(game: _Game, hand: int, lead: int, best: int, partner_wins: bool) -> int:
    winning = hand & _beating(best, game.trump)
    following = hand & _suit_of(lead)
    if following:
        return winning if winning and game.beat_trump_lead and lead >> 3 == game.trump else following
    trumps = hand & 0xFF << 8 * game.trump
    return hand if partner_wins else winning if winning else trumps if trumps and game.undertrump else hand


@uncached_kernel
def _rest(game: _Game, turn: int, trick: tuple[int, int, int, int, int], scored: int, alpha: int, beta: int) -> int:
    """What the cards in `trick` and in the hands are worth, if that lies between `alpha` and `beta`.

    Otherwise it is a bound on that side. `trick` has how many cards are in it, the lead, the best card, the seat
    that played that, and the points.
    """
    count, lead, best, best_seat, at_stake = trick
    hands = game.hands
    declaring = turn % 2 == game.declarers
    if count == 0 and hands[turn] == 0:
        capot = CAPOT_BONUS if scored == _DECLARERS else -CAPOT_BONUS if scored == _DEFENDERS else 0
        return LAST_TRICK * declaring + capot
    key = (hands[0] | hands[1] | hands[2] | hands[3]) << 4 | turn << 2 | scored
    slot = (key * 0x61C8864680B583EB >> 40) & len(game.bounds) - 1
    least = -_UNBOUNDED
    most = _UNBOUNDED
    if count == 0 and game.bounds[slot, 0] == key:
        least = game.bounds[slot, 1]
        most = game.bounds[slot, 2]
        if least >= beta or least == most:
            return int(least)
        if most <= alpha:
            return int(most)
        alpha = max(alpha, least)
        beta = min(beta, most)
    legal = _legal(game, hands[turn], lead, best, (best_seat - turn) % 4 == 2) if count else hands[turn]
    value = -_UNBOUNDED if declaring else _UNBOUNDED
    low = alpha
    high = beta
    for order in range(32):
        card = 8 * (order & 3) + 7 - (order >> 2)  # high cards first, which cuts off soonest
        # Of two neighbours that are worth the same, one will do.
        is_twin = card & 7 < 7 and legal >> card & 3 == 3 and game.points[card] == game.points[card + 1]
        if not legal >> card & 1 or is_twin:
            continue
        wins = count == 0 or _beating(best, game.trump) >> card & 1 == 1
        seat = turn if wins else best_seat
        worth = at_stake + game.points[card]
        hands[turn] ^= 1 << card
        if count < 3:
            after = (count + 1, lead if count else card, card if wins else best, seat, worth)
            found = _rest(game, (turn + 1) % 4, after, scored, low, high)
        else:
            gain, side = (worth, _DECLARERS) if seat % 2 == game.declarers else (0, _DEFENDERS)
            found = gain + _rest(
                game, seat, (count - 3, lead, best, seat, count - 3), scored | side, low - gain, high - gain
            )
        hands[turn] ^= 1 << card
        value = max(value, found) if declaring else min(value, found)
        low, high = (max(low, value), high) if declaring else (low, min(high, value))
        if low >= high:
            break
    if count == 0:
        game.bounds[slot, 0] = key
        game.bounds[slot, 1] = value if value > alpha else least
        game.bounds[slot, 2] = value if value < beta else most
    return value


def solve(deal: OpenDeal) -> int:
    """What the whole deal is worth, with the tricks that have been played."""
    number = {card: 8 * card.suit + strength(card, deal.trump) for card in DECK}
    game = _Game(
        np.array([sum(1 << number[card] for card in hand) for hand in deal.hands]),
        np.array([points(card, deal.trump) for card in sorted(DECK, key=number.__getitem__)]),
        np.zeros((1 << 2 * (8 - len(deal.tricks)), 3), np.int64),
        int(deal.trump),
        deal.declarers,
        deal.rules.undertrump,
        deal.rules.beat_trump_lead,
    )
    trick = (0, _NOTHING, _NOTHING, _NOTHING, 0)
    cards = deal.trick.cards
    if cards:
        best = cards[winner(cards, deal.trump)]
        at_stake = sum(points(card, deal.trump) for card in cards)
        trick = (len(cards), number[cards[0]], number[best], deal.trick.winning_seat(deal.trump), at_stake)
    ours = deal.tricks_won(deal.declarers)
    theirs = deal.tricks_won(1 - deal.declarers)
    taken = sum(points(card, deal.trump) for won in ours for card in won.cards)
    scored = _DECLARERS * bool(ours) | _DEFENDERS * bool(theirs)
    return taken + _rest(game, deal.turn, trick, scored, -_UNBOUNDED, _UNBOUNDED)


def solve_cards(deal: OpenDeal, cards: Iterable[Card]) -> dict[Card, int]:
    """What the deal is worth after each of these cards, which must be legal."""
    return {card: solve(deal.after(card)) for card in cards}
