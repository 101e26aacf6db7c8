"""What the player in one seat learns in the course of a deal."""

from collections.abc import Sequence
from typing import Any

from advisor.game.auction import Auction, Contract
from advisor.game.cards import Hand
from advisor.game.declarations import BELOTE, counted_declarations, declarations
from advisor.game.rules import Rules
from advisor.game.seats import OTHERS, SEATS
from advisor.question.card_play import DECLARERS, CardPlay


def seen_from(place: int, hands: Sequence[Hand], auction: Auction | Contract, rules: Rules) -> CardPlay:
    """All announce what they hold, and show the sequences and carrés that count.

    No card has been played, and `CardPlay.as_known_after` keeps each fact back until its time.
    """
    if isinstance(auction, Contract):
        declarer = next(name for name, turns in DECLARERS.items() if (place + turns) % SEATS == auction.declarer)
        bid, heard = auction.bid, {"contract": str(auction.bid), "declarer": declarer}
    else:
        assert auction.bid
        bid, heard = auction.bid, {"auction": " ".join(map(str, auction.calls))}
    counted, said = counted_declarations(hands, bid.strain, rules), {}
    for other, turns in OTHERS.items():
        seat = (place + turns) % SEATS
        kinds = {each.kind for each in declarations(hands[seat], bid.strain, rules)}
        announced = [f"{kind} {bid.strain.name}" if kind == BELOTE else kind for kind in sorted(kinds)]
        announced += ["no declarations"] * (kinds <= {BELOTE})
        shown = Hand.of(card for each in counted[seat] if each.kind != BELOTE for card in each.cards)
        said[other] = ", ".join(filter(None, [str(shown), *announced]))
    known: dict[str, Any] = {**heard, **said}
    return CardPlay.read(hands[place], seat=place + 1, rules=rules, table="mixed", **known)
