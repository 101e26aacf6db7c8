"""The names of kinds and grades."""

from advisor.answer.rows import Question
from advisor.language import say

GRADE_STYLES = {"good": "bold green", "doubtful": "bold yellow", "mistake": "bold red", "blunder": "bold red"}


def grade_word(grade: str) -> str:
    words = {"good": say("good"), "doubtful": say("doubtful"), "mistake": say("mistake"), "blunder": say("blunder")}
    return words[grade]


def kind_word(kind: str) -> str:
    return {
        "opening": say("opening"),
        "overcall": say("overcall"),
        "raise": say("raise"),
        "switch": say("switch"),
        "compete": say("compete"),
        "coinche": say("coinche"),
        "surcoinche": say("surcoinche"),
        "forced": say("forced"),
    }[kind]


def grade_line(question: Question) -> str:
    return say("Grade: {grade}. Kind of call: {kind}.", grade=grade_word(question.grade), kind=kind_word(question.kind))
