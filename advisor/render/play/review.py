"""A player's cards in one deal, graded."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.table import Table

from advisor.answer.cards import CardAdvice
from advisor.answer.solved import Perfect, ReviewedCard
from advisor.language import say
from advisor.render.calls.review import verdict_cells
from advisor.render.columns import new_table
from advisor.render.terminal import coloured
from advisor.wording.cards.position import choice_text, contract_of
from advisor.wording.cards.sentences import headline, reasons
from advisor.wording.review import card_heading, cards_summary, trick_number
from advisor.wording.solved import bonus_sentences, luck_sentence, outcome_sentences, turning_points
from advisor.wording.spelling import card_text


def _table(turns: Sequence[CardAdvice]) -> Table:
    table = new_table(say("Trick"), say("Your card"), say("Verdict"), say("Grade"), say("Best card"), say("Cost"))
    for advice in turns:
        assert advice.question
        cells = verdict_cells(advice.question, choice_text(advice.cards[0]))
        table.add_row(str(trick_number(advice)), coloured(card_text(advice.question.card)), *cells)
    return table


def card_review(turns: Sequence[CardAdvice]) -> Iterator[RenderableType]:
    faults = [advice for advice in turns if advice.verdict in ("no", "unsure")]
    yield coloured(cards_summary(len(turns), len(faults)), "bold")
    if turns:
        yield from ("", coloured(contract_of(turns[0].play)), "", _table(turns))
    for advice in faults:
        yield from ("", coloured(card_heading(advice), "bold"))
        yield from map(coloured, (headline(advice), *reasons(advice)))


def hindsight_review(perfect: Perfect, turns: Sequence[CardAdvice]) -> Iterator[RenderableType]:
    yield ""
    yield from map(coloured, bonus_sentences(perfect))
    yield from (coloured(sentence, "bold") for sentence in outcome_sentences(perfect))
    yield from map(coloured, turning_points(perfect, turns[0].play.seat if turns else None))
    if luck := [each for advice in turns if isinstance(advice, ReviewedCard) and (each := luck_sentence(advice))]:
        yield ""
        yield from map(coloured, luck)
