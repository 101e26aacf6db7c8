"""A player's calls in one auction, graded."""

from collections.abc import Sequence

from advisor.answer.advice import Advice
from advisor.language import counted, say
from advisor.render.answer import situation_lines
from advisor.render.sentences import VERDICT_STYLES, cost_text, headline, reasons, verdict_word
from advisor.render.spelling import call_text, coloured
from advisor.render.tables import new_table
from advisor.render.terminal import console


def show_review(turns: Sequence[Advice]) -> None:
    screen, faults = console(), [advice for advice in turns if advice.verdict in ("no", "unsure")]
    summary = counted("{n} of your calls could be bettered.", "{n} of your calls could be bettered.", len(faults))
    screen.print(summary.translated() if faults else say("No call of yours lost anything that matters."), style="bold")
    table = new_table(say("Turn"), say("Your call"), say("Verdict"), say("Best call"), say("Cost"))
    for advice in turns:
        assert advice.question
        table.add_row(
            str(len(advice.auction) + 1),
            coloured(call_text(advice.question.call)),
            coloured(verdict_word(advice.question.verdict), VERDICT_STYLES[advice.verdict]),
            coloured(call_text(advice.best)),
            "" if advice.verdict == "yes" else cost_text(advice.question),
        )
    for part in ("", *situation_lines(turns[-1].situation), "", table):
        screen.print(part)
    for advice in turns:
        lines = [headline(advice), *reasons(advice)] if advice in faults else []
        lines += [say("Warning: {text}", text=caveat.text) for caveat in advice.warnings]
        if lines:
            screen.print()
            screen.print(coloured(say("Turn {turn}. {text}", turn=len(advice.auction) + 1, text="\n".join(lines))))
