"""A round of a drill: the position, and then the grade with its reasons."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from advisor.answer.advice import Advice
from advisor.game.auction import SEATS, Auction
from advisor.game.cards import Hand
from advisor.game.table import OTHERS
from advisor.language import say
from advisor.render.grades import GRADE_STYLES, grade_line
from advisor.render.reasons import reasons
from advisor.render.sentences import headline, warning_lines
from advisor.render.spelling import call_text, coloured, hand_text, player_name
from advisor.render.terminal import show

_MOST_REASONS = 3


def _speaker(turns_later: int) -> str:
    return next((player_name(other) for other, turns in OTHERS.items() if turns == turns_later % SEATS), say("You"))


def show_position(number: int, rounds: int, hand: Hand, auction: Auction, stderr: bool) -> None:
    """It is given no other hand, and so can show none."""
    calls = [f"{_speaker(turn + 1 - auction.seat)} {call_text(str(call))}" for turn, call in enumerate(auction.calls)]
    lines = [
        coloured(
            say("Round {number} of {rounds}, seat {seat}", number=number, rounds=rounds, seat=auction.seat), "bold"
        ),
        coloured(say("Hand") + ": " + hand_text(hand)),
        coloured(say("Auction") + ": " + ", ".join(calls) if calls else say("You speak first.")),
    ]
    show(lines, stderr)


def _grade(advice: Advice, hands: Sequence[Hand]) -> Iterator[Text]:
    assert advice.question
    grade = advice.question.grade
    yield coloured(grade_line(advice.question), GRADE_STYLES[grade])
    yield coloured(headline(advice))
    yield from map(coloured, list(reasons(advice))[: 1 if grade == "good" else _MOST_REASONS])
    yield from (coloured(line, "yellow") for line in warning_lines(advice.warnings))
    width = max(len(player_name(other)) for other in OTHERS) + 1
    for other in sorted(OTHERS, key=OTHERS.__getitem__):
        yield coloured(
            f"  {player_name(other) + ':':<{width}} {hand_text(hands[advice.situation.place_of(other)])}", "dim"
        )
    yield Text()


def show_grade(advice: Advice, hands: Sequence[Hand], stderr: bool) -> None:
    show(_grade(advice, hands), stderr)
