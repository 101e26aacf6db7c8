"""What the calls suggest of each other player's hand."""

from rich.table import Table

from advisor.answer.advice import Advice
from advisor.game.calls import Bid
from advisor.game.cards import SUITS
from advisor.game.seats import SEATS
from advisor.language import say
from advisor.render.columns import new_table
from advisor.render.spelling import calls_text, coloured, percent, player_name, strain_text

_LAST_CALLS = 3


def inference_table(advice: Advice) -> Table | None:
    """For those who have spoken: their aces, and the last suit bid by them, or else their side, or else anyone."""
    auction = advice.situation.auction
    if auction is None or auction.bid is None:
        return None
    table = new_table(say("Player"), say("Said"), say("Aces"), say("Suit"), say("Cards"), say("Jack"), say("Nine"))
    for other, chances in advice.inferred.items():
        place = advice.situation.seat_of(other)
        if own := auction.calls[place::SEATS]:
            said = [auction.bid, *auction.calls[place % 2 :: 2], *own]
            strain = next(call for call in reversed(said) if isinstance(call, Bid)).strain
            cells = [f"{sum(chances.get(f'A{suit.name}', 0) for suit in SUITS):.1f}"]
            if strain in SUITS:
                length = sum(chance for card, chance in chances.items() if card[-1] == strain.name)
                tops = [percent(chances[card]) if (card := rank + strain.name) in chances else "-" for rank in "J9"]
                cells += [strain_text(strain.name), f"{length:.1f}", *tops]
            table.add_row(player_name(other), *map(coloured, (calls_text(own[-_LAST_CALLS:]), *cells)))
    return table if table.rows else None
