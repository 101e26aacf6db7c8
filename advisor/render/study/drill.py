"""A round of a drill: the position, and then the grade with its reasons."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from advisor.answer.advice import Advice
from advisor.answer.cards import CardAdvice
from advisor.game.auction import Auction
from advisor.game.cards import Hand
from advisor.game.seats import OTHERS, SEATS
from advisor.language import say
from advisor.question.card_play import DECLARERS, CardPlay
from advisor.question.turns import CardTurn, Turn
from advisor.render.calls.answer import show_answer
from advisor.render.calls.reasons import reasons
from advisor.render.calls.sentences import headline, warning_lines
from advisor.render.grades import GRADE_STYLES, grade_line, grade_word
from advisor.render.play import answer as cards
from advisor.render.play.position import contract_of, trick_lines
from advisor.render.situation import known_lines
from advisor.render.spelling import call_text, coloured, hand_text, player_name
from advisor.render.terminal import show

_MOST_REASONS = 3


def _auction_line(auction: Auction, seat: int) -> str:
    names = {turns: player_name(name) for name, turns in DECLARERS.items()}
    calls = [f"{names[(turn - seat) % SEATS]} {call_text(str(call))}" for turn, call in enumerate(auction.calls)]
    return say("Auction") + ": " + ", ".join(calls) if calls else say("You speak first.")


def _in_play(play: CardPlay) -> Iterator[str]:
    yield contract_of(play)
    yield from list(known_lines(play.situation))[1:]
    yield from trick_lines(play)
    if not play.tricks.trick.cards:
        yield say("You lead.")


def show_position(number: int, rounds: int, turn: Turn | CardTurn, stderr: bool) -> None:
    if isinstance(turn, Turn):
        hand, auction, seat, more = turn.hand, turn.auction, turn.auction.seat, []
    else:
        known, more = turn.play.situation, list(_in_play(turn.play))
        hand, auction, seat = known.hand, known.auction or Auction(known.rules), known.seat
    title = say("Round {number} of {rounds}, seat {seat}", number=number, rounds=rounds, seat=seat + 1)
    lines = [say("Hand") + ": " + hand_text(hand), _auction_line(auction, seat), *more]
    show([coloured(title, "bold"), *map(coloured, lines)], stderr)


def _verdict(advice: Advice | CardAdvice) -> list[str]:
    """The grade, the headline and the reasons."""
    assert advice.question
    if isinstance(advice, Advice):
        return [grade_line(advice.question), headline(advice), *reasons(advice)]
    grade = say("Grade: {grade}.", grade=grade_word(advice.question.grade))
    return [grade, cards.headline(advice), *cards.reasons(advice)]


def _grade(advice: Advice | CardAdvice, hands: Sequence[Hand]) -> Iterator[Text]:
    assert advice.question
    grade, (graded, verdict, *why) = advice.question.grade, _verdict(advice)
    yield coloured(graded, GRADE_STYLES[grade])
    yield from map(coloured, (verdict, *why[: 1 if grade == "good" else _MOST_REASONS]))
    yield from (coloured(line, "yellow") for line in warning_lines(advice.warnings))
    width = max(len(player_name(other)) for other in OTHERS) + 1
    for other in sorted(OTHERS, key=OTHERS.__getitem__):
        yield coloured(
            f"  {player_name(other) + ':':<{width}} {hand_text(hands[advice.situation.seat_of(other)])}", "dim"
        )
    yield Text()


def show_grade(advice: Advice | CardAdvice, hands: Sequence[Hand], stderr: bool) -> None:
    show(_grade(advice, hands), stderr)


def show_in_full(advice: Advice | CardAdvice, stderr: bool = False) -> None:
    if isinstance(advice, Advice):
        show_answer(advice, every_level=False, stderr=stderr)
    else:
        cards.show_card_answer(advice, stderr)
