"""A deal with all four hands open, on a terminal."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.table import Table

from advisor.answer.solved import SIDES, Perfect, Solution
from advisor.game.cards import SUITS, Hand
from advisor.game.seats import SEATS
from advisor.language import Phrase, joined, say
from advisor.render.columns import new_table
from advisor.render.terminal import coloured
from advisor.wording import solved as words
from advisor.wording.figures import signed
from advisor.wording.spelling import CardText, HandText, card_text, strain_text


def _hands(solution: Solution) -> Table:
    table = Table.grid(padding=(0, 2))
    for seat, hand in enumerate(solution.dealt, 1):
        holdings = (Hand.of(card for card in hand if card.suit is suit) for suit in SUITS)
        table.add_row(coloured(words.seat_text(seat), "dim"), *(coloured(HandText(h) if h else "") for h in holdings))
    return table


def _strains(solution: Solution) -> Table:
    table = new_table(say("Strain"), *(words.side_text(side).translated() for side in range(len(SIDES))))
    for strain, takes in solution.strains.items():
        table.add_row(strain_text(strain), *(words.take_text(takes[side]) for side in SIDES))
    return table


def _cards(perfect: Perfect) -> Table:
    table = new_table(say("Card"), say("Card points"), say("Contract"), say("Net"), say("Cost"))
    for row in perfect.cards:
        cost = abs(row.net - perfect.cards[0].net)
        cells = words.points_text(row), words.fate_text(row), signed(row.net), str(cost or "")
        table.add_row(card_text(row.card), *cells)
    return table


def _losses(perfect: Perfect) -> Table:
    table = new_table(say("Trick"), say("Seat"), say("Card"), say("Best card"), say("Cost"))
    for row in perfect.played:
        if row.loss:
            cells = str(row.seat), card_text(row.card), words.either(row.best), str(row.loss)
            table.add_row(str(row.trick), *cells, style="bold" if row.decisive else None)
    return table


def _tricks(perfect: Perfect) -> Table:
    """Each seat has a column, so that a card is under its player."""
    seats = (words.seat_text(seat + 1).translated() for seat in range(SEATS))
    table = new_table(say("Trick"), *seats, say("Taken by"))
    end = perfect.to_the_end
    for number, trick in enumerate(end.tricks):
        cells: dict[int, Phrase] = {}
        for place, card in enumerate(trick.cards):
            is_played = number * SEATS + place < len(perfect.played)
            marks = "> " * (place == 0), "*" if perfect.played and not is_played else " "
            cells[(trick.leader + place) % SEATS] = joined("", [marks[0], CardText(card), marks[1]])
        table.add_row(str(number + 1), *map(cells.get, range(SEATS)), str(trick.winning_seat(end.trump) + 1))
    return table


def _tricks_heading(perfect: Perfect) -> str:
    if perfect.so_far.over:
        return say("The play (> marks a lead):")
    if perfect.played:
        return say("The play, and a best line from here (> marks a lead, and * a card to come):")
    return say("A best line (> marks a lead):")


def _contract(perfect: Perfect) -> Iterator[RenderableType]:
    yield coloured(joined(" ", words.contract_sentences(perfect)))
    yield from (coloured(sentence, "bold") for sentence in words.outcome_sentences(perfect))
    if turning_points := words.turning_points(perfect):
        yield ""
        yield from map(coloured, turning_points)
    if any(row.loss for row in perfect.played):
        yield from ("", coloured(say("The cards that cost their side some score:")), _losses(perfect))
    elif perfect.played:
        yield from ("", coloured(say("No card that was played cost its side any score.")))
    if perfect.cards:
        heading = say("Seat {seat} is to play. Card points and score are the declarers':", seat=perfect.so_far.turn + 1)
        yield from ("", coloured(heading), _cards(perfect))
    yield from ("", coloured(_tricks_heading(perfect)), _tricks(perfect))


def solution_parts(solution: Solution) -> Iterator[RenderableType]:
    yield from (_hands(solution), "")
    if solution.perfect:
        yield from _contract(solution.perfect)
    else:
        yield coloured(say("The card points that each side can take with all hands open, when seat 1 leads:"), "bold")
        yield _strains(solution)
