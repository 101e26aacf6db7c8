"""A whole answer: the verdict first, then what it rests on."""

from collections.abc import Iterator

from rich.console import RenderableType

from advisor.answer.advice import Advice
from advisor.language import say
from advisor.render.calls.grid import grid, legend, open_contracts
from advisor.render.calls.inference import declarations_table, inference_table
from advisor.render.calls.listings import calls_table, contracts_table, their_table
from advisor.render.terminal import VERDICT_STYLES, coloured, show
from advisor.wording.calls.reasons import card_points, reasons
from advisor.wording.calls.sentences import call_notes, headline, warning_lines
from advisor.wording.calls.useful import useful_calls
from advisor.wording.grades import grade_line
from advisor.wording.situation import situation_lines


def _tables(advice: Advice, every_level: bool) -> Iterator[tuple[str, RenderableType]]:
    """The printed tables of an answer, each with its title."""
    if advice.calls:
        title = say("What each call is worth, with the bidding still to come:")
        yield title, calls_table(advice, advice.calls if every_level else useful_calls(advice))
    if inferred := inference_table(advice):
        yield say("What the other players probably hold:"), inferred
    if declared := declarations_table(advice):
        yield say("The chances of declarations in the hands that bid:"), declared
    if advice.limits:
        yield say("If they play the contract:"), their_table(advice, advice.limits)
    if every_level or not advice.calls:
        yield say("If your side plays the contract:"), contracts_table(advice, every_level)


def _parts(advice: Advice, every_level: bool) -> Iterator[RenderableType]:
    yield coloured(headline(advice), VERDICT_STYLES[advice.verdict])
    yield from map(coloured, reasons(advice))
    if advice.question:
        yield coloured(grade_line(advice.question))
    yield from (coloured(line, "yellow") for line in warning_lines(advice.warnings))
    yield ""
    yield from map(coloured, situation_lines(advice.situation))
    for title, table in _tables(advice, every_level):
        yield from ("", coloured(title), table)
    if contracts := advice.contracts if every_level else open_contracts(advice):
        yield from ("", coloured(say("Net if your side plays the contract:")), grid(advice, contracts, every_level))
        yield from (coloured(legend(), "dim"), *map(coloured, card_points(advice)))
    yield ""
    yield from (coloured(line, "dim") for line in call_notes(advice))


def show_answer(advice: Advice, every_level: bool, stderr: bool = False) -> None:
    show(_parts(advice, every_level), stderr)
