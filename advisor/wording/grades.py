"""The names of kinds and grades."""

from advisor.answer.cards import CardQuestion
from advisor.answer.rows import Question
from advisor.language import Phrase, _


def grade_word(grade: str) -> Phrase:
    words = {"good": _("good"), "doubtful": _("doubtful"), "mistake": _("mistake"), "blunder": _("blunder")}
    return words[grade]


def kind_word(kind: str) -> Phrase:
    return {
        "opening": _("opening"),
        "overcall": _("overcall"),
        "raise": _("raise"),
        "switch": _("switch"),
        "compete": _("compete"),
        "coinche": _("coinche"),
        "surcoinche": _("surcoinche"),
        "forced": _("forced"),
    }[kind]


def grade_line(question: Question) -> Phrase:
    return _("Grade: {grade}. Kind of call: {kind}.", grade=grade_word(question.grade), kind=kind_word(question.kind))


def card_grade_line(question: CardQuestion) -> Phrase:
    return _("Grade: {grade}.", grade=grade_word(question.grade))
