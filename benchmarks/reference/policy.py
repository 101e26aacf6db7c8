"""The card-play policies, as named maxims. Each is (name, HIGH or LOW, a test of one card)."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from advisor.game.cards import SUITS, Card, Strain
from advisor.game.play import strength
from benchmarks.reference.knowledge import Knowledge
from benchmarks.reference.open_deal import OpenDeal

HIGH = -1
LOW = 1

Maxim: TypeAlias = tuple[str, int, Callable[[Card], object]]


def claim(k: Knowledge) -> Maxim:
    theirs = k.theirs(k.trump)
    runs = not any(k.stranded(card) for card in k.hand if k.side(card))
    return "claim", HIGH, lambda c: runs and k.masters(k.trump) >= len(theirs) and k.side(c) != bool(theirs)


def suit_leads(k: Knowledge) -> list[Maxim]:
    trump = k.trump
    mine = k.held[k.trump]
    out = k.out[k.trump]
    left, partner, right = (k.may_hold(player, trump) for player in ("left", "partner", "right"))
    draws = k.declaring and ((left and right) or (mine >= 2 and (left or right)))
    needs_masters = k.declaring and sum(map(k.masters, SUITS)) < 2
    top_trump = k.masters(trump)
    waits = top_trump and Card("9", trump) in k.unseen and mine in (2, 3)
    return [
        ("trump for last", LOW, lambda c: len(k.hand) <= 2 and mine and k.side(c)),
        ("knock out", LOW, lambda c: k.declaring and mine >= 2 and k.held[c.suit] >= 3 and not k.masters(c.suit)),
        ("wait for the nine", LOW, lambda c: waits and not k.masters(c.suit)),
        ("draw trumps", HIGH, lambda c: draws and not k.side(c) and not k.second(c)),
        ("force", LOW, lambda c: out and not partner and k.out[c.suit] <= 1 and not k.second(c)),
        ("long ace", LOW, lambda c: out and k.side(c) and c.rank == "A" and k.held[c.suit] >= 3),
        ("cash", LOW, lambda c: k.side(c) and k.master(c) and k.top(c) and k.out[c.suit] < 5),
        ("through the void", LOW, lambda c: k.side(c) and k.lacks("left", c)),
        ("drive out the ace", LOW, lambda c: needs_masters and k.can_drive_out(c.suit)),
        ("long suit", HIGH, lambda c: k.side(c) and k.held[c.suit] >= 3 and not k.top(c)),
        ("towards partner", LOW, lambda c: k.side(c) and not top_trump and k.out[c.suit] < 5 and k.follows(c.suit)),
        ("underlead", HIGH, lambda c: mine < 2 and not (k.masters(c.suit) or k.top(c) or k.lacks("partner", c))),
        ("singleton", LOW, lambda c: k.bare(c) and k.out[c.suit] >= 5 and not k.master(c) and not k.side_ten(c)),
        ("ace", LOW, lambda c: out and k.side(c) and c.rank == "A"),
        ("side suit", LOW, k.side),
    ]


def suit_replies(k: Knowledge) -> list[Maxim]:
    led = k.trick[0].suit
    position = len(k.trick)
    feeds = k.partners_trick()
    ducks = k.held[k.trump] >= k.out[k.trump] and any(card.suit == led and k.beating(card) for card in k.unseen)
    late = position == 1 and len(k.hand) <= 3 and not k.settled()
    return [
        ("two masters", HIGH, lambda c: c.suit == led and k.beating(c) and k.masters(led) >= 2),
        ("drop", HIGH, lambda c: position == 2 and feeds and k.top(c) and not k.master(c) and not k.sure(c)),
        ("feed a loser", HIGH, lambda c: feeds and k.declaring and not k.master(c) and not k.sure(c)),
        ("capot is on", LOW, lambda c: position > 1 and k.declaring and k.capot_is_on and k.sure(c)),
        ("feed", HIGH, lambda c: feeds and k.side(c) and c.rank != "A"),
        ("win while we can", LOW, lambda c: k.top(c) and not k.master(c) and k.sure(c)),
        ("duck", LOW, lambda c: position == 1 and ducks),
        ("lowest trump", LOW, lambda c: position == 1 and not k.side(c)),
        ("win cheaply", LOW, lambda c: c.suit == led and k.sure(c)),
        ("high at the end", HIGH, lambda c: late and k.beating(c) and not (k.side(c) and c.rank == "A")),
        ("guard tens", LOW, lambda c: k.side(c) and not k.master(c) and not k.loose_ten(c.suit)),
    ]


def no_trump_leads(k: Knowledge) -> list[Maxim]:
    masters = sum(map(k.masters, SUITS))
    long = {s: k.held[s] >= 3 for s in SUITS}
    ace_out = {s: k.missing("A", s) for s in SUITS}
    for_partner = {s: not k.masters(s) and k.follows(s) for s in SUITS}
    return [
        ("drive out the ace", LOW, lambda c: k.declaring and k.can_drive_out(c.suit)),
        ("duck", LOW, lambda c: k.declaring and long[c.suit] and k.out[c.suit] >= 5 and k.masters(c.suit) == 1),
        ("knock out", LOW, lambda c: not k.masters(c.suit) and k.out[c.suit] >= 3 and k.second(c) and not k.top(c)),
        ("one trick", HIGH, lambda c: not k.declaring and k.capot_is_on and k.winner(c)),
        ("from length", HIGH, lambda c: long[c.suit] and k.can_drive_out(c.suit) and not k.top(c)),
        ("unblock", HIGH, lambda c: masters >= 2 and k.master(c) and k.bare(c) and not k.they_led(c.suit)),
        ("run", HIGH, lambda c: k.masters(c.suit) >= 2),
        ("open", LOW, lambda c: masters >= 2 and long[c.suit] and all(card.suit != c.suit for card in k.played)),
        ("cash", LOW, lambda c: k.master(c) and k.out[c.suit] < 5),
        ("return high", HIGH, lambda c: not masters and k.led("partner", c.suit) and not ace_out[c.suit]),
        ("their suit", HIGH, lambda c: k.they_led(c.suit) and ace_out[c.suit] and k.follows(c.suit)),
        ("long suit", HIGH, lambda c: long[c.suit] and for_partner[c.suit] and not k.top(c)),
        ("return", LOW, lambda c: k.led("partner", c.suit)),
        ("go on", HIGH, lambda c: for_partner[c.suit] and not ace_out[c.suit] and not k.they_led(c.suit)),
        ("partner's ace", LOW, lambda c: ace_out[c.suit] and k.follows(c.suit)),
    ]


def no_trump_replies(k: Knowledge) -> list[Maxim]:
    led = k.trick[0].suit
    position = len(k.trick)
    feeds = k.partners_trick()
    kept = {led, *(card.suit for card in k.hand if k.second(card) or k.masters(card.suit) >= 2)}
    return [
        ("try a loser", HIGH, lambda c: position == 1 and k.beating(c) and not k.master(c)),
        ("our suit", LOW, lambda c: not feeds and k.sure(c) and k.led("we", c.suit)),
        ("bare loser", LOW, lambda c: k.bare(c) and not k.winner(c) and c.rank != "10"),
        ("cover", LOW, lambda c: position == 1 and len(k.hand) > 2 and k.beating(c) and not k.loose_ten(c.suit)),
        ("feed", HIGH, lambda c: feeds and not k.masters(c.suit)),
        ("guards nothing", LOW, lambda c: c.suit not in kept and not k.winner(c)),
        ("feed a loser", HIGH, lambda c: feeds and k.stranded(c) and not k.beating(c)),
        ("second hand low", LOW, lambda c: position == 1 and c.suit == led and k.masters(led) < 2),
        ("third hand high", HIGH, lambda c: position < 3 and not feeds and k.beating(c)),
        ("feed a spare card", HIGH, lambda c: feeds and not k.master(c) and k.masters(c.suit) < 2),
        ("win cheaply", LOW, k.beating),
        ("bare ten", LOW, lambda c: k.bare(c) and not k.master(c)),
        ("feed from length", HIGH, lambda c: feeds and k.held[c.suit] >= k.out[c.suit]),
        ("from length", LOW, lambda c: k.held[c.suit] >= 3),
        ("dead suit", LOW, lambda c: not k.out[c.suit]),
        ("keep masters", LOW, lambda c: not k.master(c)),
        ("second master", LOW, lambda c: k.masters(c.suit) >= 2),
    ]


def suit_capot_leads(k: Knowledge) -> list[Maxim]:
    losers = sum(k.side(card) and k.stranded(card) for card in k.hand)
    return [
        ("draw trumps", HIGH, lambda c: not k.side(c) and k.master(c) and k.theirs(k.trump)),
        ("unblock", HIGH, lambda c: k.master(c) and k.bare(c)),
        ("run trumps", LOW, lambda c: not k.side(c) and k.masters(k.trump)),
        ("new suit", HIGH, lambda c: losers > 1 and k.master(c) and not k.led("we", c.suit)),
        ("partner's ace", HIGH, lambda c: not k.declaring and k.missing("A", c.suit) and not k.top(c)),
        ("partner's trump", LOW, lambda c: not k.side(c) and k.theirs(k.trump)),
        ("cash", HIGH, k.master),
        ("cross", LOW, lambda c: k.declaring and k.missing("A", c.suit) and k.held[c.suit] < 3),
    ]


def suit_capot_replies(k: Knowledge) -> list[Maxim]:
    partners = k.partners_trick()
    return [
        ("throw a loser", LOW, lambda c: partners and not k.beating(c) and not k.master(c)),
        ("our suit", HIGH, lambda c: not k.theirs(c.suit)),
        ("take the trick", LOW, k.sure),
        ("partner's suit", HIGH, lambda c: k.led("partner", c.suit)),
        ("bare loser", HIGH, lambda c: k.bare(c) and not k.master(c)),
        ("keep tops", LOW, lambda c: any(map(k.master, k.hand)) and not k.top(c)),
        ("give up a suit", LOW, lambda c: not partners and k.missing("10", c.suit)),
    ]


def no_trump_capot_leads(k: Knowledge) -> list[Maxim]:
    return [
        ("run a long suit", LOW, lambda c: k.master(c) and k.held[c.suit] >= k.out[c.suit]),
        ("run", HIGH, lambda c: k.masters(c.suit) >= 2),
        ("unblock", HIGH, lambda c: k.master(c) and k.bare(c)),
        ("cash", HIGH, k.winner),
        ("keep tops", HIGH, lambda c: not k.declaring and not k.top(c)),
        ("go on", HIGH, lambda c: k.led("we", c.suit) and k.out[c.suit] >= 3 and k.follows(c.suit)),
        ("cross", LOW, lambda c: k.missing("A", c.suit) and k.top(c) and k.follows(c.suit)),
        ("new suit", LOW, lambda c: not k.they_led(c.suit) and not k.led("partner", c.suit) and k.follows(c.suit)),
    ]


def no_trump_capot_replies(k: Knowledge) -> list[Maxim]:
    spare = [card for card in k.hand if not k.loose_ten(card.suit)]
    idle = [] if k.declaring else [card for card in k.hand if not k.top(card)]
    return [
        ("top is enough", HIGH, lambda c: c in idle and c.suit != k.trick[0].suit and k.out[c.suit] < 2),
        ("bare loser", HIGH, lambda c: k.bare(c) and not k.master(c)),
        (
            "short suit",
            LOW,
            lambda c: k.partner_winning() and c in spare and k.held[c.suit] < 3 and not k.masters(c.suit),
        ),
        ("throw a loser", LOW, lambda c: k.partners_trick() and c in spare and k.stranded(c) and k.masters(c.suit) < 2),
        ("dead suit", HIGH, lambda c: not k.out[c.suit]),
        ("take the trick", LOW, k.sure),
        ("from length", HIGH, lambda c: c in idle and k.held[c.suit] >= 3 and k.out[c.suit] < 5),
        ("keep stoppers", LOW, lambda c: c in spare and c.rank != "A" and k.follows(c.suit)),
        ("keep masters", LOW, lambda c: not k.master(c)),
    ]


# By whether it is no-trump, and whether the contract needs every trick.
_POLICIES = {
    (False, False): (suit_leads, suit_replies),
    (True, False): (no_trump_leads, no_trump_replies),
    (False, True): (suit_capot_leads, suit_capot_replies),
    (True, True): (no_trump_capot_leads, no_trump_capot_replies),
}


def decide(deal: OpenDeal, suit_order: Sequence[Strain], every_trick: bool = False) -> tuple[str, Card]:
    """The name of the maxim that applies, and its card."""
    leads, replies = _POLICIES[deal.trump is Strain.NT, every_trick]
    knowledge = Knowledge(deal)
    maxims = replies(knowledge) if deal.trick.cards else [claim(knowledge), *leads(knowledge)]
    for name, way, applies in [*maxims, ("lowest", LOW, bool)]:
        if cards := list(filter(applies, deal.legal())):
            return name, min(cards, key=lambda card: (way * strength(card, deal.trump), suit_order.index(card.suit)))
    raise ValueError("the deal is over")


def choose(deal: OpenDeal, suit_order: Sequence[Strain], every_trick: bool = False) -> Card:
    return decide(deal, suit_order, every_trick)[1]
