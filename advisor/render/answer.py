"""A whole answer: the verdict first, then what it rests on."""

from collections.abc import Iterator

from rich.console import RenderableType

from advisor.answer.advice import Advice
from advisor.language import counted, say
from advisor.question.situation import Situation
from advisor.render.grid import grid, legend
from advisor.render.inference import inference_lines
from advisor.render.sentences import VERDICT_STYLES, headline, reasons
from advisor.render.spelling import call_text, coloured, count_text, hand_text, player_name
from advisor.render.tables import calls_table, contracts_table
from advisor.render.terminal import console, sign


def situation_lines(situation: Situation) -> Iterator[RenderableType]:
    """The input as it was understood."""
    rules = situation.rules.to_dict()
    name = rules.pop("base") + (f" + {', '.join(rules)}" if rules else "")
    parts = [hand_text(situation.hand), say("seat {seat}", seat=situation.seat), say("rules: {name}", name=name)]
    if situation.match_score:
        parts.append(say("match {ours}:{theirs}", ours=situation.match_score[0], theirs=situation.match_score[1]))
    yield coloured(say("Hand") + ": " + f" {sign('·')} ".join(parts))
    for other, cards in situation.known.items():
        yield coloured(f"{player_name(other)}: {hand_text(cards)}")
    if situation.auction and situation.auction.calls:
        yield coloured(say("Auction") + ": " + ", ".join(call_text(str(call)) for call in situation.auction.calls))


def _method(advice: Advice) -> Iterator[str]:
    deals = counted("{count} deal", "{count} deals", advice.deals, count=count_text(advice.deals))
    yield say("{deals}, seed {seed}. {sign} is one standard error.", deals=deals, seed=advice.seed, sign=sign("±"))
    if advice.calls:
        yield say("Net is your score less theirs, with the auction played on.")
    else:
        yield say("The auction is left out, and a pass counts as 0.")


def _parts(advice: Advice, every_level: bool) -> Iterator[RenderableType]:
    yield coloured(headline(advice), VERDICT_STYLES[advice.verdict])
    yield from map(coloured, reasons(advice))
    for caveat in advice.warnings:
        yield coloured(say("Warning: {text}", text=caveat.text), "yellow")
    yield ""
    yield from situation_lines(advice.situation)
    yield from map(coloured, inference_lines(advice))
    if advice.calls:
        yield from ("", calls_table(advice, advice.calls))
    if every_level or not advice.calls:
        yield from ("", contracts_table(advice, every_level))
    yield from ("", grid(advice, every_level), coloured(legend(), "dim"), "")
    yield from (coloured(line, "dim") for line in _method(advice))


def show_answer(advice: Advice, every_level: bool) -> None:
    screen = console()
    for part in _parts(advice, every_level):
        screen.print(part)
