"""What the calls suggest of each other player's hand."""

from collections.abc import Iterator

from rich.table import Table

from advisor.answer.advice import Advice
from advisor.game.calls import Bid
from advisor.game.cards import SUITS, Strain
from advisor.game.declarations import BELOTE, KINDS
from advisor.game.seats import SEATS
from advisor.language import Phrase, joined, say
from advisor.render.columns import new_table
from advisor.render.signs import on_screen
from advisor.wording.calls.declarations import chances_in, kind_text
from advisor.wording.spelling import Percent, PlayerName, StrainText, calls_text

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
            cells: list[Phrase | str] = [f"{sum(chances.get(f'A{suit.name}', 0) for suit in SUITS):.1f}"]
            if strain in SUITS:
                length = sum(chance for card, chance in chances.items() if card[-1] == strain.name)
                tops = [Percent(chances[card]) if (card := rank + strain.name) in chances else "-" for rank in "J9"]
                cells += [StrainText(strain), f"{length:.1f}", *tops]
            table.add_row(PlayerName(other), calls_text(own[-_LAST_CALLS:]), *cells)
    return table if table.rows else None


def _bidders(advice: Advice) -> Iterator[tuple[str, Strain]]:
    """The other players who have bid, each with the strain that they last bid."""
    calls = advice.situation.auction.calls if advice.situation.auction else ()
    for other in advice.inferred_declarations:
        if bids := [call for call in calls[advice.situation.seat_of(other) :: SEATS] if isinstance(call, Bid)]:
            yield other, bids[-1].strain


def declarations_table(advice: Advice) -> Table | None:
    table = new_table(say("Player"), *(on_screen(kind_text(kind)).capitalize() for kind in (*KINDS, BELOTE)))
    for other, strain in _bidders(advice):
        cells: dict[str, Phrase] = {
            kind: Percent(chance) for kind, chance in chances_in(advice.inferred_declarations[other], strain).items()
        }
        if BELOTE in cells:
            cells[BELOTE] = joined(" ", [StrainText(strain), cells[BELOTE]])
        table.add_row(PlayerName(other), *cells.values())
    return table if table.rows else None
