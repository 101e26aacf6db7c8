"""A round of a drill: the position, and then the grade with its reasons."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from advisor.answer.advice import Advice
from advisor.answer.cards import CardAdvice
from advisor.game.auction import Auction
from advisor.game.cards import Hand
from advisor.game.deal import View
from advisor.game.seats import OTHERS, PLAYERS, SEATS
from advisor.game.table import Table
from advisor.language import Phrase, _, say
from advisor.question.card_play import CardPlay
from advisor.render.calls.answer import show_answer
from advisor.render.play.answer import show_card_answer
from advisor.render.signs import on_screen
from advisor.render.terminal import GRADE_STYLES, coloured, show
from advisor.wording.calls.sentences import warning_lines
from advisor.wording.calls.summary import summary
from advisor.wording.cards import sentences as cards
from advisor.wording.cards.position import contract_of, trick_lines
from advisor.wording.grades import card_grade_line, grade_line
from advisor.wording.situation import known_lines
from advisor.wording.spelling import CallText, HandText, PlayerName, labelled


def _auction_line(auction: Auction, seat: int) -> str:
    names = {turns: on_screen(PlayerName(name)) for name, turns in PLAYERS.items()}
    calls = [f"{names[(turn - seat) % SEATS]} {on_screen(CallText(call))}" for turn, call in enumerate(auction.calls)]
    return say("Auction") + ": " + ", ".join(calls) if calls else say("You speak first.")


def _in_play(play: CardPlay) -> Iterator[Phrase]:
    yield contract_of(play)
    yield from list(known_lines(play.situation))[1:]
    yield from trick_lines(play)
    if not play.tricks.trick.cards:
        yield _("You lead.")


def show_position(number: int, rounds: int, view: View, stderr: bool) -> None:
    title = say("Round {number} of {rounds}, seat {seat}", number=number, rounds=rounds, seat=view.seat + 1)
    lines: list[Phrase | str] = [labelled(_("Hand"), HandText(view.hand)), _auction_line(view.auction, view.seat)]
    lines += _in_play(CardPlay(view, Table())) if view.contract else ()
    show([coloured(title, "bold"), *map(coloured, lines)], stderr)


def _verdict(advice: Advice | CardAdvice) -> list[Phrase]:
    """The grade, the headline and the reasons."""
    assert advice.question
    if isinstance(advice, Advice):
        short = summary(advice)
        return [grade_line(advice.question), short.headline, short.chance, short.reason]
    return [card_grade_line(advice.question), cards.headline(advice), *cards.reasons(advice)]


def _grade(advice: Advice | CardAdvice, hands: Sequence[Hand]) -> Iterator[Text]:
    assert advice.question
    grade = advice.question.grade
    graded, verdict, *why = _verdict(advice)
    yield coloured(graded, GRADE_STYLES[grade])
    yield from map(coloured, (verdict, *(why[:1] if grade == "good" else why)))
    yield from (coloured(line, "yellow") for line in warning_lines(advice.warnings))
    width = max(len(on_screen(PlayerName(other))) for other in OTHERS) + 1
    for other in sorted(OTHERS, key=OTHERS.__getitem__):
        hand = on_screen(HandText(hands[advice.situation.seat_of(other)]))
        yield coloured(f"  {on_screen(PlayerName(other)) + ':':<{width}} {hand}", "dim")
    yield Text()


def show_grade(advice: Advice | CardAdvice, hands: Sequence[Hand], stderr: bool) -> None:
    show(_grade(advice, hands), stderr)


def show_in_full(advice: Advice | CardAdvice, stderr: bool = False) -> None:
    if isinstance(advice, Advice):
        show_answer(advice, details=True, stderr=stderr)
    else:
        show_card_answer(advice, stderr)
