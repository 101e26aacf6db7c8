"""A whole answer about a card: the verdict first, then what it rests on."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.table import Table

from advisor.answer.cards import CardAdvice
from advisor.game.cards import DECK
from advisor.game.play import points
from advisor.game.seats import OTHERS
from advisor.language import Phrase, say
from advisor.render.columns import new_table, worth_cells, worth_headings
from advisor.render.signs import on_screen
from advisor.render.terminal import VERDICT_STYLES, coloured, show
from advisor.wording.calls.sentences import warning_lines
from advisor.wording.cards.position import choice_text, contract_of, trick_lines
from advisor.wording.cards.proof import proof
from advisor.wording.cards.sentences import card_notes, choices, headline, reasons
from advisor.wording.grades import card_grade_line
from advisor.wording.situation import situation_lines
from advisor.wording.spelling import CardText, Percent, PlayerName, labelled

# The unseen cards that are worth this many points are placed.
_HIGH_CARD = 10


def _cards_table(advice: CardAdvice) -> Table:
    rows = choices(advice)
    table = new_table(say("Card"), *worth_headings(rows), say("Makes"), say("Points"))
    for row, cells in zip(rows, worth_cells(rows), strict=True):
        figures: tuple[Phrase | str, ...] = (*cells, Percent(row.make_chance), f"{row.card_points:.0f}")
        table.add_row(coloured(choice_text(row)), *figures, style="bold" if row is rows[0] else None)
    return table


def _places_table(advice: CardAdvice) -> Table | None:
    table = new_table(say("Card"), *(on_screen(PlayerName(other)) for other in OTHERS))
    trump = advice.play.contract.bid.strain
    high = (card for card in DECK if str(card) in advice.inferred["partner"] and points(card, trump) >= _HIGH_CARD)
    for card in sorted(high, key=lambda card: (card.suit is not trump, card.suit, -points(card, trump))):
        table.add_row(coloured(CardText(card)), *(Percent(advice.inferred[other][str(card)]) for other in OTHERS))
    return table if table.rows else None


def _verdict(advice: CardAdvice) -> Iterator[RenderableType]:
    yield coloured(headline(advice), VERDICT_STYLES[advice.verdict])
    yield from map(coloured, reasons(advice))
    if advice.question:
        yield coloured(card_grade_line(advice.question))
    yield from (coloured(line, "yellow") for line in warning_lines(advice.warnings))


def _cards(advice: CardAdvice) -> Iterator[RenderableType]:
    yield from ("", coloured(say("What each card is worth:")), _cards_table(advice))


def _short(advice: CardAdvice) -> Iterator[RenderableType]:
    yield from _verdict(advice)
    if advice.rival:
        yield from _cards(advice)
    yield from ("", coloured(say("Add --details for more."), "dim"))


def _proof(advice: CardAdvice) -> Iterator[RenderableType]:
    if text := proof(advice):
        yield from ("", coloured(text.heading))
        yield from (coloured(labelled(player, hand)) for player, hand in text.hands)
        for line in text.lines:
            yield from ("", coloured(line.heading, "bold"))
            yield from map(coloured, [*line.tricks, line.outcome])


def _in_detail(advice: CardAdvice) -> Iterator[RenderableType]:
    yield from _verdict(advice)
    yield ""
    yield from map(coloured, (*situation_lines(advice.situation), contract_of(advice.play), *trick_lines(advice.play)))
    yield from _cards(advice)
    if places := _places_table(advice):
        yield from ("", coloured(say("Where the high cards probably are:")), places)
    yield from _proof(advice)
    yield ""
    yield from (coloured(line, "dim") for line in card_notes(advice))


def show_card_answer(advice: CardAdvice, stderr: bool = False, details: bool = True) -> None:
    show(_in_detail(advice) if details else _short(advice), stderr)
