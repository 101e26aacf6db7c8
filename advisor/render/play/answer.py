"""A whole answer about a card: the verdict first, then what it rests on."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.table import Table

from advisor.answer.cards import CardAdvice, CardRow
from advisor.game.cards import DECK
from advisor.game.play import points
from advisor.game.seats import OTHERS
from advisor.language import counted, say
from advisor.render.calls.sentences import VERDICT_STYLES, comparison, warning_lines
from advisor.render.columns import new_table, worth_cells, worth_headings
from advisor.render.grades import grade_word
from advisor.render.play.position import choice_text, contract_of, is_undecided, name_text, standing_line, trick_lines
from advisor.render.play.reasons import chance_line, reason
from advisor.render.situation import situation_lines
from advisor.render.spelling import card_text, coloured, count_text, percent, player_name
from advisor.render.terminal import show, sign

# The unseen cards that are worth this many points are placed.
_HIGH_CARD = 10


def choices(advice: CardAdvice) -> list[CardRow]:
    """Best first, with one row for each set of equals."""
    firsts = {str(equals[0]) for equals in advice.play.choices}
    return [row for row in advice.cards if row.card in firsts]


def headline(advice: CardAdvice) -> str:
    best, question = choice_text(advice.cards[0]), advice.question
    if question is None:
        return say("Your best card is {best}.", best=best)
    if question.verdict == "yes":
        return say("Yes: {card} is your best card.", card=name_text(question.card))
    return comparison(question, question.verdict, name_text(question.card), best)


def reasons(advice: CardAdvice) -> Iterator[str]:
    yield reason(advice)
    if is_undecided(advice):
        yield chance_line(advice)
    yield standing_line(advice)


def _cards_table(advice: CardAdvice) -> Table:
    rows = choices(advice)
    table = new_table(say("Card"), *worth_headings(rows), say("Makes"), say("Points"))
    for row, cells in zip(rows, worth_cells(rows), strict=True):
        figures = (*cells, percent(row.make_chance), f"{row.card_points:.0f}")
        table.add_row(coloured(choice_text(row)), *figures, style="bold" if row is rows[0] else None)
    return table


def _places_table(advice: CardAdvice) -> Table | None:
    table, trump = new_table(say("Card"), *map(player_name, OTHERS)), advice.play.contract.bid.strain
    high = (card for card in DECK if str(card) in advice.inferred["partner"] and points(card, trump) >= _HIGH_CARD)
    for card in sorted(high, key=lambda card: (card.suit is not trump, card.suit, -points(card, trump))):
        table.add_row(coloured(card_text(card)), *(percent(advice.inferred[other][str(card)]) for other in OTHERS))
    return table if table.rows else None


def _notes(advice: CardAdvice) -> Iterator[str]:
    yield say("Worth is your side's score less theirs, and Points your side's card points, on average.")
    if advice.exact:
        layouts = counted("{count} layout", "{count} layouts", advice.deals, count=count_text(advice.deals))
        yield say("Every way that the cards can lie was tried: {layouts}.", layouts=layouts)
    else:
        deals = counted("{count} deal", "{count} deals", advice.deals, count=count_text(advice.deals))
        yield say("{deals}, seed {seed}. {sign} is one standard error.", deals=deals, seed=advice.seed, sign=sign("±"))


def _parts(advice: CardAdvice) -> Iterator[RenderableType]:
    yield coloured(headline(advice), VERDICT_STYLES[advice.verdict])
    yield from map(coloured, reasons(advice))
    if advice.question:
        yield coloured(say("Grade: {grade}.", grade=grade_word(advice.question.grade)))
    yield from (coloured(line, "yellow") for line in warning_lines(advice.warnings))
    yield ""
    yield from map(coloured, (*situation_lines(advice.situation), contract_of(advice.play), *trick_lines(advice.play)))
    yield from ("", coloured(say("What each card is worth:")), _cards_table(advice))
    if places := _places_table(advice):
        yield from ("", coloured(say("Where the high cards probably are:")), places)
    yield ""
    yield from (coloured(line, "dim") for line in _notes(advice))


def show_card_answer(advice: CardAdvice, stderr: bool = False) -> None:
    show(_parts(advice), stderr)
