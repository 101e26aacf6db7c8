"""Deals whose four hands are known: reading one, and what its sides declare."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any

from advisor.errors import InputError
from advisor.game.auction import Contract
from advisor.game.cards import DECK, Hand
from advisor.game.deal import Deal
from advisor.game.declarations import bonuses_of, counted_declarations
from advisor.game.play import Tricks
from advisor.game.record import Record
from advisor.game.scoring import Bonuses
from advisor.game.seats import SEATS
from advisor.game.spelling import named_in_quotes
from advisor.language import _
from advisor.notation import parse_hand
from advisor.numbers import whole_number
from advisor.question.reading import Told

_ABOUT_A_CONTRACT = ("auction", "played", "contract", "declarer", "coinche", "surcoinche")


def read_open_deal(texts: Sequence[object], options: Mapping[str, Any]) -> Deal:
    """The hands run from seat 1. Those that the rest of the input settles may be left out."""
    if len(texts) > SEATS:
        raise InputError(_("A deal has four hands. Put each in quotes, or write it as AT.AJ97.K.8."))
    told = Told.of(None, options)
    given = [parse_hand(text) for text in texts]
    _check_apart(given)
    if all(options.get(name) in (None, False, "") for name in _ABOUT_A_CONTRACT):
        return Deal.of(_all_hands(given, None), 0, told.rules)
    auction, bid, doubling, tricks = told.contract_and_cards()
    stated = None if auction.bid else Contract(bid, whole_number("declarer", told.declarer, 1, SEATS) - 1, doubling)
    hands = _all_hands(given, tricks)
    Record(hands, tricks, own_seat=None).check()
    return replace(Deal.of(hands, 0, told.rules), auction=auction, stated=stated, tricks=tricks)


def _check_apart(hands: Sequence[Hand]) -> None:
    holders = [(_("hand {seat}", seat=seat), hand) for seat, hand in enumerate(hands, 1)]
    for (first, cards), (second, others) in combinations(holders, 2):
        if shared := cards & others:
            terms = {"cards": named_in_quotes(*shared), "a": first, "b": second}
            raise InputError(_("{cards} cannot be in both {a} and {b}. Take it out of one.", **terms))


def _all_hands(given: Sequence[Hand], tricks: Tricks | None) -> tuple[Hand, ...]:
    rest = Hand.of(DECK) - Hand.of(card for hand in given for card in hand)
    if len(given) >= SEATS - 1:
        return (*given, rest)[:SEATS]
    if not (tricks and tricks.over):
        raise InputError(_("Give the hands from seat 1, at least three of them, or all 32 cards in --played."))
    # A card that is played twice goes to its first player, so that the second is the one at fault.
    first_player = {card: seat for seat, _trick, card in reversed(list(tricks.plays()))}
    hidden = range(len(given), SEATS)
    return (*given, *(Hand.of(card for card in rest if first_player.get(card) == seat) for seat in hidden))


def hands_of(deal: Deal) -> tuple[Hand, ...] | None:
    """All four as dealt, if they are open or every card has been played."""
    if deal.is_open:
        return deal.hands
    return deal.tricks.played_by if deal.tricks and deal.tricks.over else None


def bonuses_in(deal: Deal, contract: Contract) -> tuple[Bonuses, Bonuses]:
    """The declarers' and the defenders', as the deal's own score counts them. Its hands must be known."""
    if reckoning := replace(deal, told_result=None).reckoning:
        counted = [[each.declaration for each in reckoning.declared if each.seat == seat] for seat in range(SEATS)]
    else:
        counted = counted_declarations(deal.hands, contract.bid.strain, deal.rules)
    return bonuses_of(counted, contract.side), bonuses_of(counted, 1 - contract.side)
