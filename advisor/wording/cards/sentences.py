"""The verdict on a card, and what it rests on, in words."""

from collections.abc import Iterator
from typing import NamedTuple

from advisor.answer.cards import CardAdvice, CardRow
from advisor.answer.rows import Reason
from advisor.language import Phrase, _, counted
from advisor.wording.calls.sentences import comparison
from advisor.wording.cards.position import choice_text, is_undecided, standing_line
from advisor.wording.cards.reasons import chance_line, reason
from advisor.wording.spelling import CountText, card_text


def choices(advice: CardAdvice) -> list[CardRow]:
    """Best first, with one row for each set of equals."""
    firsts = {str(equals[0]) for equals in advice.play.choices}
    return [row for row in advice.cards if row.card in firsts]


def headline(advice: CardAdvice) -> Phrase:
    best = choice_text(advice.cards[0])
    question = advice.question
    if question is None:
        return _("Your best card is {best}.", best=best)
    if question.verdict == "yes":
        return _("Yes: {card} is your best card.", card=card_text(question.card))
    return comparison(question, question.verdict, card_text(question.card), best)


class Summary(NamedTuple):
    headline: Phrase
    reason: Reason
    chance: Reason | None  # of the contract, unless it is decided
    standing: Reason | None  # unless the card makes no difference

    @property
    def reasons(self) -> list[Reason]:
        return [line for line in (self.reason, self.chance, self.standing) if line]


def summary(advice: CardAdvice) -> Summary:
    why = reason(advice)
    if why.code == "no-difference":
        return Summary(headline(advice), why, None, None)
    chance = Reason("make-chance", chance_line(advice)) if is_undecided(advice) else None
    return Summary(headline(advice), why, chance, Reason("points-needed", standing_line(advice)))


def reasons(advice: CardAdvice) -> list[Reason]:
    return summary(advice).reasons


def card_notes(advice: CardAdvice) -> Iterator[Phrase]:
    yield _("Worth is your side's score less theirs, and Points your side's card points, on average.")
    if advice.exact:
        layouts = counted("{count} layout", "{count} layouts", advice.deals, count=CountText(advice.deals))
        yield _("Every way that the cards can lie was tried: {layouts}.", layouts=layouts)
    else:
        deals = counted("{count} deal", "{count} deals", advice.deals, count=CountText(advice.deals))
        yield _("{deals}, seed {seed}. {sign} is one standard error.", deals=deals, seed=advice.seed, sign="±")
