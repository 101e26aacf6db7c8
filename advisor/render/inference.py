"""What the calls suggest of each other player, in a line."""

from collections.abc import Iterator

from advisor.answer.advice import Advice
from advisor.game.auction import SEATS
from advisor.game.calls import Bid
from advisor.game.cards import SUITS, Strain
from advisor.language import say
from advisor.render.spelling import call_text, percent, player_name, strain_text


def _trumps(chances: dict[str, float], suit: Strain) -> list[str]:
    symbol = strain_text(suit.name)
    length = sum(chance for card, chance in chances.items() if card[-1] == suit.name)
    tops = [f"{rank}{symbol} {percent(chances[card])}" for rank in "J9" if (card := rank + suit.name) in chances]
    return [*tops, say("{suit} length {length}", suit=symbol, length=round(length, 1))]


def inference_lines(advice: Advice) -> Iterator[str]:
    """The trumps of the suit that each bid last, or else of the standing bid's, and their aces."""
    auction = advice.situation.auction
    for other, chances in advice.inferred.items() if auction else ():
        assert auction
        own = auction.calls[advice.situation.place_of(other) :: SEATS]
        if own:
            bid = next((call for call in reversed(own) if isinstance(call, Bid)), auction.bid)
            aces = sum(chances.get(f"A{suit.name}", 0) for suit in SUITS)
            facts = _trumps(chances, bid.strain) if bid and bid.strain in SUITS else []
            facts.append(say("aces {count}", count=round(aces, 1)))
            yield f"{player_name(other)} ({', '.join(call_text(str(call)) for call in own)}): {', '.join(facts)}"
