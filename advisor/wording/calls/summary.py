"""An answer in a few sentences, for any screen, and the longer list of its reasons."""

from typing import NamedTuple

from advisor.answer.advice import Advice
from advisor.answer.rows import Reason
from advisor.language import Phrase
from advisor.wording.calls.choice import choice_reason, shortfall_reason
from advisor.wording.calls.deception import deception_reason
from advisor.wording.calls.later import later_line
from advisor.wording.calls.reasons import chance_reason, further_reasons
from advisor.wording.calls.sentences import headline


class Summary(NamedTuple):
    headline: Phrase
    chance: Reason  # of the call in question, or else of the contract at stake
    reason: Reason
    plan: Reason | None  # if they bid on

    @property
    def reasons(self) -> list[Reason]:
        return [line for line in (self.chance, self.reason, self.plan) if line]


def _reason(advice: Advice) -> Reason:
    if not advice.calls:
        return choice_reason(advice)
    row = advice.question or advice.call(advice.best)
    if deceives := deception_reason(advice, row):
        return deceives
    return shortfall_reason(advice, row) if advice.verdict in ("no", "unsure") else choice_reason(advice)


def summary(advice: Advice) -> Summary:
    plan = later_line(advice)
    return Summary(headline(advice), chance_reason(advice), _reason(advice), Reason("plan", plan) if plan else None)


def reasons(advice: Advice) -> list[Reason]:
    """Those of the summary, and then all the others."""
    best_deceives = deception_reason(advice, advice.call(advice.best)) if advice.calls else None
    lines = [*summary(advice).reasons, choice_reason(advice), best_deceives, *further_reasons(advice)]
    return list({str(line): line for line in lines if line}.values())
