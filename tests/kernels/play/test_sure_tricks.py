"""A leader who can take all the remaining tricks, however the cards lie, does."""

from itertools import combinations, permutations, product
from random import Random

import pytest

import advisor
from advisor import Rules
from advisor.game.cards import DECK, SUITS, Hand, Strain
from advisor.game.play import beats, legal_cards, strength
from benchmarks.arena.cards.moments import play_of
from benchmarks.arena.cards.search import SearchPlayer
from benchmarks.arena.cards.trials import trials
from benchmarks.reference.open_deal import OpenDeal
from benchmarks.reference.policy import choose
from kernels.play.onward import finish_deal, new_moments
from kernels.play.position import Position


def ranked(suit, trump):
    return sorted((card for card in DECK if card.suit is suit), key=lambda card: -strength(card, trump))


def certain_holdings(suit, trump):
    """Those with only masters, or as many as there are cards out. Trumps must be of the second kind."""
    order = ranked(suit, trump)
    for held in (held for length in range(9) for held in combinations(order, length)):
        masters = sum(own == best for own, best in zip(held, order, strict=False))
        if masters >= 8 - len(held) or (masters == len(held) and suit is not trump):
            yield held


def certain_hands(trump):
    for holdings in product(*(list(certain_holdings(suit, trump)) for suit in SUITS)):
        if sum(map(len, holdings)) == 8:
            yield Hand.of(card for holding in holdings for card in holding)


@pytest.mark.parametrize("strain", Strain)
def test_every_certain_capot_makes(strain):
    hands = list(certain_hands(strain))
    assert len(hands) > 72
    for hand in hands:
        advice = advisor.advise(str(hand), no_auction=True, deals=128, threads=1)
        assert advice.contract(f"capot-{strain.name}").make_chance == 1, hand
        assert advice.strains[strain.name].capot_chance == 1, hand


@pytest.mark.parametrize("known", [{}, {"no_auction": True, "left": "KS QS", "partner": "10S"}])
def test_a_certain_capot_is_no_blunder(known):
    advice = advisor.ask("capot-S", "J9A87.ATK.-.-", **known)
    assert advice.contract("capot-S").make_chance == 1
    assert advice.question.grade != "blunder"


def possible_hands(deal, seat):
    """Those that the leader cannot rule out for the seat."""
    a, b = (other for other in range(4) if other not in (seat, deal.turn))
    unseen, size = {*deal.hands[seat], *deal.hands[a], *deal.hands[b]}, len(deal.hands[seat])
    for hand in combinations(sorted(unseen - deal.lacks[seat]), size):
        rest = unseen - set(hand)
        if not rest & deal.lacks[a] & deal.lacks[b] and max(len(rest & deal.lacks[other]) for other in (a, b)) <= size:
            yield hand


def stays_under(hand, leads, deal, is_partner):
    """Whether the leads all win: however an opponent plays this hand, or if partner keeps it low."""
    if not leads:
        return True
    legal = legal_cards(hand, [leads[0]] * (1 + is_partner), deal.trump, deal.rules)
    under = [card for card in legal if not beats(card, leads[0], deal.trump)]
    if not under or (under != legal and not is_partner):
        return False
    return all(stays_under([own for own in hand if own != card], leads[1:], deal, is_partner) for card in under)


def is_sure(deal):
    """By brute force: whether some order of the leader's cards wins each trick in every layout."""
    others = [(seat, deal.hands[seat]) for seat in range(4) if seat != deal.turn]

    def wins(leads, against):
        return all(stays_under(hand, leads, deal, (seat - deal.turn) % 2 == 0) for seat, hand in against)

    orders = [leads for leads in permutations(deal.hands[deal.turn]) if wins(leads, others)]
    everything = orders and [(seat, hand) for seat, _ in others for hand in possible_hands(deal, seat)]
    return any(wins(leads, everything) for leads in orders)


def sure_endings(no_trump, rules, count, seed):
    random = Random(seed)
    for trial in trials(count, seed, no_trump):
        deal, is_wild = (
            OpenDeal(trial.deal.hands, trial.contract.bid.strain, random.randrange(2), rules),
            random.random() < 0.5,
        )
        for _ in range(4 * random.choice([4, 5, 5, 6])):
            deal.play(random.choice(deal.legal()) if is_wild else choose(deal, SUITS))
        if is_sure(deal):
            yield SearchPlayer(trial.seed), deal


def loses_a_trick(player, deal, every_trick, layouts=256):
    moments = new_moments(layouts)
    moments[:, :layouts] = player.worlds(deal, layouts)
    position = Position.of(moments[:, :layouts])
    expected = position.won | (sum(position.hands) & position.leader_declares)
    finish_deal(moments, play_of(deal, every_trick), layouts)
    return (position.won != expected).any()


@pytest.mark.parametrize(
    ("no_trump", "rules"), [(False, Rules()), (False, Rules(undertrump=True, beat_trump_lead=False)), (True, Rules())]
)
def test_sure_endings_are_taken_by_either_side_in_either_playout(no_trump, rules):
    endings = list(sure_endings(no_trump, rules, 400, seed=5))
    assert len(endings) > 40
    assert {deal.turn % 2 == deal.declarers for _, deal in endings} == {False, True}
    assert [deal for player, deal in endings for way in (False, True) if loses_a_trick(player, deal, way)] == []
