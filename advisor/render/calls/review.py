"""A player's calls in one auction, graded."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rich.console import RenderableType
from rich.table import Table

from advisor.answer.advice import Advice
from advisor.answer.cards import CardQuestion
from advisor.answer.rows import Question
from advisor.game.auction import Auction
from advisor.language import Phrase, say
from advisor.render.calls.listings import calls_table
from advisor.render.columns import new_table
from advisor.render.terminal import GRADE_STYLES, VERDICT_STYLES, coloured
from advisor.wording.calls.sentences import call_notes, cost_text, headline, verdict_word, warning_lines
from advisor.wording.calls.summary import reasons, summary
from advisor.wording.calls.useful import useful_calls
from advisor.wording.grades import grade_word, kind_word
from advisor.wording.review import call_heading, calls_summary
from advisor.wording.situation import situation_lines
from advisor.wording.spelling import call_text


def verdict_cells(question: Question | CardQuestion, best: Phrase) -> Iterator[RenderableType]:
    yield coloured(verdict_word(question.verdict), VERDICT_STYLES[question.verdict])
    yield coloured(grade_word(question.grade), GRADE_STYLES[question.grade])
    yield coloured(best)
    yield "" if question.verdict == "yes" else cost_text(question)


def _table(turns: Sequence[Advice]) -> Table:
    headings = (say("Your call"), say("Kind"), say("Verdict"), say("Grade"), say("Best call"), say("Cost"))
    table = new_table(say("Turn"), *headings)
    for advice in turns:
        assert advice.question
        call = coloured(call_text(advice.question.call))
        kind = kind_word(advice.question.kind)
        table.add_row(str(len(advice.auction) + 1), call, kind, *verdict_cells(advice.question, call_text(advice.best)))
    return table


def call_review(turns: Sequence[Advice], auction: Auction, details: bool = False) -> Iterator[RenderableType]:
    """`auction` is the whole of the one that `turns` are from."""
    faults = [advice for advice in turns if advice.question and advice.question.grade != "good"]
    yield coloured(calls_summary(len(faults)), "bold")
    yield ""
    yield from map(coloured, situation_lines(replace(turns[0].situation, auction=auction)))
    yield from ("", _table(turns))
    for advice in turns:
        why = reasons(advice) if details else summary(advice).reasons
        lines = [headline(advice), *why] if details or advice in faults else []
        if lines := [*lines, *warning_lines(advice.warnings)]:
            yield from ("", coloured(call_heading(advice, auction), "bold"))
            yield from map(coloured, lines)
        if details:
            yield from ("", calls_table(advice, useful_calls(advice)))
    if details:
        *notes, _sample = call_notes(turns[0])
        yield ""
        yield from (coloured(line, "dim") for line in notes)
