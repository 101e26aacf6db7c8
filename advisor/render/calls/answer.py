"""An answer, short or in detail: the verdict first, then what it rests on."""

from collections.abc import Iterable, Iterator, Sequence

from rich.console import RenderableType

from advisor.answer.advice import Advice
from advisor.answer.rows import ContractRow
from advisor.language import Phrase, _, joined, say
from advisor.render.calls.grid import grid, legend, useful_contracts
from advisor.render.calls.inference import declarations_table, inference_table
from advisor.render.calls.listings import calls_table, contracts_table, costs_table, their_table
from advisor.render.signs import on_screen
from advisor.render.terminal import VERDICT_STYLES, coloured, height, show
from advisor.wording.calls.reasons import card_points
from advisor.wording.calls.sentences import call_notes, headline, sample_note, warning_lines
from advisor.wording.calls.summary import reasons, summary
from advisor.wording.calls.useful import best_range, useful_calls
from advisor.wording.grades import grade_line
from advisor.wording.situation import situation_lines

MOST_LINES = 36

# The rows of calls and the levels of the grid that a short answer tries in turn.
_ROWS = ((6, 9), (6, 8), (5, 7), (5, 6), (4, 5), (3, 4), (3, 3))
_LAST_CALLS = 8
_LONGEST_LINE = 120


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


def _verdict(advice: Advice, lines: Iterable[Phrase]) -> Iterator[RenderableType]:
    yield coloured(headline(advice), VERDICT_STYLES[advice.verdict])
    yield from map(coloured, lines)
    if advice.question:
        yield coloured(grade_line(advice.question))
    yield from (coloured(line, "yellow") for line in warning_lines(advice.warnings))


def _grid(advice: Advice, contracts: Sequence[ContractRow]) -> Iterator[RenderableType]:
    if not contracts:
        return
    yield from ("", coloured(say("Net if your side plays the contract:")), grid(advice, contracts))
    yield coloured(legend(), "dim")
    top = max(contracts, key=lambda row: row.net)
    if advice.calls and top.contract not in best_range(advice) and top.net > (advice.calls[0].net_if_last or 0):
        yield coloured(say("Each net takes its bid as the last, so the highest need not be the best call."), "dim")


def _in_detail(advice: Advice, every_level: bool) -> Iterator[RenderableType]:
    yield from _verdict(advice, reasons(advice))
    yield ""
    yield from map(coloured, situation_lines(advice.situation))
    for title, table in _tables(advice, every_level):
        yield from ("", coloured(title), table)
    if contracts := advice.contracts if every_level else useful_contracts(advice):
        yield from _grid(advice, contracts)
        yield from map(coloured, card_points(advice))
    yield ""
    yield from (coloured(line, "dim") for line in call_notes(advice))


def _question(advice: Advice) -> Iterator[RenderableType]:
    yield ""
    for line in map(on_screen, situation_lines(advice.situation, _LAST_CALLS)):
        yield coloured(line if len(line) <= _LONGEST_LINE else line[:_LONGEST_LINE] + "...")


def _costs(advice: Advice, most: int) -> Iterator[RenderableType]:
    if not advice.calls:
        yield coloured(say("The auction is left out, and a pass counts as 0."))
        return
    if advice.situation.match_score:
        title = say("What each call loses against the best, in the chance of winning the match:")
    else:
        title = say("What each call loses against the best, in points:")
    yield from ("", coloured(title), costs_table(advice, useful_calls(advice, most)))


def _short_layouts(advice: Advice) -> Iterator[list[RenderableType]]:
    """From the fullest. The tables lose rows first, and then the question, which the player has typed, is left out."""
    verdict = list(_verdict(advice, summary(advice).reasons))
    footer = coloured(joined(" ", [sample_note(advice), _("Add --details for more.")]), "dim")
    for question in (list(_question(advice)), []):
        for calls, levels in _ROWS:
            yield [
                *verdict,
                *question,
                *_costs(advice, calls),
                *_grid(advice, useful_contracts(advice, levels)),
                footer,
            ]
    yield [*verdict, *_costs(advice, _ROWS[-1][0])]


def _short(advice: Advice) -> list[RenderableType]:
    for parts in _short_layouts(advice):
        if height(parts) <= MOST_LINES:
            break
    return parts


def show_answer(advice: Advice, details: bool = False, every_level: bool = False, stderr: bool = False) -> None:
    show(_in_detail(advice, every_level) if details or every_level else _short(advice), stderr)
