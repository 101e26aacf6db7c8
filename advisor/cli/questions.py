"""The commands that ask about one hand."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import click

from advisor import api
from advisor.answer.advice import Advice
from advisor.cli import options
from advisor.cli.notices import progress
from advisor.cli.parsing import command, stacked
from advisor.language import _, say
from advisor.notation import parse_auction
from advisor.render.plot import check_plot_path, save_plot

_about_a_hand = stacked(
    click.argument("hand", nargs=-1, required=True),
    options.situation,
    options.question_sampling,
    options.as_json,
)


def _answer(question: Callable[..., Advice], as_json: bool, every_level: bool, plot: Path | None, **given: Any) -> None:
    if plot:
        check_plot_path(plot)
    with progress(say("Playing deals")) as report:
        advice = question(progress=report, explain=not as_json, **given)
    if as_json:
        options.print_json(advice.to_dict())
    else:
        from advisor.render.answer import show_answer

        show_answer(advice, every_level)
    if plot:
        save_plot(advice, plot, every_level)


@command(
    "advise",
    _("Find the best call, and the worth of every contract."),
    "blot advise JH 9H AH 7H AS 10S KD 8C",
    'blot advise AT.AJ97.K.8 --auction "8S pass 9S" --match-score 88:95',
)
@_about_a_hand
@options.every_level
@options.plot
def advise(hand: tuple[str, ...], **given: Any) -> None:
    _answer(partial(api.advise, " ".join(hand)), **given)


@command(
    "ask",
    _("Get a verdict on one call, with the reason and the better call."),
    'blot ask "10 hearts" JH 9H AH 7H AS 10S KD 8C',
    'blot ask coinche AT.AJ97.K.8 --auction "11H"',
)
@click.argument("call")
@_about_a_hand
@options.every_level
@options.plot
def ask(call: str, hand: tuple[str, ...], **given: Any) -> None:
    _answer(partial(api.ask, call, " ".join(hand)), **given)


@command(
    "review",
    _("Grade each call that you made in a whole auction, knowing only what you knew then."),
    'blot review AT.AJ97.K.8 --seat 2 --auction "8S 9H 10S pass pass pass"',
)
@_about_a_hand
def review(hand: tuple[str, ...], as_json: bool, **given: Any) -> None:
    with progress(say("Playing deals")) as report:
        turns = api.review_calls(" ".join(hand), progress=report, explain=not as_json, **given)
    if as_json:
        options.print_json([advice.to_dict() for advice in turns])
    else:
        from advisor.render.review import show_review

        show_review(turns, parse_auction(given["auction"], turns[0].situation.rules))
