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
from advisor.cli.parsing import command, option, stacked
from advisor.language import _, say
from advisor.notation import parse_auction
from advisor.render.pictures.plot import check_plot_path, save_plot

_about_a_hand = stacked(
    click.argument("hand", nargs=-1, required=True),
    options.situation,
    options.question_sampling,
    options.as_json,
    options.details,
)


def _answer(
    question: Callable[..., Advice], as_json: bool, details: bool, every_level: bool, plot: Path | None, **given: Any
) -> None:
    if plot:
        check_plot_path(plot)
    with progress(say("Playing deals")) as report:
        advice = question(progress=report, explain=True, **given)
    if as_json:
        options.print_json(advice.to_dict())
    else:
        from advisor.render.calls.answer import show_answer

        show_answer(advice, details, every_level)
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
    "play",
    _("Find the best card to play, and the worth of each. Give your hand as it was dealt."),
    'blot play AT.AJ97.K.8 --seat 1 --auction "10H pass pass pass"',
    'blot play K8.J97.A8.7 --seat 3 --auction "8H 9S 10H pass pass pass" --played "KD 7D"',
    'blot play K8.J97.A8.7 --seat 3 --contract 10H --declarer you --played "KD 7D" --card 8D',
)
@click.argument("hand", nargs=-1, required=True)
@option("--seat", "1..4", _("Your place in the order of speaking. Seat 1 leads first. Default: the seat on turn."))
@option("--auction", "CALLS", _('The whole auction, from seat 1, such as "10H pass pass pass".'))
@options.card_play
@option("--card", "CARD", _("Get a verdict on this card."))
@options.match_score
@options.others
@options.rules
@options.table
@options.question_sampling
@options.details
@options.as_json
def play(hand: tuple[str, ...], as_json: bool, details: bool, **given: Any) -> None:
    with progress(say("Playing deals")) as report:
        advice = api.play(" ".join(hand), progress=report, explain=True, **given)
    if as_json:
        options.print_json(advice.to_dict())
    else:
        from advisor.render.play.answer import show_card_answer

        show_card_answer(advice, details=details)


@command(
    "review",
    _("Grade each call that you made in a deal, and each card, knowing only what you knew then."),
    'blot review AT.AJ97.K.8 --seat 2 --auction "8S 9H 10S pass pass pass"',
    'blot review AT.AJ97.K.8 --seat 1 --auction "10H pass pass pass" --played "JH 8H QH KH, 9H"',
)
@_about_a_hand
@options.card_play
def review(hand: tuple[str, ...], as_json: bool, details: bool, **given: Any) -> None:
    with progress(say("Playing deals")) as report:
        turns = api.review(" ".join(hand), progress=report, explain=True, **given)
    if as_json:
        options.print_json([advice.to_dict() for advice in turns])
        return
    from advisor.render.calls.review import call_review
    from advisor.render.play.review import card_review, hindsight_review
    from advisor.render.terminal import show

    if calls := [advice for advice in turns if isinstance(advice, Advice)]:
        show(
            [
                *call_review(calls, parse_auction(given["auction"], calls[0].situation.rules), details),
                *[""] * bool(given["played"]),
            ]
        )
    if given["played"] or not calls:
        cards = [advice for advice in turns if not isinstance(advice, Advice)]
        show(card_review(cards))
        if given["played"] and (perfect := api.hindsight(" ".join(hand), given)):
            show(hindsight_review(perfect, cards))
