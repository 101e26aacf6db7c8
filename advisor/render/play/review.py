"""A player's cards in one deal, graded."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.table import Table

from advisor.answer.cards import CardAdvice
from advisor.language import counted, say
from advisor.render.calls.review import verdict_cells
from advisor.render.columns import new_table
from advisor.render.play.answer import headline, reasons
from advisor.render.play.position import choice_text, contract_of, name_text, trick_text
from advisor.render.spelling import coloured


def _trick_number(advice: CardAdvice) -> int:
    return len(advice.play.tricks.tricks) + 1


def _table(turns: Sequence[CardAdvice]) -> Table:
    table = new_table(say("Trick"), say("Your card"), say("Verdict"), say("Grade"), say("Best card"), say("Cost"))
    for advice in turns:
        assert advice.question
        cells = verdict_cells(advice.question, choice_text(advice.cards[0]))
        table.add_row(str(_trick_number(advice)), coloured(name_text(advice.question.card)), *cells)
    return table


def _heading(advice: CardAdvice) -> str:
    assert advice.question
    terms, trick = {"number": _trick_number(advice), "card": name_text(advice.question.card)}, advice.play.tricks.trick
    if not trick.cards:
        return say("Trick {number}: you led {card}.", **terms)
    return say("Trick {number}: after {cards} you played {card}.", cards=trick_text(advice.play, trick), **terms)


def card_review(turns: Sequence[CardAdvice]) -> Iterator[RenderableType]:
    if not turns:
        yield coloured(say("You had no choice of card, so none is graded."), "bold")
        return
    faults = [advice for advice in turns if advice.verdict in ("no", "unsure")]
    summary = counted("{n} of your cards could be bettered.", "{n} of your cards could be bettered.", len(faults))
    yield coloured(summary.translated() if faults else say("No card of yours lost anything that matters."), "bold")
    yield from ("", coloured(contract_of(turns[0].play)), "", _table(turns))
    for advice in faults:
        yield from ("", coloured(_heading(advice), "bold"))
        yield from map(coloured, (headline(advice), *reasons(advice)))
